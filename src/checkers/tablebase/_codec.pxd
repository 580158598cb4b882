# The blocks of a table: runs of equal values under two Huffman codes. docs/internals/tables.md
# has the layout.

from libc.stdint cimport uint8_t, uint16_t, uint32_t

cdef enum:
    DISTANCES_IN_BLOCK = 1024
    OUTCOMES_IN_BLOCK = 4096
    SYMBOLS = 256
    LONGEST_CODE = 12  # bits
    CHECKSUM_BYTES = 4
    MAX_BLOCK_BYTES = CHECKSUM_BYTES + OUTCOMES_IN_BLOCK * 2 * LONGEST_CODE // 8
    SLACK = 16  # `decode_block` may read and write this far past the ends of its buffers.

cdef struct Code:
    uint8_t lengths[SYMBOLS]
    uint16_t bits[SYMBOLS]

cdef struct Decoder:
    uint32_t seed  # of the checksums; it ties each block to its table
    uint32_t size  # in values
    uint32_t block_size
    # By the next LONGEST_CODE bits: the symbol times 16, plus its length in bits; 0 for no symbol.
    uint16_t values[1 << LONGEST_CODE]
    uint16_t runs[1 << LONGEST_CODE]


cdef uint32_t crc32(const uint8_t* data, uint32_t size, uint32_t start) noexcept nogil
cdef uint32_t seed_of(key, bint outcomes_only) except? 0
cdef int canonical_code(const uint8_t* lengths, Code* code) except -1
cdef int prepare_decoder(
    Decoder* decoder, object key, bint outcomes_only, const uint8_t* lengths
) except -1
# False if the block is damaged.
cdef bint decode_block(
    const Decoder* decoder, uint32_t block, const uint8_t* data, uint32_t size, uint8_t* out
) noexcept nogil


cdef inline uint32_t values_in_block(bint outcomes_only) noexcept nogil:
    return <uint32_t>OUTCOMES_IN_BLOCK if outcomes_only else <uint32_t>DISTANCES_IN_BLOCK


cdef inline uint32_t block_count(uint32_t size, uint32_t block_size) noexcept nogil:
    return (size + block_size - 1) // block_size


cdef inline uint32_t read_word(const uint8_t* data) noexcept nogil:
    return <uint32_t>data[0] << 24 | <uint32_t>data[1] << 16 | <uint32_t>data[2] << 8 | data[3]
