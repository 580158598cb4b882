"""The nodes of `checkers bench`: the same on every machine and kernel.

Only a change to what the search or the network does may change it.
"""

SIGNATURE = 3142755
