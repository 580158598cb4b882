"""Solves one part together with its mirror: the task that a thread or a worker is given."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from checkers.tablebase._build.encoder import encode_part
from checkers.tablebase._build.parts.known import (
    Bits,
    SmallerEndings,
    armies,
    blank_values,
    read_part,
    rows_of,
)
from checkers.tablebase._build.parts.planes import count, transpose
from checkers.tablebase._build.parts.steps import force_wins, take_exits
from checkers.tablebase._build.writing import Table
from checkers.tablebase._files import Contents, Section, TableFile
from checkers.tablebase._slices import Part, SliceStatistics, Troop


def solve_parts(
    parts: list[Part],
    smaller: SmallerEndings,
    path: Path,
    contents: Contents,
    exits: Mapping[Part, Section],
) -> list[Table]:
    """The tables of a part, its mirror or both. `exits` are those in `path` that steps lead to."""
    sides = [Side(part, smaller) for part in parts[0].with_mirror()]
    for side in sides:
        for part in side.part.exits():
            with closing(TableFile(path, contents)) as file:
                side.step_into(part, read_part(file, exits[part]), smaller)
    for attacker, defender in zip(sides, reversed(sides), strict=True):
        attacker.attack(defender)
    return [side.table() for side in sides if side.part in parts]


def _in_strips(plane: Bits) -> Bits:
    return np.ascontiguousarray(plane.T)


def _transposed_in_strips(plane: Bits) -> Bits:
    strips = np.empty((len(plane) // 64, 64 * plane.shape[1]), np.uint64)
    transpose(plane, strips.T)
    return strips


class Side:
    """A part's values, which start from its jumps and rise as its steps are found to do better."""

    def __init__(self, part: Part, smaller: SmallerEndings) -> None:
        self.part = part
        self.values = blank_values(part)
        self.unwon, self.lost = self.values
        self.quiet, self._positions = smaller.add_jumps(part, self.values)

    def _steps_into(self, troop: Troop) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
        """For each army and step, its row in `troop`; and whether it leads there at all."""
        mover, rows = self.part.mover, rows_of(troop)
        steps = armies(mover.pieces).after_step[rows_of(mover), : 2 * mover.men + 4 * mover.kings]
        return steps - rows.start, (rows.start <= steps) & (steps < rows.stop)

    def step_into(self, part: Part, values: Bits, smaller: SmallerEndings) -> None:
        """Takes the steps to a solved part, of which `values` are the stored ones."""
        targets, leads_there = self._steps_into(part.waiting)
        reached = np.zeros(64 * values.shape[2], np.bool_)
        reached[targets[leads_there]] = True
        smaller.add_jumps(part, values, np.packbits(reached, bitorder="little").view("<u8"))
        after = np.empty((2, len(reached), self.quiet.shape[1]), np.uint64)
        for plane, out in zip(values, after, strict=True):
            transpose(plane, out)
        rows = np.ascontiguousarray(leads_there.nonzero()[0])
        take_exits(self.values, self.quiet, rows, after, targets[leads_there])

    def _successors(self) -> NDArray[np.uint16]:
        targets, stays = self._steps_into(self.part.mover)
        return np.where(stays, targets, len(targets) - 1).astype(np.uint16)

    def attack(self, defender: Side) -> None:
        """Settles this side's wins and the defender's losses, once both have taken their exits."""
        lost_after = _transposed_in_strips(defender.lost & ~defender.quiet)
        unwon = _in_strips(self.unwon & self.quiet)
        unlost = _in_strips(defender.lost & defender.quiet)
        force_wins(
            (self._successors(), unwon, lost_after),
            (defender._successors(), unlost, _transposed_in_strips(self.unwon)),
        )
        self.unwon &= ~self.quiet
        self.unwon |= unwon.T
        defender.lost ^= unlost.T

    def table(self) -> Table:
        unwon, lost = count(self.unwon), count(self.lost)
        statistics = SliceStatistics(self._positions - unwon, lost, unwon - lost, None, None)
        return Table(self.part, statistics, *encode_part(self.part, self.values, self.quiet))
