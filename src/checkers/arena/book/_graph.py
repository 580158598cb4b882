"""A book's positions and the moves between them, with values backed up through transpositions."""

from typing import NamedTuple

from checkers.board import Board
from checkers.openings._book_file import REFUTED_POINTS, UNSTUDIED, Rating, Study
from checkers.piece import Color

# The nodes that a line needs, beside a position's own, to show a move a new or greater lead, or a
# smaller one. Short searches miss wins far more often than long ones invent them.
_FOR_ALARM, _FOR_RELIEF = 0.5, 2
LOST_POINTS = 120  # Any check that shows such a lead is believed.


class Node(NamedTuple):
    stage: tuple[int, int]
    ratings: list[Rating]
    children: list[Board | None]  # None for one that no book holds
    study: Study

    @property
    def value(self) -> int:
        return max([score for score, searched in self.ratings if searched])

    @property
    def first_choice(self) -> int:
        return self.ratings.index(Rating(self.value, True))


class Graph:
    def __init__(self) -> None:
        self.nodes: dict[Board, Node] = {}
        self.changes = 0

    def __len__(self) -> int:
        return len(self.nodes)

    def add(self, board: Board, ratings: list[Rating], study: Study = UNSTUDIED) -> None:
        """Replaces what is known of the position, unless that came from a deeper search."""
        if known := self.nodes.get(board):
            if known.study.effort > study.effort:
                return
            study = study._replace(played=known.study.played)
        children = [child if fits(child) else None for child in map(board.play, board.legal_moves)]
        self.nodes[board] = Node(_stage(board), ratings, children, study)
        self.changes += 1

    def mark_played(self, board: Board) -> None:
        node = self.nodes[board]
        self.nodes[board] = node._replace(study=node.study._replace(played=True))
        self.changes += 1

    def backed_up(self) -> dict[Board, list[Rating]]:
        """Every position, once each move into the book has the value of where it leads.

        But a deep search is not overruled by a line that has had too few nodes.
        """
        values: dict[Board | None, int] = {}
        evidence: dict[Board | None, int] = {}  # the nodes spent along the best line
        for board, node in reversed(self.in_order()):
            own, support = node.study.nodes, [0] * len(node.children)
            for place, child in enumerate(node.children):
                if child in values:
                    score, found = node.ratings[place].score, -values[child]
                    if evidence[child] >= _needed_to_overrule(own, score, found):
                        node.ratings[place] = Rating(found, True)
                    if abs(found - node.ratings[place].score) < REFUTED_POINTS:
                        support[place] = evidence[child]
            values[board], evidence[board] = node.value, own + _vouched(node, support)
        return {board: node.ratings for board, node in self.nodes.items()}

    def in_order(self) -> list[tuple[Board, Node]]:
        """Each position comes before all that it leads to."""
        return sorted(self.nodes.items(), key=lambda item: item[1].stage)


def fits(board: Board) -> bool:
    """Whether a book may hold the position."""
    return not (board.count(king=True) or board.outcome)


def is_relief(score: int, found: int) -> bool:
    """Whether the lead that `score` shows has only shrunk, at most to about level."""
    return abs(found) < abs(score) and (found * score >= 0 or abs(found) < REFUTED_POINTS)


def _vouched(node: Node, support: list[int]) -> int:
    """The nodes beyond a position that bear out its value, given those that bear out each move."""
    if node.value >= LOST_POINTS:
        moves = zip(support, node.ratings, strict=True)
        return max(nodes for nodes, (score, _) in moves if score >= LOST_POINTS)
    # An unchecked choice vouches only for a win: a move that it guessed at may be better.
    return support[node.first_choice] if node.study.effort or len(support) == 1 else 0


def _needed_to_overrule(nodes: int, score: int, found: int) -> float:
    if abs(found) >= LOST_POINTS:
        return min(nodes, 1)
    denies_a_danger = abs(found) < -score  # Believing this wrongly plays a losing move.
    return nodes * (_FOR_RELIEF if denies_a_danger or is_relief(score, found) else _FOR_ALARM)


def _stage(board: Board) -> tuple[int, int]:
    """Every move raises this: it takes a piece, or brings a man forward."""
    signed = (at if piece.color is Color.BLACK else -at for at, piece in board.pieces.items())
    return -board.count(), sum(signed)
