"""Used from Cython only: see _bitboard.pxd."""
