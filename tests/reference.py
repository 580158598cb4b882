"""The rules and draws stated again on a plain 8x8 grid. It shares no code with the library."""

from dataclasses import dataclass

CELLS = [(row, column) for row in range(8) for column in range(8) if (row + column) % 2]
NUMBER = {cell: number for number, cell in enumerate(CELLS, start=1)}
FORWARD = {"b": 1, "w": -1}
FAR_ROW = {"b": 7, "w": 0}


def other(side):
    return "w" if side == "b" else "b"


def directions(piece):
    rows = (-1, 1) if piece.isupper() else (FORWARD[piece],)
    return [(down, right) for down in rows for right in (-1, 1)]


@dataclass(frozen=True)
class Position:
    """`pieces` holds (cell, letter) pairs: b and w are men, B and W kings."""

    pieces: frozenset
    turn: str
    rule: str = "mandatory"

    @classmethod
    def from_fen(cls, fen, rule="mandatory"):
        turn, *sides = fen.split(":")
        pieces = {
            (CELLS[int(item.lstrip("K")) - 1], side[0] if item[0] == "K" else side[0].lower())
            for side in sides
            for item in side[1:].split(",")
            if item
        }
        return cls(frozenset(pieces), turn.lower(), rule)

    def fen(self):
        def listed(side):
            return ",".join(
                ("K" if piece.isupper() else "") + str(NUMBER[cell])
                for cell, piece in sorted(self.pieces)
                if piece.lower() == side
            )

        return f"{self.turn.upper()}:W{listed('w')}:B{listed('b')}"

    def count(self, side):
        return sum(piece.lower() == side for _, piece in self.pieces)

    def moves(self):
        """Maps each legal path, as square numbers, to the position after it."""
        grid = dict(self.pieces)
        steps, jumps = {}, {}
        for cell, piece in grid.items():
            if piece.lower() != self.turn:
                continue
            rest = {at: standing for at, standing in grid.items() if at != cell}
            for down, right in directions(piece):
                target = (cell[0] + down, cell[1] + right)
                if target in NUMBER and target not in grid:
                    steps[NUMBER[cell], NUMBER[target]] = self._landed(rest, piece, target)
            for route, left in self._routes(rest, piece, [cell]):
                jumps[tuple(NUMBER[at] for at in route)] = self._landed(left, piece, route[-1])
        if self.rule == "optional":
            return steps | jumps
        if self.rule == "longest" and jumps:
            most = max(map(len, jumps))
            return {path: after for path, after in jumps.items() if len(path) == most}
        return jumps or steps

    def _routes(self, grid, piece, route):
        row, column = route[-1]
        went_on = False
        for down, right in directions(piece):
            over, target = (row + down, column + right), (row + 2 * down, column + 2 * right)
            enemy_there = grid.get(over, "").lower() == other(self.turn)
            if enemy_there and target in NUMBER and target not in grid:
                went_on = True
                left = {at: standing for at, standing in grid.items() if at != over}
                yield from self._routes(left, piece, [*route, target])
        if not went_on and len(route) > 1:
            yield route, grid

    def _landed(self, grid, piece, cell):
        if cell[0] == FAR_ROW[self.turn]:
            piece = piece.upper()
        return Position(frozenset([*grid.items(), (cell, piece)]), other(self.turn), self.rule)


class Game:
    def __init__(self, start, repetitions=3, limit=80, man_move_resets=True, no_progress=0):
        self.positions = [start]
        self.counts = [no_progress]
        self.repetitions, self.limit, self.man_move_resets = repetitions, limit, man_move_resets

    def push(self, path):
        before = self.positions[-1]
        after = before.moves()[path]
        jumped = len(after.pieces) < len(before.pieces)
        man_moved = dict(before.pieces)[CELLS[path[0] - 1]].islower()
        resets = jumped or (man_moved and self.man_move_resets)
        self.positions.append(after)
        self.counts.append(0 if resets else self.counts[-1] + 1)

    def pop(self):
        self.positions.pop()
        self.counts.pop()

    def outcome(self):
        """None, or the winner ("b", "w" or None) and the reason."""
        now = self.positions[-1]
        for side in "bw":
            if not now.count(side):
                return other(side), "no_pieces"
        if not now.moves():
            return other(now.turn), "no_moves"
        if self.repetitions and self.positions.count(now) >= self.repetitions:
            return None, "repetition"
        if self.limit and self.counts[-1] >= self.limit:
            return None, "no_progress"
        return None
