"""The positions from which match games start."""

import random
from importlib.resources import files

from checkers import openings
from checkers._checks import whole_number
from checkers.board import Board
from checkers.game import Game
from checkers.move import Move
from checkers.piece import Color

# Saved matches depend on the generated set, so nothing here may change it: it rests on the rules
# and `random.random` alone, never on the engine.
_SHORTEST, _LONGEST = 6, 10
_PROOF_PLIES = 4
_MOST_OPENINGS = 100_000

_BLACK_FRONT, _WHITE_FRONT = range(5, 13), range(21, 29)

_Draw = tuple[int, Move]  # one side's part of an 11-man ballot: the man removed, and the move


def ballots() -> list[Game]:
    """The American Checker Federation's 156 three-move openings, in its order."""
    return list(openings.ballots().values())


def eleven_man_ballots(seed: int = 0) -> list[Game]:
    """The 11-man ballots that do not start lost, in an order that the seed picks.

    Each side has given up a man from its two front rows, and made one move. The top of the list is
    a fair sample: each side goes through its 50 formations before it repeats one.
    """
    deck = _eleven_man_deck(random.Random(whole_number("seed", seed, 0)))
    lost = set(files("checkers.arena").joinpath("lost_ballots.txt").read_text("ascii").splitlines())
    return [game for line, game in deck.items() if line not in lost]


def _eleven_man_deck(chance: random.Random) -> dict[str, Game]:
    """All 2,500, by their lines in lost_ballots.txt."""
    blacks = sorted(_draws(Color.BLACK, _BLACK_FRONT), key=lambda _: chance.random())
    whites = sorted(_draws(Color.WHITE, _WHITE_FRONT), key=lambda _: chance.random())
    deck = {}
    for shift in range(len(whites)):
        for (black, first), (white, second) in zip(
            blacks, whites[shift:] + whites[:shift], strict=True
        ):
            game = Game(Board().replace(pieces={black: None, white: None}))
            game.push(first)
            game.push(second)
            deck[f"{black} {white} {first} {second}"] = game
    return deck


def _draws(color: Color, front: range) -> list[_Draw]:
    """One for each formation. The cards move no man from the back row."""
    formations: dict[Board, _Draw] = {}
    for square in front:
        board = Board().replace(pieces={square: None}, turn=color)
        for move in board.legal_moves:
            if move.start in front:
                formations.setdefault(board.play(move), (square, move))
    return list(formations.values())


def unbalanced_openings(count: int, seed: int = 0) -> list[Game]:
    """Random openings of 6 to 10 plies, where small differences in strength decide games.

    Each ends in a different position, later than any ballot's, in which the sides have equal
    material and neither has a shot that wins a piece. A longer list starts with the shorter one.
    """
    count = whole_number("count", count, 1, _MOST_OPENINGS)
    chance = random.Random(whole_number("seed", seed, 0))
    seen: set[Board] = set()
    games: list[Game] = []
    while len(games) < count:
        game = _random_opening(chance)
        if game.board not in seen and _is_playable(game.board):
            games.append(game)
        seen.add(game.board)
    return games


def _random_opening(chance: random.Random) -> Game:
    game = Game()
    for _ in range(_SHORTEST + int(chance.random() * (_LONGEST - _SHORTEST + 1))):
        moves = game.legal_moves
        game.push(moves[int(chance.random() * len(moves))])
    return game


def _is_playable(board: Board) -> bool:
    if board.legal_moves[0].captures or 2 * board.count(board.turn) != board.count():
        return False
    return all(
        _gains(board, 0, plies, {}) and not _gains(board, 1, plies, {})
        for plies in range(2, _PROOF_PLIES + 1, 2)  # Most positions fail early, and cheaply.
    )


def _gains(board: Board, pieces: int, plies: int, killers: dict[int, Move]) -> bool:
    """Whether the mover can come out at least `pieces` better off. Jumps cost no plies."""
    moves = board.legal_moves
    if moves and not moves[0].captures:
        if plies == 0:
            return pieces <= 0
        plies -= 1
    if (killer := killers.get(plies)) in moves:
        moves = (killer, *(move for move in moves if move is not killer))
    for move in moves:
        if not _gains(board.play(move), 1 - pieces + len(move.captures), plies, killers):
            killers[plies] = move
            return True
    return False
