"""Perfect play in endings: up to 4 pieces built in, and up to 8 on demand."""

from checkers.tablebase._slices import Slice, SliceStatistics
from checkers.tablebase._tablebase import Probe, Tablebase

__all__ = ["Probe", "Slice", "SliceStatistics", "Tablebase"]
