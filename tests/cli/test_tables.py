"""The tables in the user's cache."""

import json
import shutil
from argparse import ArgumentParser, Namespace
from pathlib import Path

import pytest

import checkers.tablebase
from checkers import Board, Engine
from checkers.cli import _tables, main
from checkers.tablebase import Tablebase

TWO_KINGS = "B:WK14:BK1,K2"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CHECKERS_CACHE", str(tmp_path))
    return tmp_path / "tables"


@pytest.fixture
def larger_cache(cache, monkeypatch):
    """The cache holds 4 pieces, and only 2 seem to be built in."""
    shutil.copytree(Path(checkers.tablebase.__file__).with_name("data"), cache)
    assert Tablebase().max_pieces == _tables._BUILT_IN_PIECES
    monkeypatch.setattr(_tables, "_BUILT_IN_PIECES", 2)
    return cache


def chosen(*words):
    parser = ArgumentParser()
    _tables.add_tables(parser)
    return _tables.chosen_tables(parser.parse_args(words))


def test_the_cache_is_the_systems_unless_it_is_moved(tmp_path, monkeypatch):
    monkeypatch.delenv("CHECKERS_CACHE", raising=False)
    monkeypatch.setattr(_tables, "user_cache_path", lambda name, **_: tmp_path / name)
    assert _tables.cache_folder() == tmp_path / "checkers" / "tables"


def test_build_and_verify_default_to_the_cache(cache, capsys):
    for words in ["build", "--pieces", "2"], ["verify"]:
        assert main(["tablebase", *words, "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["folder"] == str(cache)


def test_a_cache_with_no_more_than_is_built_in_is_passed_over(cache, capsys):
    assert (chosen(), cache.exists()) == (True, False)
    cache.mkdir()
    assert chosen() is True
    Tablebase.build(cache, 2)
    assert chosen() is True
    assert capsys.readouterr() == ("", "")


def test_larger_tables_are_used_and_named_unless_others_are_chosen(larger_cache, capsys):
    others = ["--tablebase"], ["--no-tablebase"], ["--tablebase", "false"], ["--tablebase", "mine"]
    assert [chosen(*words) for words in others] == [True, False, False, "mine"]
    assert capsys.readouterr() == ("", "")
    assert chosen() == larger_cache
    assert capsys.readouterr() == ("", f"Using the tables of up to 4 pieces in {larger_cache}\n")


def test_a_cluster_is_not_sent_to_this_machines_cache(larger_cache, capsys):
    assert _tables.chosen_tables(Namespace(scheduler=None)) == larger_cache
    assert _tables.chosen_tables(Namespace(scheduler="there")) is True
    assert "The workers use the built-in tables" in capsys.readouterr().err
    assert _tables.chosen_tables(Namespace(scheduler="there", tablebase="shared")) == "shared"


def test_commands_read_the_cache_and_an_engine_does_not(larger_cache, tmp_path, capsys):
    (larger_cache / "2v1.dtw").unlink()
    book = ["book", "build", str(tmp_path / "own.book"), "--positions", "1", "--workers", "1"]
    for words in ["tablebase", "probe", TWO_KINGS], book:
        assert main(words) == 1
        assert "2v1.dtw is missing" in capsys.readouterr().err
    assert Engine(hash_mb=1).search(Board(TWO_KINGS), depth=2).win_in == 33
