"""Saved games: any bytes are refused clearly, or give a game that saves and reads back equal."""

from pathlib import Path

from checkers import CheckersError, Game

SEEDS = [
    Game().to_json().encode(),
    (Path(__file__).parents[1] / "fixtures/game-v1.json").read_bytes(),
]


def check(data: bytes) -> None:
    try:
        game = Game.from_json(data)
    except CheckersError:
        return
    assert Game.from_json(game.to_json()) == game
