# Stored values, read from the files a block at a time through a cache that threads share.

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from checkers.tablebase._index cimport TABLE_IDS

cdef enum:
    UNREADABLE = -1

cdef struct Table
cdef struct Slot


@cython.final
cdef class Reader:
    cdef Table* tables[TABLE_IDS]  # by `table_id`; NULL where there is none
    cdef Slot* slots
    cdef uint64_t* words  # the decoded blocks, one for each slot
    cdef uint32_t slot_count
    cdef uint64_t gate  # round every read of the files
    cdef dict files  # by `table_id`; also keeps them open

    # The value at `index`, or UNREADABLE. The table must exist.
    cdef int value(self, int table, uint32_t index) noexcept nogil
