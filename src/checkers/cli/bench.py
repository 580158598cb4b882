"""`checkers bench`: the speed of this build on this machine, and the search's signature."""

import time
from argparse import ArgumentParser, Namespace

from rich.console import Console
from rich.table import Column, Table

from checkers import Board, Engine
from checkers.cli.options import add_json, print_json

_PERFT_DEPTH = 11
_SEARCH_DEPTH = 26
_POSITIONS = [
    "B:W21-32:B1-12",
    "W:W17,21,23-32:B1-8,10,12,14,15",
    "B:W18,19,21,23,24,26,29-32:B1-4,6,7,9,10,11,12",
    "W:W17,19,20,22,23,26,27,28,30:B1,3,5,6,10,11,12,14,15",
    "B:W18,19,21,23,25,27,28:B5,6,7,10,11,12,20",
    "W:WK6,13,21,24,28:B5,12,15,K27,K30",
    "B:WK7,K10,20,29:B3,12,K22,K23",
    "W:W27,30,K32:B20,21,K25",
]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--depth", type=int, default=_SEARCH_DEPTH, help="of each search (default: %(default)s)"
    )
    add_json(parser)


def run(arguments: Namespace) -> int:
    engine = Engine(tablebase=False)
    with Console(stderr=True).status("Measuring"):
        results = []
        for fen in _POSITIONS:
            engine.reset()
            results.append(engine.search(Board(fen), depth=arguments.depth))
        started = time.perf_counter()
        leaves = Board().perft(_PERFT_DEPTH)
        perft_speed = round(leaves / (time.perf_counter() - started))
    # Any change to what the search or the network does changes this count; a speed-up does not.
    signature = sum(result.nodes for result in results)
    search_speed = round(signature / sum(result.seconds for result in results))

    if arguments.json:
        print_json(
            {
                "perft_leaves_per_second": perft_speed,
                "search_nodes_per_second": search_speed,
                "signature": signature,
                "kernel": engine.kernel,
            }
        )
        return 0
    table = Table(Column(), Column(justify="right"), Column(), box=None, show_header=False)
    table.add_row("perft", f"{perft_speed:,}", "leaves/s")
    table.add_row("search", f"{search_speed:,}", "nodes/s")
    table.add_row("signature", str(signature), f"nodes to depth {arguments.depth}")
    table.add_row("kernel", engine.kernel)
    Console().print(table)
    return 0
