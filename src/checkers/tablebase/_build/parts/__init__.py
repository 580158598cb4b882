"""Solves the largest endings for win, draw or loss, a part at a time, as matrices of bits."""
