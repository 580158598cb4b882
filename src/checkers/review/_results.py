"""What a review finds, and its form as an annotated record."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace
from enum import Enum

from checkers.board import Board
from checkers.move import Move
from checkers.pdn import Line, Node, Record
from checkers.piece import Color

_DECISIVE = 9000  # The engine scores a win above this, even where it cannot count the plies.
_ADVANTAGE_SCALE = 150  # points; a lead of one man is then an advantage of 0.58
_OWN_LINE = re.compile(r"\[%eval [^\[\]]*\] Better:")
OWN_COMMENT = re.compile(r"\[%eval [^\[\]]*\](?: (Mistake|Blunder)\.)?")


@dataclass(frozen=True)
class Score:
    """One player's standing, at about 100 `points` to a man.

    `win_in` is the number of plies to a proven end, negative when losing, or None.
    """

    points: int
    win_in: int | None = None

    @property
    def advantage(self) -> float:
        """From -1 (lost) to 1 (won). A man matters more in a level game than in a decided one."""
        return math.tanh(self.points / _ADVANTAGE_SCALE)

    def __neg__(self) -> Score:
        return Score(-self.points, None if self.win_in is None else -self.win_in)

    def __str__(self) -> str:
        """In men, as in `+0.35`, or as in `win in 7` or `loss`."""
        if abs(self.points) < _DECISIVE:
            return f"{self.points / 100:+.2f}"
        verdict = "win" if self.points > 0 else "loss"
        return verdict if self.win_in is None else f"{verdict} in {abs(self.win_in)}"


class Judgement(Enum):
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def mark(self) -> str:
        return "?" if self is Judgement.MISTAKE else "??"

    def __repr__(self) -> str:
        return f"Judgement.{self.name}"


_LEAST_LOSS = {Judgement.BLUNDER: 0.5, Judgement.MISTAKE: 0.25}


@dataclass(frozen=True)
class MoveReview:
    """A move played on `board`, beside the engine's choice. Both scores are for the mover."""

    number: int
    board: Board
    move: Move
    score: Score
    best_line: tuple[Move, ...]
    best_score: Score

    @property
    def judgement(self) -> Judgement | None:
        """By the advantage given away: 0.25 for a mistake, 0.5 for a blunder."""
        loss = self.best_score.advantage - self.score.advantage
        return next((kind for kind, least in _LEAST_LOSS.items() if loss >= least), None)

    @property
    def black_score(self) -> Score:
        """`score` from Black's side, as a graph or a table of the whole game wants it."""
        return self.score if self.board.turn is Color.BLACK else -self.score

    @property
    def black_best_score(self) -> Score:
        return self.best_score if self.board.turn is Color.BLACK else -self.best_score

    def __str__(self) -> str:
        """As in `12... 22-18??`."""
        dots = "." if self.board.turn is Color.BLACK else "..."
        return f"{self.number}{dots} {self.move}{self.judgement.mark if self.judgement else ''}"


@dataclass(frozen=True)
class Review:
    """A MoveReview for each of `record.moves`."""

    record: Record
    moves: tuple[MoveReview, ...]

    @property
    def title(self) -> str:
        """The players, Black first, and the result."""
        players = " v ".join(self.record.player(color) or str(color) for color in Color)
        return players if self.record.result == "*" else f"{players}, {self.record.result}"

    def count(self, judgement: Judgement, color: Color) -> int:
        return sum(move.judgement is judgement and move.board.turn is color for move in self.moves)

    def to_record(self) -> Record:
        """The record with its own notes, and a score, a mark and a better line where they are due.

        They take the place of those of an earlier review.
        """
        line = self.record.line
        nodes = [
            _with_review(_without_review(node), move)
            for node, move in zip(line.nodes, self.moves, strict=False)
        ]
        line = replace(line, nodes=nodes + line.nodes[len(nodes) :])
        return replace(self.record, tags=dict(self.record.tags), line=line)


def _without_review(node: Node) -> Node:
    verdicts = {own[1] for own in map(OWN_COMMENT.fullmatch, node.comments) if own}
    marks = {Judgement(verdict.lower()).mark for verdict in verdicts if verdict}
    return replace(
        node,
        mark="" if node.mark in marks else node.mark,
        nags=list(node.nags),
        comments=[comment for comment in node.comments if not OWN_COMMENT.fullmatch(comment)],
        variations=[
            line for line in node.variations if not _OWN_LINE.fullmatch("".join(line.comments))
        ],
    )


def _with_review(node: Node, move: MoveReview) -> Node:
    comment = _evaluation(move.black_score)
    if move.judgement is None:
        return replace(node, comments=[*node.comments, comment])
    heading = f"{_evaluation(move.black_best_score)} Better:"
    better = Line([Node(best) for best in move.best_line], comments=[heading])
    return replace(
        node,
        mark=node.mark or move.judgement.mark,
        comments=[*node.comments, f"{comment} {move.judgement.value.capitalize()}."],
        variations=[*node.variations, better],
    )


def _evaluation(score: Score) -> str:
    """The comment command that other programs show: men, or moves to a proven end."""
    if score.win_in is not None:
        return f"[%eval #{'-' if score.points < 0 else ''}{math.ceil(abs(score.win_in) / 2)}]"
    return f"[%eval {max(-_DECISIVE, min(score.points, _DECISIVE)) / 100:+.2f}]"
