"""A hostile test of an opening book, which takes an hour or two of one core for each book.

On the weak side of the 50 most lopsided ballots, the book and then 1 M nodes a move defend against
about 10 M nodes and the large tables, which also decide a game once it reaches them.

    CHECKERS_TABLES=tables CHECKERS_BOOK=new.book pytest benchmarks/test_book.py

The book must lose no more games than having none, or half as many as CHECKERS_OLD_BOOK. Each
CHECKERS_SEED gives other games. None is fed to the builder, whose own games have other limits and
start where the checked lines end. Both attackers are this engine, so their lines may meet.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

import pytest

from checkers import Engine, openings
from checkers._system.cores import usable_cores
from checkers.tablebase import Tablebase

BALLOTS, DEFENCE_NODES, ATTACK_NODES = 50, 1_000_000, 10_000_000


def lopsided_ballots():
    """Numbers and weak sides, by a search, so that every book gets the same."""
    engine, scored = Engine(), []
    for number, game in openings.ballots().items():
        score = engine.search(game, nodes=DEFENCE_NODES).score
        scored.append((-abs(score), number, game.turn if score < 0 else game.turn.opponent))
    return [(number, weak_side) for _, number, weak_side in sorted(scored)[:BALLOTS]]


def lost_game(book, tables, seed, ballot):
    number, weak_side = ballot
    game, chance = openings.ballots()[number], Random(f"{seed} {number}")
    defender = Engine(book=book, seed=chance.getrandbits(32))
    attacker = Engine(256, tablebase=tables)
    while not game.outcome:
        if value := tables.probe(game.board):
            return game if value.wdl == (-1 if game.turn is weak_side else 1) else None
        if len(game.legal_moves) == 1:
            game.push(game.legal_moves[0])
        elif game.turn is weak_side:
            game.push(defender.search(game, nodes=DEFENCE_NODES).move)
        else:
            nodes = int(chance.uniform(0.9, 1.1) * ATTACK_NODES)
            game.push(attacker.search(game, nodes=nodes).move)
    return game if game.outcome.winner is weak_side.opponent else None


def losses(book, ballots):
    tables = Tablebase(os.environ["CHECKERS_TABLES"], cache_mb=2000)
    assert tables.max_pieces == 8
    play = partial(lost_game, book, tables, os.environ.get("CHECKERS_SEED", "0"))
    count = 0
    with ThreadPoolExecutor(usable_cores()) as pool:
        for (number, _), game in zip(ballots, pool.map(play, ballots), strict=True):
            if game is not None:
                count += 1
                print(f"lost ballot {number}:", *game.moves, flush=True)
    print(f"{book or 'no book'}: {count} of {len(ballots)} lost", flush=True)
    return count


@pytest.mark.skipif(
    not {"CHECKERS_TABLES", "CHECKERS_BOOK"} <= os.environ.keys(),
    reason="needs CHECKERS_TABLES and CHECKERS_BOOK",
)
def test_the_weak_side_of_lopsided_ballots(benchmark, capsys):
    ballots, old_book = lopsided_ballots(), os.environ.get("CHECKERS_OLD_BOOK", False)
    with capsys.disabled():
        new = benchmark.pedantic(losses, (os.environ["CHECKERS_BOOK"], ballots))
        old = losses(old_book, ballots)
    benchmark.extra_info.update(losses=new, old_losses=old)
    assert old, "no game was lost, so this seed tells nothing"
    assert new <= (old / 2 if old_book else old)
