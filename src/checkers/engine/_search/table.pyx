"""The memory of a transposition table; table.pxd reads and writes it."""

cimport cython
from libc.string cimport memset

cdef enum:
    BUCKET_BYTES = 8 * BUCKET_SIZE
    SMALL_DEPTH = 8
    SMALL_NODES = 10000
    # Threads help each other only through this table, so they must share more.
    LEAST_DEPTH_ALONE = 8
    LEAST_DEPTH_WITH_HELPERS = 4


@cython.final
cdef class TableOwner:
    def __cinit__(self, uint64_t megabytes, int threads=1):
        self.small = Block(1 << 20)
        self.whole = Block(megabytes << 20) if megabytes > 1 else self.small
        self.table.least_depth = LEAST_DEPTH_WITH_HELPERS if threads > 1 else LEAST_DEPTH_ALONE
        self.use(self.small)

    cdef void use(self, Block block) noexcept:
        self.table.words, self.table.buckets = <uint64_t*>block.start, block.size // BUCKET_BYTES
        self.table.age = 0

    cdef void fit(self, int depth, uint64_t nodes) noexcept:
        """Makes room for a search within these limits."""
        if depth > SMALL_DEPTH and nodes > SMALL_NODES and self.table.words != self.whole.start:
            memset(self.small.start, 0, self.small.size)
            self.use(self.whole)

    cdef void start_search(self) noexcept nogil:
        self.table.age = (self.table.age + 1) % AGES

    def clear(self):
        with nogil:
            memset(self.table.words, 0, self.table.buckets * BUCKET_BYTES)
        self.use(self.small)
