"""`checkers moves`: a position and its legal moves."""

from argparse import ArgumentParser, Namespace

from rich.console import Console
from rich.table import Table

from checkers import Game
from checkers.cli.options import add_json, add_position, chosen_board, print_json


def configure(parser: ArgumentParser) -> None:
    add_position(parser)
    add_json(parser)


def run(arguments: Namespace) -> int:
    board = chosen_board(arguments)
    game = Game(board)
    if arguments.json:
        print_json(
            {
                "fen": board.fen(),
                "turn": board.turn.value,
                "outcome": game.outcome and str(game.outcome),
                "moves": [
                    {"move": str(move), "captures": move.captures, "fen": board.play(move).fen()}
                    for move in game.legal_moves
                ],
            }
        )
        return 0
    print(game)
    if game.legal_moves:
        table = Table("move", "takes", box=None)
        table.add_column("position after it", overflow="fold")
        for move in game.legal_moves:
            table.add_row(str(move), " ".join(map(str, move.captures)), board.play(move).fen())
        print()
        Console().print(table)
    return 0
