"""Used from Cython only: see _memory.pxd."""
