"""The value of any covered position. Those in which the mover must jump are not stored."""

cimport cython

from checkers._bitboard cimport (
    MANDATORY, MAX_MOVES, Ply, generate_jumps, has_move, jumpers, play,
)
from checkers._system.portable cimport count_bits, load_relaxed, store_relaxed
from checkers._core.state cimport State
from checkers.tablebase._index cimport (
    DRAW, LEVEL, MAX_IN_TROOP, NO_MOVE_MERIT, WON, Location, locate, locate_in_part, merit,
    outcome_of, table_id, value_of,
)
from checkers.tablebase._reader cimport UNREADABLE


cdef inline int piece_count(const Position* position) noexcept nogil:
    return count_bits(position.own | position.enemy)


cdef inline int stored_value(
    Reader reader, Location found, bint outcomes_only, uint64_t* damaged_table
) noexcept nogil:
    cdef int table = table_id(found.slice_id, outcomes_only)
    cdef int value = reader.value(table, found.index)
    if value == UNREADABLE:
        store_relaxed(damaged_table, 1 + table)
    return value


cdef int exact_value(
    Reader reader, const Position* position, uint64_t* damaged_table
) noexcept nogil:
    if not position.own:
        return 0
    if not jumpers(position):
        return stored_value(reader, locate(position), False, damaged_table)
    cdef Ply plies[MAX_MOVES]
    cdef Position child
    cdef int index, value, best = NO_MOVE_MERIT
    for index in range(generate_jumps(position, MANDATORY, plies)):
        child = play(position, plies[index])
        value = exact_value(reader, &child, damaged_table)
        if value == UNREADABLE:
            return UNREADABLE
        best = max(best, merit(value))
    return value_of(best)


cdef inline bint covers(Prober prober, const Position* position) noexcept nogil:
    cdef int pieces = piece_count(position), own
    if pieces <= prober.distance_pieces or pieces > prober.max_pieces:
        return pieces <= prober.distance_pieces
    own = count_bits(position.own)
    return max(own, pieces - own) <= MAX_IN_TROOP


cdef inline int quiet_outcome(
    Prober prober, const Position* position, uint64_t* damaged_table
) noexcept nogil:
    if not position.own:
        return -1
    cdef bint in_parts = piece_count(position) > prober.distance_pieces
    cdef Location found = locate_in_part(position) if in_parts else locate(position)
    cdef bint outcomes_only = prober.reader.tables[table_id(found.slice_id, True)] != NULL
    cdef int value = stored_value(prober.reader, found, outcomes_only, damaged_table)
    if value == UNREADABLE:
        return NOT_COVERED
    cdef int outcome = value if outcomes_only else outcome_of(value)
    return 0 if outcome == LEVEL else 1 if outcome == WON else -1


cdef int any_outcome(
    Prober prober, const Position* position, uint64_t* damaged_table
) noexcept nogil:
    if not jumpers(position):
        return quiet_outcome(prober, position, damaged_table)
    cdef Ply plies[MAX_MOVES]
    cdef Position child
    cdef int index, value, best = -1
    for index in range(generate_jumps(position, MANDATORY, plies)):
        child = play(position, plies[index])
        value = any_outcome(prober, &child, damaged_table)
        if value == NOT_COVERED:
            return NOT_COVERED
        best = max(best, -value)
        if best == 1:
            break
    return best


cdef object damage_error(Reader reader, uint64_t damaged_table):
    return reader.file_of(damaged_table - 1).damaged("a block cannot be read or fails its checksum")


@cython.final
cdef class Prober:
    def __cinit__(self, Reader reader not None, int max_pieces, int distance_pieces):
        self.reader = reader
        self.max_pieces = max_pieces
        self.distance_pieces = distance_pieces

    cdef int wdl(self, const Position* position) noexcept nogil:
        if not covers(self, position) or not position.enemy or jumpers(position):
            return NOT_COVERED
        return quiet_outcome(self, position, &self.damaged_table)

    cdef int outcome(self, const Position* position) noexcept nogil:
        if not covers(self, position) or not position.enemy:
            return NOT_COVERED
        return any_outcome(self, position, &self.damaged_table)

    cdef int distance(self, const Position* position) noexcept nogil:
        if piece_count(position) > self.distance_pieces or not position.enemy:
            return NOT_COVERED
        cdef int value = exact_value(self.reader, position, &self.damaged_table)
        return NOT_COVERED if value == UNREADABLE else DRAWN if value == DRAW else value

    def raise_if_damaged(self):
        """Raises for a damaged block that the search has met since the last call."""
        cdef uint64_t damaged_table = load_relaxed(&self.damaged_table)
        if damaged_table:
            store_relaxed(&self.damaged_table, 0)
            raise damage_error(self.reader, damaged_table)

    def probe(self, State state not None):
        """None if not covered; else the outcome for the mover, and the plies if they are known."""
        cdef uint64_t damaged_table = 0  # This call's own, whatever other threads meet.
        cdef const Position* position = &state.position
        cdef int value
        if state.capture_rule != MANDATORY or not covers(self, position):
            return None
        if not position.enemy:
            return 1, 0
        if piece_count(position) > self.distance_pieces:
            value = any_outcome(self, position, &damaged_table)
            found = value, None if has_move(position) else 0
        else:
            value = exact_value(self.reader, position, &damaged_table)
            found = (0, None) if value == DRAW else (1 if value & 1 else -1, value)
        if damaged_table:
            raise damage_error(self.reader, damaged_table)
        return found

    def probe_as_search(self, State state not None):
        """`wdl`, `outcome` and `distance`, with None for NOT_COVERED and DRAWN."""
        cdef const Position* position = &state.position
        answers = self.wdl(position), self.outcome(position), self.distance(position)
        self.raise_if_damaged()
        return tuple([None if answer in (NOT_COVERED, DRAWN) else answer for answer in answers])
