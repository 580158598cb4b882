# How positions and moves look to an agent. The board is always turned so that the mover is Black.

from libc.stdint cimport int8_t, uint8_t, uint32_t

from checkers._bitboard cimport (
    Ply, Position, Squares, hop_direction, hop_landing, start_of, turned_round,
)

cdef enum:
    ACTION_COUNT = 4 * 32  # a direction, then the square that the piece leaves
    PLANE_COUNT = 7  # in the order of arrays.Plane
    PLANE_SIZE = 8 * 8

cdef struct Observation:
    Position position  # with Black to move
    Squares jumping  # the piece in the middle of a jump, if any
    int8_t repetitions
    int8_t no_progress


cdef void write_planes(const Observation* observation, int8_t* planes) noexcept nogil
# `legal` holds a bit for each action, in four words.
cdef void write_mask(const uint32_t* legal, uint8_t* mask) noexcept nogil


cdef inline int square_after(Ply ply, int hops) noexcept nogil:
    cdef int hop, square = start_of(ply)
    for hop in range(hops):
        square = hop_landing(square, hop_direction(ply, hop))
    return square


cdef inline int hop_action(Ply jump, int hop) noexcept nogil:
    return 32 * hop_direction(jump, hop) + square_after(jump, hop)


cdef inline Position as_player(const Position* seen, uint32_t player) noexcept nogil:
    """The inverse of `as_black`."""
    if player == seen.turn:
        return seen[0]
    return Position(
        turned_round(seen.own), turned_round(seen.enemy), turned_round(seen.kings), player
    )


# A row of a positions array holds Black's pieces, White's, the kings and the side to move.
cdef inline Position load(const uint32_t* row) noexcept nogil:
    cdef uint32_t turn = row[3] & 1
    return Position(row[turn], row[turn ^ 1], row[2], turn)


cdef inline void store(const Position* position, uint32_t* row) noexcept nogil:
    row[position.turn], row[position.turn ^ 1] = position.own, position.enemy
    row[2], row[3] = position.kings, position.turn
