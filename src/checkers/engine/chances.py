"""What an evaluation means for the result of the game."""

HOPELESS_POINTS = -15  # From here down a player is not expected to win.

# For up to so many pieces: the score at which a win is as likely as not, and how steeply its
# chance rises there. tools/training/chances.py fits them.
_CURVES = {6: (63, 6.0), 12: (56, 3.5), 24: (33, 4.0)}


def win_chance(points: int, pieces: int) -> float:
    """Of a player with this evaluation, between strong opponents."""
    even_chance, steepness = next(_CURVES[most] for most in _CURVES if most >= min(pieces, 24))
    odds: float = (max(points - HOPELESS_POINTS, 0) / (even_chance - HOPELESS_POINTS)) ** steepness
    return odds / (1 + odds)
