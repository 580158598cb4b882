"""Play Black against the computer in a window: python examples/pygame_game.py [easy|medium|hard]

Click a ringed piece, then each dot where it should land. Esc cancels; N starts a new game.
"""

import sys
import textwrap
from concurrent.futures import Future, ThreadPoolExecutor

import pygame

from checkers import CheckersError, Color, Engine, Game, Level, Move, MoveEntry
from checkers.squares import SQUARES, row_and_column, square_at

YOU = Color.BLACK
CELL = 72
SIDE = 8 * CELL
PIECE_COLORS = {Color.BLACK: "gray12", Color.WHITE: "ivory"}


def centre(square: int) -> tuple[int, int]:
    row, column = row_and_column(square, bottom=YOU)
    return column * CELL + CELL // 2, row * CELL + CELL // 2


class Window:
    def __init__(self, level: Level) -> None:
        self.screen = pygame.display.set_mode((SIDE, SIDE + 56))
        self.font = pygame.font.Font(None, 24)
        self.level = level
        self.engine = Engine()
        # A search releases the GIL, so one worker thread keeps the window smooth.
        self.worker = ThreadPoolExecutor(max_workers=1)
        self.reply: Future[Move] | None = None
        self.begin_turn(Game())

    def begin_turn(self, game: Game) -> None:
        self.game, self.entry, self.reply = game, MoveEntry(game), None
        if game.outcome:
            self.status = f"Game over, {game.outcome}. Press N."
        elif game.board.turn is YOU:
            self.status = "Your move"
        else:
            self.status = "Thinking..."
            self.reply = self.worker.submit(self.engine.choose, game.copy(), self.level)

    def play(self, move: Move) -> None:
        self.game.push(move)
        self.begin_turn(self.game)

    def click(self, x: int, y: int) -> None:
        if self.reply or y >= SIDE:
            return
        try:
            if move := self.entry.tap(square_at(y // CELL, x // CELL, bottom=YOU)):
                self.play(move)
            else:
                self.status = "Click where it lands"
        except CheckersError as error:
            self.status = str(error)

    def frame(self) -> bool:
        """Handles events, takes the computer's move if it is ready, and draws. False to quit."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            if event.type == pygame.KEYDOWN and event.key == pygame.K_n:
                self.engine.stop()
                self.begin_turn(Game())
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
                self.entry.cancel()
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self.click(*event.pos)
        if self.reply and self.reply.done():
            self.play(self.reply.result())
        self.draw()
        return True

    def draw(self) -> None:
        self.screen.fill("wheat")
        for square in SQUARES:
            x, y = centre(square)
            shade = "goldenrod" if square in self.entry.path else "darkseagreen4"
            self.screen.fill(shade, (x - CELL // 2, y - CELL // 2, CELL, CELL))
        for square, piece in self.entry.pieces.items():
            pygame.draw.circle(self.screen, PIECE_COLORS[piece.color], centre(square), 28)
            if piece.king:
                pygame.draw.circle(self.screen, "goldenrod", centre(square), 12)
        for square in () if self.reply else self.entry.movable_squares:
            pygame.draw.circle(self.screen, "gold", centre(square), 32, width=3)
        for square in self.entry.targets:
            pygame.draw.circle(self.screen, "gold", centre(square), 9)
        for number, line in enumerate(textwrap.wrap(self.status, 60)):
            self.screen.blit(self.font.render(line, True, "black"), (10, SIDE + 10 + 20 * number))
        pygame.display.flip()


def main() -> None:
    pygame.init()
    pygame.display.set_caption("Checkers")
    window, clock = Window(Level(sys.argv[1] if sys.argv[1:] else "medium")), pygame.time.Clock()
    while window.frame():
        clock.tick(60)
    window.engine.stop()
    pygame.quit()


if __name__ == "__main__":
    main()
