"""Compresses whole tables, and restores those of an earlier build."""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy

from checkers._system.portable cimport lowest_bit64
from checkers.tablebase._codec cimport (
    CHECKSUM_BYTES, LONGEST_CODE, OUTCOMES_IN_BLOCK, SLACK, SYMBOLS, Code, Decoder, block_count,
    canonical_code, crc32, decode_block, prepare_decoder, read_word, seed_of, values_in_block,
)
from checkers.tablebase._index cimport DRAW, LEVEL, LOST, UNUSED, WON, outcome_of

from checkers.tablebase._build.huffman import code_lengths

cdef enum:
    LONGEST_RUN = 256
    WORDS_IN_BLOCK = OUTCOMES_IN_BLOCK // 64

cdef struct Run:
    uint8_t value
    uint8_t length_less_one


cdef inline void write_word(uint8_t* out, uint32_t word) noexcept nogil:
    out[0], out[1], out[2], out[3] = word >> 24, word >> 16, word >> 8, word


cdef inline Run* add_run(Run* out, uint8_t value, uint32_t length) noexcept nogil:
    while length > LONGEST_RUN:
        out[0] = Run(value, LONGEST_RUN - 1)
        out += 1
        length -= LONGEST_RUN
    out[0] = Run(value, length - 1)
    return out + 1


cdef Run* find_runs(
    const uint8_t* values, uint32_t size, const uint8_t* stored_as, Run* out
) noexcept nogil:
    """Lists one block's runs, and returns the next free slot. UNUSED values join any run."""
    cdef uint16_t starts[OUTCOMES_IN_BLOCK + 1]
    cdef uint32_t index = 0, count = 1
    cdef uint8_t value, current
    while index < size - 1 and values[index] == UNUSED:
        index += 1
    cdef uint8_t first = stored_as[min(values[index], DRAW)]
    current, starts[0] = first, 0
    for index in range(index, size):
        value = stored_as[values[index]]
        value &= current | -(value != UNUSED)  # UNUSED has every bit set.
        starts[count] = index
        count += value != current
        current = value
    starts[count] = size
    for index in range(count):
        value = stored_as[values[starts[index]]] if index else first
        out = add_run(out, value, starts[index + 1] - starts[index])
    return out


cdef Run* find_runs_in_bits(
    const uint64_t* unwon, const uint64_t* lost, const uint64_t* stored, Run* out
) noexcept nogil:
    """The same for a block of outcomes that is held as planes of bits."""
    cdef uint64_t other_than[LEVEL + 1]
    cdef uint64_t others
    cdef uint32_t word, bit, start = 0
    cdef uint8_t value = LEVEL
    cdef bint begun = False
    for word in range(WORDS_IN_BLOCK):
        other_than[<int>WON] = stored[word] & unwon[word]
        other_than[<int>LOST] = stored[word] & ~lost[word]
        other_than[<int>LEVEL] = stored[word] & (lost[word] | ~unwon[word])
        others = other_than[value] if begun else stored[word]
        while others:
            bit = lowest_bit64(others)
            if begun:
                out = add_run(out, value, 64 * word + bit - start)
                start = 64 * word + bit
            begun = True
            value = WON + (unwon[word] >> bit & 1) - 2 * (lost[word] >> bit & 1)
            others = other_than[value] >> bit << bit
    return add_run(out, value, OUTCOMES_IN_BLOCK - start)


cdef uint8_t* write_runs(
    const Run* run, const Run* end, const Code* values, const Code* lengths, uint8_t* out
) noexcept nogil:
    """Returns the next free byte; may write SLACK bytes beyond it."""
    cdef uint64_t bits = 0
    cdef int held = 0, added
    while run != end:
        added = values.lengths[run.value] + lengths.lengths[run.length_less_one]
        bits = bits << values.lengths[run.value] | values.bits[run.value]
        bits = bits << lengths.lengths[run.length_less_one] | lengths.bits[run.length_less_one]
        held += added
        write_word(out, bits << (32 - held))
        out += held // 8
        held %= 8
        run += 1
    return out + (held != 0)


