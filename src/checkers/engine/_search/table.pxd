# The transposition table, shared by all threads without locks.
#
# An entry is one 64-bit word, read and written whole. A race can lose an entry but never mix two.
# From the lowest bit: score (16), move (6), depth (7), bound (2), age (4), hash (29).

cimport cython
from libc.stdint cimport int16_t, uint32_t, uint64_t

from checkers._system.portable cimport load_relaxed, store_relaxed
from checkers._system.memory cimport Block

cdef enum:
    BUCKET_SIZE = 4
    NO_MOVE = 63  # A move is stored as its index among the generated moves.
    AGES = 16

cdef enum:  # What a stored score says of the true one.
    NO_BOUND = 0
    AT_LEAST = 1
    AT_MOST = 2
    EXACT = AT_LEAST | AT_MOST

cdef struct Entry:
    int score
    int move
    int depth
    int bound

cdef struct Table:
    uint64_t* words
    uint64_t buckets
    uint32_t age
    int least_depth  # of the nodes that use it; see recall.pxd


@cython.final
cdef class TableOwner:
    cdef Block whole
    cdef Block small  # serves until a search may outgrow it, so that the whole stays untouched
    cdef Table table

    cdef void use(self, Block block) noexcept
    cdef void fit(self, int depth, uint64_t nodes) noexcept
    cdef void start_search(self) noexcept nogil


cdef inline uint64_t* bucket_for(const Table* table, uint64_t key) noexcept nogil:
    return table.words + ((key & 0xFFFFFFFFU) * table.buckets >> 32) * BUCKET_SIZE


cdef inline bint is_for(uint64_t word, uint64_t key) noexcept nogil:
    return (word ^ key) >> 35 == 0


cdef inline uint64_t word_of(uint64_t key, Entry entry, uint32_t age) noexcept nogil:
    return (
        key >> 35 << 35
        | <uint64_t>age << 31
        | <uint64_t>(entry.bound << 29 | entry.depth << 22 | min(entry.move, <int>NO_MOVE) << 16)
        | <uint64_t>(entry.score & 0xFFFF)
    )


cdef inline Entry look_up(const uint64_t* bucket, uint64_t key) noexcept nogil:
    cdef uint64_t word
    cdef int slot
    for slot in range(BUCKET_SIZE):
        word = load_relaxed(bucket + slot)
        if is_for(word, key):
            return Entry(<int16_t>word, word >> 16 & 63, word >> 22 & 127, word >> 29 & 3)
    return Entry(0, NO_MOVE, 0, NO_BOUND)


cdef inline void remember(const Table* table, uint64_t key, Entry entry) noexcept nogil:
    """Replaces the position's own entry, or else the shallowest and oldest of its bucket."""
    cdef uint64_t* bucket = bucket_for(table, key)
    cdef uint64_t word
    cdef int slot, worth, victim = 0, least_worth = 1000
    for slot in range(BUCKET_SIZE):
        word = load_relaxed(bucket + slot)
        if is_for(word, key):
            if entry.bound != EXACT and entry.depth + 3 < <int>(word >> 22 & 127):
                if (word >> 31) % AGES == table.age:
                    return
            victim = slot
            break
        worth = <int>(word >> 22 & 127) - 4 * <int>((table.age - (word >> 31)) % AGES)
        if word == 0:
            worth = -1000
        if worth < least_worth:
            least_worth = worth
            victim = slot
    store_relaxed(bucket + victim, word_of(key, entry, table.age))
