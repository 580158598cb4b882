"""The README's example: the engine finds a move in a real position."""

from checkers import Board, Engine, Game

game = Game()
for move in "11-15", "23-19", "8-11", "22-17":  # the Old Fourteenth opening
    game.push(move)
print(game.board)

engine = Engine()
result = engine.search(game, time=0.5)
print(f"The engine plays {result}, after {result.nodes:,} positions.")

first_position = Board("W:WK19,K23:B12,K28")  # a classic ending
print(f"First Position: {engine.search(first_position)}")
