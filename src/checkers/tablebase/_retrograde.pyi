"""Used from Cython only: see _retrograde.pxd."""
