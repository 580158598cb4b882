"""Decodes blocks. The search does so without the GIL, which rules out Python's zlib."""

from libc.string cimport memset

from checkers.tablebase._index cimport id_of, table_id

from checkers.tablebase._index import index_size
from checkers.tablebase._slices import Part

cdef uint32_t CRC_STEP[256]


cdef void fill_crc_steps() noexcept nogil:
    cdef uint32_t byte, crc
    for byte in range(256):
        crc = byte
        for _ in range(8):
            crc = crc >> 1 ^ (0xEDB88320U if crc & 1 else 0)
        CRC_STEP[byte] = crc


fill_crc_steps()


cdef uint32_t crc32(const uint8_t* data, uint32_t size, uint32_t start) noexcept nogil:
    cdef uint32_t index, crc = ~start
    for index in range(size):
        crc = crc >> 8 ^ CRC_STEP[(crc ^ data[index]) & 255]
    return ~crc


cdef uint32_t seed_of(key, bint outcomes_only) except? 0:
    if isinstance(key, Part):
        name = bytes(key)
        return crc32(name, len(name), 0)
    return <uint32_t>table_id(id_of(key), outcomes_only) << 20


cdef int canonical_code(const uint8_t* lengths, Code* code) except -1:
    """Numbers the codes from short to long, and by symbol within one length."""
    cdef uint32_t next_code[LONGEST_CODE + 2]
    cdef int symbol, length
    memset(next_code, 0, sizeof(next_code))
    for symbol in range(SYMBOLS):
        if lengths[symbol] > LONGEST_CODE:
            raise ValueError("a code is too long")
        if lengths[symbol]:
            next_code[lengths[symbol] + 1] += 2
    for length in range(1, LONGEST_CODE + 1):
        next_code[length + 1] += 2 * next_code[length]
    if next_code[LONGEST_CODE + 1] > 2U << LONGEST_CODE:
        raise ValueError("there are too many codes")
    for symbol in range(SYMBOLS):
        code.lengths[symbol] = lengths[symbol]
        code.bits[symbol] = next_code[lengths[symbol]]
        next_code[lengths[symbol]] += 1
    return 0


cdef int fill_lookup(const uint8_t* lengths, uint16_t* lookup) except -1:
    cdef Code code
    cdef int symbol, spare, index
    canonical_code(lengths, &code)
    memset(lookup, 0, sizeof(uint16_t) << LONGEST_CODE)
    for symbol in range(SYMBOLS):
        if code.lengths[symbol]:
            spare = LONGEST_CODE - code.lengths[symbol]
            for index in range(code.bits[symbol] << spare, (code.bits[symbol] + 1) << spare):
                lookup[index] = symbol << 4 | code.lengths[symbol]
    return 0


cdef int prepare_decoder(
    Decoder* decoder, object key, bint outcomes_only, const uint8_t* lengths
) except -1:
    decoder.seed = seed_of(key, outcomes_only)
    decoder.size = index_size(key)
    decoder.block_size = values_in_block(outcomes_only)
    fill_lookup(lengths, decoder.values)
    return fill_lookup(lengths + SYMBOLS, decoder.runs)


cdef bint decode_block(
    const Decoder* decoder, uint32_t block, const uint8_t* data, uint32_t size, uint8_t* out
) noexcept nogil:
    cdef uint32_t left = min(decoder.block_size, decoder.size - block * decoder.block_size)
    cdef uint32_t at = 8 * CHECKSUM_BYTES, window, value, run, length
    if size < CHECKSUM_BYTES or read_word(data) != crc32(
        data + CHECKSUM_BYTES, size - CHECKSUM_BYTES, decoder.seed + block
    ):
        return False
    while left:
        window = read_word(data + at // 8) << at % 8
        value = decoder.values[window >> (32 - LONGEST_CODE)]
        run = decoder.runs[window << (value & 15) >> (32 - LONGEST_CODE)]
        at += (value & 15) + (run & 15)
        length = (run >> 4) + 1
        if not value or not run or length > left or at > 8 * size:
            return False
        memset(out, value >> 4, SLACK)  # One store, and enough for most runs.
        if length > SLACK:
            memset(out, value >> 4, length)
        out += length
        left -= length
    return True
