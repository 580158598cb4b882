"""A recorded game: its tags, and its moves as a tree with notes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from checkers._checks import instance, wrong_type
from checkers.board import Board
from checkers.errors import GameOverError, InvalidArgumentError
from checkers.game import Game
from checkers.move import Move
from checkers.pdn import _tags
from checkers.pdn._problems import PdnError, Problem
from checkers.piece import Color
from checkers.rules import DrawRules


@dataclass(slots=True)
class Node:
    """A move with what is written after it.

    `mark` is a strength such as `!` or `?!`. Each of `variations` is played instead of `move`.
    `setup` is a position put on the board after the move, from which the line goes on.
    """

    move: Move
    mark: str = ""
    nags: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    variations: list[Line] = field(default_factory=list)
    setup: Board | None = None


@dataclass(slots=True)
class Line:
    """The main line or a variation. All but `nodes` is what is written before its first move."""

    nodes: list[Node] = field(default_factory=list)
    nags: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    variations: list[Line] = field(default_factory=list)
    setup: Board | None = None

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(node.move for node in self.nodes)


@dataclass(slots=True, eq=False)
class Record:
    """One game of a PDN file. Records are equal if their tags, start and lines are.

    `start` is None if the FEN is broken or the game is not American checkers. `replaced_tags`
    holds the earlier values of repeated tags. `unread` is the move text of a record with errors,
    just as it was written, or None if that was too large to keep.
    """

    tags: dict[str, str] = field(default_factory=dict)
    start: Board | None = _tags.START
    line: Line = field(default_factory=Line)
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    replaced_tags: list[tuple[str, str]] = field(default_factory=list)
    unread: str | None = None

    @classmethod
    def from_game(
        cls,
        game: Game,
        tags: Mapping[str, str] | None = None,
        comments: Iterable[str | None] = (),
    ) -> Record:
        """The game with its rules and result; `comments` go with its moves, in order.

        A `Result` among the tags stands only if the game itself has not ended.
        """
        instance("game", game, Game)
        if not isinstance(tags, Mapping | None):
            raise wrong_type("tags", "a mapping of names to text", tags)
        if isinstance(comments, str | Mapping) or not isinstance(comments, Iterable):
            raise wrong_type("comments", "a list with a text or None for each move", comments)
        nodes, texts = [Node(move) for move in game.moves], list(comments)
        if len(texts) > len(nodes):
            raise InvalidArgumentError(f"there are {len(texts)} comments for {len(nodes)} moves")
        for node, text in zip(nodes, texts, strict=False):
            if text:
                node.comments.append(instance("a comment", text, str))

        header = dict(tags or {})
        if game.outcome:
            header["Result"] = _tags.RESULTS[game.outcome.winner]
        header.setdefault("Result", _tags.UNFINISHED)
        header["GameType"] = _tags.AMERICAN
        rules = _tags.Rules(game.start.captures, game.draws, game.start_no_progress)
        header[_tags.RULES_TAG] = str(rules)
        return cls(_tags.with_start(header, game.start), game.start, Line(nodes))

    @property
    def moves(self) -> tuple[Move, ...]:
        """The legal main line from `start`. It ends early where a new position is set up."""
        if self.line.setup:
            return ()
        moves = []
        for node in self.line.nodes:
            moves.append(node.move)
            if node.setup:
                break
        return tuple(moves)

    @property
    def result(self) -> str:
        """`1-0` (Black won), `0-1`, `1/2-1/2`, `0-0` (both lost) or `*`, however it is spelled."""
        return _tags.standard_result(self.tags.get("Result", ""))

    def player(self, color: Color) -> str | None:
        """The player's name, if known. `Red` stands for whichever colour has no tag."""
        seat = "P1" if instance("color", color, Color) is Color.BLACK else "P2"
        red = Color.WHITE if _tags.known(self.tags, "Black") else Color.BLACK
        names = [str(color), seat, "Red"] if color is red else [str(color), seat]
        return next(filter(None, (_tags.known(self.tags, name) for name in names)), None)

    def to_game(self) -> Game:
        """`moves` as a Game, under the recorded rules or else with no automatic draws.

        A result that the moves do not bring about becomes a resignation or an agreed draw, which
        `pop()` takes back. A problem (a position with no moves) and a game cut short stay open.
        """
        if self.start is None:
            problem = self.errors[0] if self.errors else None
            raise PdnError(f"the record has no position to start from ({problem})", problem)
        rules = _tags.rules_in(self.tags)
        try:
            game = self._replayed(rules.draws, rules.no_progress)
        except GameOverError:  # The players went on after a draw was due.
            game = self._replayed(DrawRules.NONE, rules.no_progress)
        is_whole = not self.errors and len(game.moves) == len(self.line.nodes)
        if game.outcome is None and is_whole and (game.moves or _tags.RULES_TAG in self.tags):
            if self.result == _tags.RESULTS[None]:
                game.agree_draw()
            for color in Color:
                if self.result == _tags.RESULTS[color]:
                    game.resign(color.opponent)
        return game

    def _replayed(self, draws: DrawRules, no_progress: int) -> Game:
        game = Game(self.start, draws, no_progress)
        for move in self.moves:
            game.push(move)
        return game

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return (self.start, self.line) == (other.start, other.line) and (
            self._stated_tags() == other._stated_tags()
        )

    def _stated_tags(self) -> dict[str, str]:
        """Writing may add a FEN, or an unknown result, without making it another record."""
        return {"Result": _tags.UNFINISHED} | _tags.with_start(self.tags, self.start)

    def __repr__(self) -> str:
        players = " v ".join(self.player(color) or "?" for color in Color)
        faults = f", {self.errors[0].reason}" if self.errors else ""
        return f"<Record {players}, {len(self.moves)} plies, {self.result}{faults}>"
