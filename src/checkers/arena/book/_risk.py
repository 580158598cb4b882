"""Where a book is likeliest to throw a game away, and so where more search is worth most.

A position's risk is its reach (how readily games come there), times its stake (how near a side
stands to losing), times its doubt (how close the best moves lie).
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from checkers.arena.book._graph import LOST_POINTS, Graph, Node, is_relief
from checkers.board import Board
from checkers.openings._book_file import REFUTED_POINTS, is_refuted

SAFE_POINTS = 8  # With no greater lead, the danger is past.

# Hard draws and narrow wins both score about this. The stake falls away on either side.
_BRINK_POINTS, _SPREAD_BELOW, _SPREAD_ABOVE = 35, 16, 32
# What a line keeps of its reach where two moves are equal: by the first, and by the other.
_FOLLOWING, _DEPARTING = 0.8, 0.5
_DEPARTURE_POINTS = 8
_DOUBT_POINTS = 15
_LEAST_DOUBT, _UNKNOWN_DOUBT = 0.15, 0.5  # Even a clear move's score bears on earlier choices.
# A shallow move is played at once, where outside the book the engine would think. So it is more
# urgent than a position outside, and matters however seldom it is reached.
_SHALLOW_URGENCY, _LEAST_SHALLOW_REACH = 3, 0.04
_DISPUTED_URGENCY = 4  # of a line that would refute a move, but has had too few nodes
_EFFORT_STEP, _MOST_FURTHER_EFFORT = 2, 6  # Each check has 4 times the nodes, up to 64 times.
_THRIFT = 0.7  # Risk is divided by this power of the nodes; below 1, it favours depth.


class _Approach(NamedTuple):
    reach: float
    score: int  # of the move that leads here


class Risks:
    """Of the lines from `starts`, for checks whose least effort is `effort`."""

    def __init__(self, graph: Graph, starts: Iterable[Board], effort: int) -> None:
        self._nodes, self._effort = graph.nodes, effort
        self._approaches = approaches = dict.fromkeys(starts, _Approach(1, 0))
        for board, node in graph.in_order():
            if board in approaches:
                for child, (share, score) in zip(node.children, _shares(node), strict=True):
                    urgency = _DISPUTED_URGENCY if self._disputes(child, score) else 1
                    approach = _Approach(approaches[board].reach * share * urgency, score)
                    if child is not None and approach >= approaches.get(child, approach):
                        approaches[child] = approach

    def checks(self, count: int) -> list[tuple[Board, int]]:
        """Positions with the effort to give each, those that pay best first."""
        worths = {board: self._worth_of_check(board) for board in self._approaches}
        return [(board, self._next_effort(board)) for board in _best(worths, count)]

    def games(self, count: int) -> list[Board]:
        """The ends of checked lines in which a side is still in danger, the riskiest first."""
        worths = {
            board: reach * _stake(node.value)
            for board, (reach, _) in self._approaches.items()
            if self._is_checked(board)
            and not (node := self._nodes[board]).study.played
            and SAFE_POINTS < abs(node.value) < LOST_POINTS
            and self._ends_a_line(node)
        }
        return _best(worths, count)

    def _is_checked(self, board: Board) -> bool:
        return board in self._nodes and self._nodes[board].study.effort >= self._effort

    def _disputes(self, child: Board | None, score: int) -> bool:
        """Whether a check sees more danger for a side than the score of the move that led to it."""
        if child is None or (node := self._nodes.get(child)) is None:
            return False
        if not node.study.effort:
            return len(node.children) == 1 and self._disputes(node.children[0], -score)
        found = -node.value
        is_far = abs(found - score) >= REFUTED_POINTS and abs(found) >= SAFE_POINTS
        return is_far and not is_relief(score, found)

    def _ends_a_line(self, node: Node) -> bool:
        child = node.children[node.first_choice]
        while child in self._nodes and len(forced := self._nodes[child].children) == 1:
            (child,) = forced
        return child is None or not self._is_checked(child)

    def _next_effort(self, board: Board) -> int:
        if not self._is_checked(board):
            return self._effort
        return self._nodes[board].study.effort + _EFFORT_STEP

    def _worth_of_check(self, board: Board) -> float:
        reach, score = self._approaches[board]
        if (node := self._nodes.get(board)) is None:
            return reach * _stake(score) * _UNKNOWN_DOUBT
        further = self._next_effort(board) - self._effort
        if further > _MOST_FURTHER_EFFORT:
            return 0
        # The search of the move that leads here may have seen a danger that this one has not.
        best = max(node.ratings).score
        stake, doubt = max(map(_stake, (node.value, best, score))), _doubt(node)
        if doubt and not further:
            least = 1 if is_refuted(node.ratings) else _LEAST_SHALLOW_REACH
            reach = max(_SHALLOW_URGENCY * reach, least)
            doubt = max(doubt, _UNKNOWN_DOUBT)  # A shallow search's gaps are often wrong.
        return reach * stake * doubt / math.pow(2, _THRIFT * further)


def _best(worths: dict[Board, float], count: int) -> list[Board]:
    worthwhile = [(-worth, board.key) for board, worth in worths.items() if worth]
    return [Board.from_key(key) for _, key in sorted(worthwhile)[:count]]


def _shares(node: Node) -> list[_Approach]:
    """What each move keeps of the position's reach."""
    value, first = node.value, node.first_choice
    shares = [
        _Approach(_DEPARTING * math.exp(min(0, score - value) / _DEPARTURE_POINTS), score)
        for score, _ in node.ratings
    ]
    shares[first] = _Approach(1 - (1 - _FOLLOWING) * _doubt(node), value)
    return shares


def _stake(score: int) -> float:
    beyond = abs(score) - _BRINK_POINTS
    return math.cosh(beyond / (_SPREAD_ABOVE if beyond > 0 else _SPREAD_BELOW)) ** -2


def _doubt(node: Node) -> float:
    if len(node.ratings) == 1:
        return 0
    first = node.first_choice
    rival = max(score for place, (score, _) in enumerate(node.ratings) if place != first)
    return max(_LEAST_DOUBT, math.exp(min(0, rival - node.value) / _DOUBT_POINTS))
