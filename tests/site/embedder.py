"""What someone who embeds the wheel would try."""

import json
from importlib import metadata

from checkers import Board, Engine, Game, Level, pdn, review, svg
from checkers.tablebase import Tablebase

game, engine = Game(), Engine(seed=1)
for level in [Level.EASY, Level.MEDIUM] * 2:
    game.push(engine.choose(game, level))
[record] = pdn.loads(pdn.dumps([pdn.Record.from_game(game)]))

print(
    json.dumps(
        {
            "version": metadata.version("checkers"),
            "perft": Board().perft(11),
            "moves": list(map(str, record.moves)),
            "tables": str(Tablebase().probe(Board("B:WK32:BK1,K2"))),
            "book": list(map(str, Engine(1, seed=1, book=True).search(Board()).pv)),
            "reviewed": len(review.review_game(record, depth=4).moves),
            "picture": svg.board(game.board),
        }
    )
)
