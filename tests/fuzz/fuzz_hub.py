"""The Hub server, given any lines but those that search or allocate."""

import io

from checkers.arena import serve_hub
from checkers.arena.hub.protocol import split_command

SEEDS = [
    b"hub\ninit\nping\nnew-game\nquit\n",
    b'pos pos=Bbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww moves="11-15 22-18 15x22x18"\n',
    b"level moves=9 time=291.5 inc=1\nlevel depth=3 nodes=9 move-time=0.1\nlevel infinite\n",
]


def check(data: bytes) -> None:
    lines = data.decode(errors="replace").split("\n")
    commands = (line for line in lines if split_command(line)[0] not in ("go", "set-param"))
    serve_hub(commands, io.StringIO(), hash_mb=1, tablebase=False)
