# Where the results of nodes are kept.
#
# Searching a shallow node again costs less than waiting for the shared table's memory. So those
# results go only to the thread's own `recent`, which is small enough to stay near the processor.

from libc.stdint cimport uint64_t

from checkers.engine._search.score cimport DECISIVE
from checkers.engine._search.table cimport (
    BUCKET_SIZE, NO_MOVE, Entry, bucket_for, is_for, look_up, remember, word_of,
)
from checkers.engine._search.tree cimport RECENT_BUCKETS, Tree


cdef inline uint64_t* recent_bucket(Tree* tree, uint64_t key) noexcept nogil:
    return tree.recent[key % RECENT_BUCKETS]


cdef inline uint64_t* first_bucket(Tree* tree, uint64_t key, int depth) noexcept nogil:
    if depth < tree.table.least_depth:
        return recent_bucket(tree, key)
    return bucket_for(&tree.table, key)


cdef inline Entry recall(Tree* tree, uint64_t key, int depth) noexcept nogil:
    cdef Entry entry = look_up(first_bucket(tree, key, depth), key)
    if depth < tree.table.least_depth or entry.bound or entry.move != NO_MOVE:
        return entry
    return look_up(recent_bucket(tree, key), key)


cdef inline void record(Tree* tree, uint64_t key, Entry entry) noexcept nogil:
    # A proof follows winning scores to the end of a line, long after the search was there.
    if entry.depth >= tree.table.least_depth or entry.score >= DECISIVE:
        remember(&tree.table, key, entry)
    cdef uint64_t* bucket = recent_bucket(tree, key)
    cdef uint64_t word = word_of(key, entry, 0)
    cdef int slot
    for slot in range(BUCKET_SIZE):  # The newest comes first, and the oldest drops out.
        word, bucket[slot] = bucket[slot], word
        if is_for(word, key):
            break
