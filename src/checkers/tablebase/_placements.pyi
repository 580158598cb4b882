"""Used from Cython only: see _placements.pxd."""
