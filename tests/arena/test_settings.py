"""Each place that takes an engine's settings takes all that any other does."""

import io
from argparse import ArgumentParser
from pathlib import Path

import pytest

from checkers import Board
from checkers.arena import EnginePlayer, serve_hub
from checkers.arena.hub import server
from checkers.cli._players import parse_player
from checkers.cli.options import add_engine_options, engine_settings
from checkers.engine.settings import OPTIONS, Settings
from checkers.openings import Book
from checkers.tablebase import Tablebase
from tests.arena.helpers import engine, play
from tests.openings.books import write_book


def from_options(*words):
    add_engine_options(parser := ArgumentParser())
    return Settings(**engine_settings(parser.parse_args(words)))


@pytest.mark.parametrize(
    ("field", "text", "value"),
    [
        ("hash_mb", "3", 3),
        ("threads", "2", 2),
        ("seed", "-1", -1),
        ("tablebase", "false", False),
        ("tablebase", "Off", False),
        ("tablebase", "yes", True),
        ("tablebase", "~/tables", Path.home() / "tables"),
        ("network", "new.nnue", Path("new.nnue")),
        ("book", "on", True),
        ("book", "my.book", Path("my.book")),
    ],
)
def test_one_text_means_one_thing_everywhere(field, text, value, monkeypatch):
    name, expected, made = OPTIONS[field].name, Settings(**{field: value}), []
    assert from_options(f"--{name}={text}") == expected
    assert vars(parse_player(f"engine {name}={text}")).items() >= vars(expected).items()
    monkeypatch.setattr(server, "Engine", lambda **settings: made.append(Settings(**settings)))
    serve_hub([f"set-param name={name} value={text}"], io.StringIO())
    assert made == [Settings(), expected]


def test_no_tablebase_is_a_flag_that_excludes_a_folder():
    assert from_options("--no-tablebase") == Settings(tablebase=False)
    with pytest.raises(SystemExit):
        from_options("--no-tablebase", "--tablebase", "true")


def test_a_switch_alone_is_on():
    assert from_options("--book", "--tablebase") == Settings(book=True)


def test_a_players_book_is_recognised_by_its_content(tmp_path):
    path = write_book(tmp_path, {Board(): {"9-13": 0}})
    first = engine(book=path)._settings()
    assert engine(book=Book(path))._settings() == first
    assert "book=True" in engine(book=True)._settings()
    write_book(tmp_path, {Board(): {"12-16": 0}})
    assert engine(book=path)._settings() != first
    match = play(engine(book=Book(path)), engine(), openings=[Board()])
    assert str(match.games[0].game.moves[0]) == "12-16"


def test_open_tables_serve_as_their_folder_does():
    player, output = engine(tablebase=Tablebase()), io.StringIO()
    assert player._settings() == engine(tablebase=True)._settings()
    assert not play(player, engine()).forfeits
    serve_hub(["hub"], output, hash_mb=1, tablebase=Tablebase())
    assert "name=tablebase value=true" in output.getvalue()


def test_a_player_is_described_as_in_the_first_match_files():
    player = EnginePlayer(hash_mb=2, seed=0, tablebase="tables", network="absent", level=3)
    assert player._settings() == (
        "engine hash_mb=2 threads=1 seed=0 tablebase=tables level=3 network=absent"
    )
