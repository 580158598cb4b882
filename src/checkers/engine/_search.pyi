"""Used from Cython only: see _search.pxd."""
