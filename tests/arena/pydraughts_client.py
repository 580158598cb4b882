"""Run in a pydraughts environment, as `FEN COMMAND...`: has that Hub engine play both sides.

It prints each move's path with the position that pydraughts then has, as JSON.
"""

import itertools
import json
import logging
import shlex
import sys
import threading

from draughts import Board
from draughts.engine import HubEngine, Limit


class Strict(logging.Handler):
    def emit(self, record):
        raise AssertionError(record.getMessage())


logging.getLogger("pydraughts").addHandler(Strict(logging.WARNING))
fen, program, *arguments = sys.argv[1:]
board, moves = Board("english", fen), []
# It resolves the links of its first word, which would take Python out of its environment.
engine = HubEngine(["/usr/bin/env", shlex.join([program, *arguments])])
try:
    engine.configure({"hash": 1})
    engine.init()
    limits = Limit(depth=4), Limit(nodes=500), Limit(movetime=0.01), Limit(time=0.1, inc=0.01)
    for ply, limit in zip(range(12), itertools.cycle(limits)):
        if not board.is_over():
            if ponder := ply % 5 == 4:
                threading.Timer(0.02, engine.ponderhit).start()
            result = engine.play(board, limit, ponder)
            assert result.info["nodes"] >= 0
            board.push(result.move)
            moves.append((result.move.steps_move, board.fen))
    engine.ping()
finally:
    engine.kill_process()
print(json.dumps(moves))
