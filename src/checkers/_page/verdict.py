"""One move of a finished game beside the engine's choice, for the page's Review."""

from functools import partial
from threading import Event

from checkers import Engine, Game, SearchResult
from checkers._page.view import Json, line_view
from checkers.review import MoveReview

_NODES = 100_000  # for each search, so that a slow device gives as good a review
_LONGEST_LINE = 8  # plies; the far end of a search's line is the least sure


def verdict_on_last_move(game: Game, engine: Engine, stop: Event | None) -> Json:
    game, move = game.copy(), game.moves[-1]
    game.pop()
    search = partial(engine.analyse, game, 1, nodes=_NODES, stop=stop)  # never from the book
    [best] = [played] = search()
    if best.move != move:
        [played] = search(root_moves=[move])
        # A move that is searched alone goes deeper, and may only see a shared fate sooner.
        if played.score < best.score:
            [best] = search(root_moves=[best.move])
    line = best.pv[:_LONGEST_LINE]
    judgement = MoveReview(1, game.board, move, played.standing, line, best.standing).judgement
    return {
        "judgement": judgement and judgement.value,
        "forced": len(game.legal_moves) == 1,
        "played": _standing(played),
        "best": _standing(best),
        "line": line_view(game.board, line),
    }


def _standing(result: SearchResult) -> Json:
    end = "win" if result.score > 0 else "loss" if result.score < 0 else "draw"
    return {
        "advantage": result.standing.advantage,
        "chances": result.wdl,
        "proven": end if result.proven else None,
        "winIn": result.win_in,
    }
