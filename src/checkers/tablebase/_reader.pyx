"""Reads stored values through a cache of decoded blocks.

Files are read, not mapped, so one that shrinks while open gives an error instead of a signal, and
every block that enters the cache has just passed its checksum. No probe waits for a lock.
"""

cimport cython
from libc.stdint cimport uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from checkers._system.portable cimport (
    close_gate, enter_gate, fetch_and_add, leave_gate, load_acquire, read_at, store_release,
)
from checkers.tablebase._codec cimport (
    DISTANCES_IN_BLOCK, MAX_BLOCK_BYTES, OUTCOMES_IN_BLOCK, SLACK, Decoder, block_count,
    decode_block, prepare_decoder, read_word,
)
from checkers.tablebase._index cimport id_of, table_id

cdef enum:
    # A slot holds a block of distances at 8 bits each, or of outcomes at 2.
    WORDS_IN_SLOT = DISTANCES_IN_BLOCK // 8

cdef struct Table:
    int descriptor
    uint64_t body_offset
    uint32_t first_key  # Each block of each table has a key of its own, from 1 up.
    Decoder decoder

cdef struct Slot:
    # The key of the block that is here (0 for none), below a count of the slot's refills. A word
    # that is read between two equal stamps belongs to that block.
    uint64_t stamp
    uint64_t writers  # Only the thread that raises this from 0 may refill the slot.


cdef bint read_block(const Table* table, uint32_t block, uint8_t* values) noexcept nogil:
    cdef uint8_t data[MAX_BLOCK_BYTES + SLACK]
    if not read_at(table.descriptor, data, 8, table.body_offset + 4 * block):
        return False
    cdef uint32_t start = read_word(data), size = read_word(data + 4) - start
    if size > MAX_BLOCK_BYTES:
        return False
    memset(data + size, 0, SLACK)
    return (
        read_at(table.descriptor, data, size, table.body_offset + start)
        and decode_block(&table.decoder, block, data, size, values)
    )


cdef inline uint64_t packed_word(const uint8_t* values, int word, bint outcomes) noexcept nogil:
    """Eight distances; or the outcomes at the same places in the four quarters of the block."""
    cdef uint64_t part, packed = 0
    cdef int quarter
    for quarter in range(4 if outcomes else 1):
        memcpy(&part, values + quarter * DISTANCES_IN_BLOCK + 8 * word, 8)
        packed |= part << 2 * quarter
    return packed


cdef inline int unpacked(uint64_t word, uint32_t place, bint outcomes) noexcept nogil:
    cdef uint8_t byte = (<const uint8_t*>&word)[place % 8]
    return byte >> 2 * (place // DISTANCES_IN_BLOCK) & 3 if outcomes else byte


cdef int load(
    const Table* table, uint32_t index, bint outcomes, Slot* slot, uint64_t* words
) noexcept nogil:
    cdef uint8_t values[OUTCOMES_IN_BLOCK + SLACK]
    cdef uint32_t block = index // table.decoder.block_size
    cdef uint64_t refills
    cdef int word
    memset(values, 0, table.decoder.block_size)  # The last block is short.
    if not read_block(table, block, values):
        return UNREADABLE
    if fetch_and_add(&slot.writers, 1) == 0:
        refills = (load_acquire(&slot.stamp) >> 32) + 1
        store_release(&slot.stamp, refills << 32)
        for word in range(WORDS_IN_SLOT):
            store_release(&words[word], packed_word(values, word, outcomes))
        store_release(&slot.stamp, refills << 32 | (table.first_key + block))
    fetch_and_add(&slot.writers, <uint64_t>-1)
    return values[index % table.decoder.block_size]


@cython.final
cdef class Reader:
    def __cinit__(self, tables, uint64_t cache_bytes):
        cdef uint32_t keys = 1
        cdef Table* table
        self.files = {}
        for file, section in tables:
            outcomes_only = file.contents.outcomes_only
            number = table_id(id_of(section.key), outcomes_only)
            table = self.tables[number] = <Table*>calloc(1, sizeof(Table))
            if table == NULL:
                raise MemoryError
            self.files[number] = file
            table.descriptor = file.fileno()
            table.body_offset = section.body_offset
            table.first_key = keys
            try:
                prepare_decoder(&table.decoder, section.key, outcomes_only, section.code_lengths)
            except ValueError as error:
                raise file.damaged(str(error)) from None
            keys += block_count(table.decoder.size, table.decoder.block_size)
        self.slot_count = min(keys, cache_bytes // (sizeof(Slot) + 8 * WORDS_IN_SLOT))
        # The system hands over zeroed pages only as they are first used.
        self.slots = <Slot*>calloc(self.slot_count, sizeof(Slot))
        self.words = <uint64_t*>calloc(self.slot_count, 8 * WORDS_IN_SLOT)
        if self.slots == NULL or self.words == NULL:
            raise MemoryError

    def __dealloc__(self):
        for number in range(TABLE_IDS):
            free(self.tables[number])
        free(self.slots)
        free(self.words)

    def close(self):
        """Waits for the reads under way, since a descriptor's number may be given out again."""
        close_gate(&self.gate)
        for file in self.files.values():
            file.close()

    def file_of(self, int table):
        return self.files[table]

    cdef int value(self, int table, uint32_t index) noexcept nogil:
        cdef bint outcomes = table & 1
        cdef uint32_t key = self.tables[table].first_key + (
            index // OUTCOMES_IN_BLOCK if outcomes else index // DISTANCES_IN_BLOCK
        )
        cdef size_t slot = key % self.slot_count
        cdef uint64_t* words = self.words + slot * WORDS_IN_SLOT
        cdef uint64_t word, stamp = load_acquire(&self.slots[slot].stamp)
        if <uint32_t>stamp == key:
            word = load_acquire(&words[index // 8 % WORDS_IN_SLOT])
            if load_acquire(&self.slots[slot].stamp) == stamp:
                return unpacked(word, index % OUTCOMES_IN_BLOCK, outcomes)
        if not enter_gate(&self.gate):
            return UNREADABLE
        cdef int value = load(self.tables[table], index, outcomes, &self.slots[slot], words)
        leave_gate(&self.gate)
        return value
