from checkers import AmbiguousMoveError, Board, CaptureRule, IllegalMoveError, InvalidMoveError

FENS = ["B:W21-32:B1-12", "B:W6,7,8,14,15,16,22,23,24:BK2,3", "W:WK17,20,K30:B1,K13,26"]
BOARDS = [Board(fen, rule) for fen in FENS for rule in CaptureRule]
SEEDS = [b"11-15", b"2x9x18x25", b" 2 x 2", b"30:23"]


def check(data):
    for board in BOARDS:
        try:
            move = board.parse_move(data.decode("utf-8", "surrogateescape"))
        except (InvalidMoveError, IllegalMoveError, AmbiguousMoveError):
            continue
        assert move in board.legal_moves
