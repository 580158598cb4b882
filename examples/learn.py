"""Learns by self-play, with NumPy alone, to beat random moves: python examples/learn.py

The policy is a softmax over a linear function of the pieces, trained by REINFORCE.
"""

import numpy as np
from numpy.typing import NDArray

from checkers.rl import ACTION_COUNT, Batch, Plane, Step

Floats = NDArray[np.float32]
DARK = np.indices((8, 8)).sum(axis=0) % 2 == 1
FEATURES = 4 * 32
LEARNING_RATE = 0.03
DISCOUNT = 0.95


def policy(weights: Floats, step: Step) -> tuple[Floats, Floats]:
    """The features of each game, and the probability of each action."""
    pieces = step.observations[:, : Plane.JUMPING, DARK]
    features = pieces.reshape(-1, FEATURES).astype(np.float32)
    logits = np.where(step.masks, features @ weights, np.float32(-1e9))
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return features, odds / odds.sum(axis=1, keepdims=True)


def sample(chances: Floats, rng: np.random.Generator) -> NDArray[np.intp]:
    total = chances.cumsum(axis=1)
    actions: NDArray[np.intp] = (total > rng.random((len(total), 1)) * total[:, -1:]).argmax(axis=1)
    return actions


def train(rounds: int = 100, games: int = 256, steps: int = 32, seed: int = 0) -> Floats:
    rng, batch = np.random.default_rng(seed), Batch(games)
    weights = np.zeros((FEATURES, ACTION_COUNT), np.float32)
    step = batch.observe()
    for _ in range(rounds):
        played = []
        for _ in range(steps):
            features, chances = policy(weights, step)
            actions = sample(chances, rng)
            before, step = step, batch.step(actions)
            chances[np.arange(games), actions] -= 1  # now the gradient of -log(its probability)
            played.append((features, chances, before, step))

        # Walk back through time. A jumper acts again; otherwise the future is the opponent's.
        returns = np.zeros(games, np.float32)
        for features, gradients, before, after in reversed(played):
            same_player = after.players == before.players
            future = DISCOUNT * np.where(same_player, returns, -returns)
            taken = piece_count(before) - piece_count(after)  # a small reward on the way
            returns = np.where(after.terminated, after.rewards, 0.25 * taken + future)
            weights -= LEARNING_RATE * features.T @ (returns[:, None] * gradients)
    return weights


def piece_count(step: Step) -> Floats:
    counts: Floats = step.observations[:, : Plane.JUMPING].sum(axis=(1, 2, 3), dtype=np.float32)
    return counts


def score_against_random(weights: Floats, games: int = 2000, seed: int = 1) -> float:
    """A win is 1 and a draw a half. The learner has each colour in half of the games."""
    rng, batch = np.random.default_rng(seed), Batch(games, auto_reset=False, seed=seed)
    step, learner, points = batch.observe(), np.arange(games) % 2, np.full(games, 0.5)
    while not step.terminated.all():
        its_turn = step.players == learner
        chosen = sample(policy(weights, step)[1], rng)
        step = batch.step(np.where(its_turn, chosen, batch.random_actions()))
        points += np.where(its_turn, 0.5, -0.5) * step.rewards
    return float(points.mean())


if __name__ == "__main__":
    print(f"untrained, against random moves: {score_against_random(train(rounds=0)):.1%}")
    print(f"trained, against random moves: {score_against_random(train()):.1%}")
