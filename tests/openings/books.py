from checkers.openings._book_file import Rating, book_file


def ratings_of(board, scores, guess=-50):
    """`scores` are the searched moves, by their text."""
    return [Rating(scores.get(str(move), guess), str(move) in scores) for move in board.legal_moves]


def write_book(folder, positions):
    path = folder / "own.book"
    path.write_bytes(book_file({board: ratings_of(board, positions[board]) for board in positions}))
    return path
