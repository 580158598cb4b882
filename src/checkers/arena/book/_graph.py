"""A book as it grows: values backed up through transpositions, and drop-out expansion.

A line costs its plies, and more for each departure from the first choice, by the points that it
gives away. The cheapest positions are added first, so good lines grow deep and bad ones drop out
early (Lincke, 2000).
"""

import math
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from checkers import openings
from checkers.board import Board
from checkers.openings._book_file import Rating
from checkers.piece import Color

_POINTS_PER_PLY = 3
_DEPARTURE_PLIES = 1.5  # Without it, lines of nearly equal moves would grow broad and not deep.
_DOUBT_POINTS = 5  # A guess that beats the first choice by this much must be searched.
_SHORTEST_SHARE = 0.75  # of the mean length of the ballots' best lines


class _Node(NamedTuple):
    stage: tuple[int, int]
    ratings: list[Rating]
    children: list[Board | None]  # None for one that no book holds

    @property
    def value(self) -> int:
        return max([score for score, searched in self.ratings if searched])

    @property
    def first_choice(self) -> int:
        return self.ratings.index(Rating(self.value, True))


class Graph:
    def __init__(self) -> None:
        self._nodes: dict[Board, _Node] = {}
        lines = [ballot.boards() for ballot in openings.ballots().values()]
        self._roots = {board: ply for line in lines for ply, board in enumerate(line)}
        self._ballots = [line[-1] for line in lines]

    def __len__(self) -> int:
        return len(self._nodes)

    def add(self, board: Board, ratings: list[Rating]) -> None:
        children = [
            None if child.count(king=True) or child.outcome else child
            for child in map(board.play, board.legal_moves)
        ]
        self._nodes[board] = _Node(_stage(board), ratings, children)

    def backed_up(self) -> dict[Board, list[Rating]]:
        """Every position, once each move into the book has the value of where it leads."""
        values: dict[Board | None, int] = {}
        for board, node in reversed(self._in_order()):
            for place, child in enumerate(node.children):
                if child in values:
                    node.ratings[place] = Rating(-values[child], True)
            values[board] = node.value
        return {board: node.ratings for board, node in self._nodes.items()}

    def next_boards(self, count: int) -> list[Board]:
        """All that the book needs in order to be sound, and then the cheapest, up to `count`."""
        boards = dict.fromkeys([*self._doubts(), *self._short_ends()])
        costs = self._costs()
        outside = [(cost, board.key) for board, cost in costs.items() if board not in self._nodes]
        for _, key in sorted(outside):
            if len(boards) >= count:
                break
            boards[Board.from_key(key)] = None
        return sorted(boards, key=lambda board: board.key)

    def _doubts(self) -> Iterator[Board]:
        """A first choice may fall, once it is followed up, below a move that was a guess."""
        for node in self._nodes.values():
            value = node.value
            (score, _), child = max(
                zip(node.ratings, node.children, strict=True), key=lambda pair: pair[0]
            )
            if child is not None and score >= value + _DOUBT_POINTS:
                yield child

    def _short_ends(self) -> list[Board]:
        """A change of first choice may leave a ballot's best line on a short branch."""
        ends = list(map(self._end_of_line, self._ballots))
        least = int(_SHORTEST_SHARE * fmean(plies for _, plies in ends))
        return [board for board, plies in ends if board is not None and plies < least]

    def _end_of_line(self, board: Board | None) -> tuple[Board | None, int]:
        plies = 0
        while board is not None and (node := self._nodes.get(board)):
            board, plies = node.children[node.first_choice], plies + 1
        return board, plies

    def _costs(self) -> dict[Board, float]:
        costs: dict[Board, float] = dict(self._roots)
        for board, node in self._in_order():
            reached, value = costs.get(board, math.inf), node.value
            first = node.first_choice
            for place, child in enumerate(node.children):
                cost = reached + 1
                if place != first:
                    given_away = max(0, value - node.ratings[place].score)
                    cost += _DEPARTURE_PLIES + given_away / _POINTS_PER_PLY
                if child is not None and cost < costs.get(child, math.inf):
                    costs[child] = cost
        return costs

    def _in_order(self) -> list[tuple[Board, _Node]]:
        """Each position comes before all that it leads to."""
        return sorted(self._nodes.items(), key=lambda item: item[1].stage)


def _stage(board: Board) -> tuple[int, int]:
    """Every move raises this: it takes a piece, or brings a man forward."""
    signed = (at if piece.color is Color.BLACK else -at for at, piece in board.pieces.items())
    return -board.count(), sum(signed)
