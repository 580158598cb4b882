from checkers import Board, InvalidFenError

SEEDS = [b"B:W21-32:B1-12", b'[FEN "w:b1,K14:wk30, 18."]', b"B:W6,7,8,14,15,16,22,23,24:BK1-4"]


def check(data):
    try:
        board = Board(data.decode("utf-8", "surrogateescape"))
    except InvalidFenError:
        return
    assert Board(board.fen()) == board
    assert board.perft(2) == sum(len(board.play(move).legal_moves) for move in board.legal_moves)