@cython.final
cdef class Runs:
    """A whole table as runs, on its way to being encoded."""

    cdef Run* runs
    cdef size_t capacity
    cdef uint32_t* block_starts  # and the end of the last block
    cdef uint32_t blocks
    cdef uint64_t value_counts[SYMBOLS]
    cdef uint64_t length_counts[SYMBOLS]

    def __cinit__(self, uint32_t blocks):
        self.block_starts = <uint32_t*>calloc(blocks + 1, sizeof(uint32_t))
        if self.block_starts == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.runs)
        free(self.block_starts)

    cdef Run* begin_block(self) except NULL nogil:
        cdef size_t used = self.block_starts[self.blocks]
        cdef Run* larger
        if used + OUTCOMES_IN_BLOCK > self.capacity:
            larger = <Run*>realloc(self.runs, 2 * (used + OUTCOMES_IN_BLOCK) * sizeof(Run))
            if larger == NULL:
                with gil:
                    raise MemoryError
            self.runs, self.capacity = larger, 2 * (used + OUTCOMES_IN_BLOCK)
        return self.runs + used

    cdef void end_block(self, const Run* end) noexcept nogil:
        cdef Run run
        for run in self.runs[self.block_starts[self.blocks]:end - self.runs]:
            self.value_counts[run.value] += 1
            self.length_counts[run.length_less_one] += 1
        self.blocks += 1
        self.block_starts[self.blocks] = end - self.runs

    cdef tuple table(self, uint32_t seed):
        cdef bytes lengths = (
            code_lengths(self.value_counts, LONGEST_CODE)
            + code_lengths(self.length_counts, LONGEST_CODE)
        )
        cdef Code value_code, length_code
        canonical_code(lengths, &value_code)
        canonical_code(<const uint8_t*>lengths + SYMBOLS, &length_code)
        return lengths, self.encoded(&value_code, &length_code, seed)

    cdef bytearray encoded(self, const Code* values, const Code* lengths, uint32_t seed):
        cdef uint64_t bits = 0
        cdef uint32_t block
        cdef int symbol
        for symbol in range(SYMBOLS):
            bits += self.value_counts[symbol] * values.lengths[symbol]
            bits += self.length_counts[symbol] * lengths.lengths[symbol]
        cdef uint32_t offsets_size = 4 * (self.blocks + 1)
        body = bytearray(offsets_size + self.blocks * (CHECKSUM_BYTES + 1) + bits // 8 + SLACK)
        cdef uint8_t* start = body
        cdef uint8_t* out = start + offsets_size
        cdef uint8_t* data
        with nogil:
            for block in range(self.blocks):
                write_word(start + 4 * block, out - start)
                data = out + CHECKSUM_BYTES
                out = write_runs(
                    self.runs + self.block_starts[block],
                    self.runs + self.block_starts[block + 1],
                    values,
                    lengths,
                    data,
                )
                write_word(data - CHECKSUM_BYTES, crc32(data, out - data, seed + block))
            write_word(start + 4 * self.blocks, out - start)
        del body[out - start:]
        return body


@cython.final
cdef class Blocks:
    """The body of a stored table."""

    cdef Decoder decoder
    cdef bytes padded
    cdef const uint8_t* data
    cdef size_t size
    cdef uint32_t count
    cdef uint8_t values[OUTCOMES_IN_BLOCK + SLACK]

    def __cinit__(self, key, bint outcomes_only, bytes lengths, bytes body):
        prepare_decoder(&self.decoder, key, outcomes_only, lengths)
        self.padded = body + bytes(SLACK)
        self.data, self.size = self.padded, len(body)
        self.count = block_count(self.decoder.size, self.decoder.block_size)

    cdef bint decode(self, uint32_t block) noexcept nogil:
        """Fills `values`; False if the block is damaged."""
        if self.size < 4 * (self.count + 1):
            return False
        cdef uint32_t start = read_word(self.data + 4 * block)
        cdef uint32_t end = read_word(self.data + 4 * block + 4)
        return start <= end <= self.size and decode_block(
            &self.decoder, block, self.data + start, end - start, self.values
        )


cdef inline uint64_t bits_of(const uint8_t* values, int which) noexcept nogil:
    """One bit from each of 64 values."""
    cdef uint64_t eight, bits = 0
    cdef int byte
    for byte in range(8):
        eight = read_word(values + 8 * byte)
        eight = eight << 32 | read_word(values + 8 * byte + 4)
        bits |= (eight >> which & 0x0101010101010101ULL) * 0x8040201008040201ULL >> 56 << 8 * byte
    return bits


def encode(counts, bint outcomes_only, const uint8_t[::1] values):
    """A table's code lengths, and its body: the offsets of its blocks, then the blocks."""
    cdef uint32_t block, start, size = len(values), block_size = values_in_block(outcomes_only)
    cdef uint8_t stored_as[SYMBOLS]
    cdef int value
    for value in range(SYMBOLS):
        stored_as[value] = outcome_of(value) if outcomes_only and value != UNUSED else value
    cdef Runs runs = Runs(block_count(size, block_size))
    with nogil:
        for block in range(block_count(size, block_size)):
            start = block * block_size
            runs.end_block(find_runs(
                &values[start], min(block_size, size - start), stored_as, runs.begin_block()
            ))
    return runs.table(seed_of(counts, outcomes_only))


def encode_part(part, const uint64_t[:, :, ::1] values, const uint64_t[:, ::1] stored):
    """The same from planes of bits, which parts/planes.pyx describes."""
    cdef const uint64_t* unwon = &values[0, 0, 0]
    cdef const uint64_t* lost = &values[1, 0, 0]
    cdef size_t block, at, blocks = stored.shape[0] * stored.shape[1] // WORDS_IN_BLOCK
    cdef Runs runs = Runs(blocks)
    with nogil:
        for block in range(blocks):
            at = block * WORDS_IN_BLOCK
            runs.end_block(
                find_runs_in_bits(unwon + at, lost + at, &stored[0, 0] + at, runs.begin_block())
            )
    return runs.table(seed_of(part, True))


def decode(counts, bint outcomes_only, lengths, body, uint8_t[::1] values):
    """Fills `values` with a whole table; False if it is damaged."""
    cdef Blocks blocks = Blocks(counts, outcomes_only, lengths, body)
    cdef uint32_t block, first, size = blocks.decoder.size, block_size = blocks.decoder.block_size
    assert len(values) == size
    with nogil:
        for block in range(blocks.count):
            if not blocks.decode(block):
                with gil:
                    return False
            first = block * block_size
            memcpy(&values[first], blocks.values, min(block_size, size - first))
    return True


def decode_part(part, lengths, body, uint64_t[:, :, ::1] values):
    """The same into planes of bits."""
    cdef Blocks blocks = Blocks(part, True, lengths, body)
    cdef uint64_t* unwon = &values[0, 0, 0]
    cdef uint64_t* lost = &values[1, 0, 0]
    cdef uint64_t won, level
    cdef size_t block, word
    assert lost - unwon == blocks.count * WORDS_IN_BLOCK
    with nogil:
        for block in range(blocks.count):
            if not blocks.decode(block):
                with gil:
                    return False
            for word in range(WORDS_IN_BLOCK):
                won = bits_of(blocks.values + 64 * word, 0)
                level = bits_of(blocks.values + 64 * word, 1)
                unwon[block * WORDS_IN_BLOCK + word] = ~won
                lost[block * WORDS_IN_BLOCK + word] = ~(won | level)
    return True
