"""Games whose verdicts are proved, and so do not depend on the evaluation."""

# 14-18 gives Black's only piece away.
GIVEAWAY = '[Black "Ann"]\n[White "Bob"]\n[FEN "B:WK23:BK14"]\n1. 14-18 {oops} 23x14 0-1\n\n'
# The same with the colours changed.
WHITES_GIVEAWAY = '[FEN "W:WK19:BK10"]\n1... 19-15 2. 10x19 1-0\n\n'
