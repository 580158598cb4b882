"""Options and output that several commands share."""

import json
from argparse import ArgumentParser, Namespace

from checkers import Board, CaptureRule


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, for programs")


def add_position(parser: ArgumentParser, *, as_option: bool = False) -> None:
    """Adds a FEN, as a positional argument or as `--fen`, and the capture rule."""
    description = "the position, such as B:W18,32:B1,14 (default: the start)"
    if as_option:
        parser.add_argument("--fen", help=description)
    else:
        parser.add_argument("fen", nargs="?", metavar="FEN", help=description)
    parser.add_argument(
        "--captures",
        choices=[rule.value for rule in CaptureRule],
        default=CaptureRule.MANDATORY.value,
        help="the capture rule (default: %(default)s)",
    )


def chosen_board(arguments: Namespace) -> Board:
    """The Board for the arguments of `add_position`."""
    rule = CaptureRule(arguments.captures)
    return Board(captures=rule) if arguments.fen is None else Board(arguments.fen, rule)


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)
