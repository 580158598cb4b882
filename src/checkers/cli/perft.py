"""`checkers perft`: counts move sequences."""

import time
from argparse import ArgumentParser, Namespace

from rich.console import Console
from rich.progress import track
from rich.table import Column, Table

from checkers.cli.options import add_json, add_position, chosen_board, print_json

_DEFAULT_DEPTH = 9


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "depth", nargs="?", type=int, default=_DEFAULT_DEPTH, help="in plies (default: %(default)s)"
    )
    parser.add_argument("--divide", action="store_true", help="give the count after each move")
    add_position(parser, as_option=True)
    add_json(parser)


def run(arguments: Namespace) -> int:
    board, depth = chosen_board(arguments), arguments.depth
    errors = Console(stderr=True)
    started = time.perf_counter()
    counts = {}
    if arguments.divide and 1 <= depth <= board.MAX_PERFT_DEPTH:
        for move in track(
            board.legal_moves,
            "Counting",
            console=errors,
            transient=True,
            disable=not errors.is_terminal,
        ):
            counts[str(move)] = board.play(move).perft(depth - 1)
        leaves = sum(counts.values())
    else:
        with errors.status("Counting"):
            leaves = board.perft(depth)
    seconds = time.perf_counter() - started

    if arguments.json:
        report = {"fen": board.fen(), "depth": depth, "nodes": leaves, "seconds": seconds}
        print_json(report | ({"divide": counts} if arguments.divide else {}))
        return 0
    if counts:
        table = Table("move", Column("nodes", justify="right"), box=None)
        for text, count in counts.items():
            table.add_row(text, str(count))
        Console().print(table)
    print(f"perft({depth}) = {leaves} in {seconds:.3f} s")
    return 0
