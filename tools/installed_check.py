"""Does the main jobs with an installed copy of the library; run it outside the checkout."""

import doctest
import json
import re
import runpy
import subprocess
import sys
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

from checkers import Board, Engine, Game, Level, pdn

PROJECT = Path(__file__).resolve().parent.parent
assert not Path(str(files("checkers"))).is_relative_to(PROJECT / "src"), "this is the checkout"

readme = (PROJECT / "README.md").read_text("utf-8")
examples = "\n".join(re.findall(r"^```python\n(>>>.*?)^```", readme, re.MULTILINE | re.DOTALL))
test = doctest.DocTestParser().get_doctest(examples, {}, "README", None, 0)
failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
assert attempted
assert not failed

assert Board().perft(7) == 179740

engine, game = Engine(), Game()
while game.outcome is None:
    game.push(engine.choose(game, Level.EASY))
assert pdn.loads(pdn.dumps([game]))[0].to_game() == game
assert engine.search(Board("W:WK19,K23:B12,K28")).win_in == 61
assert Engine(book=True).search(Board()).from_book

for name in "py.typed", "_core/state.pyi", "_page/static/index.html", "arena/lost_ballots.txt":
    assert files("checkers").joinpath(name).is_file(), name

command = [sys.executable, "-m", "checkers"]
bench = json.loads(subprocess.check_output([*command, "bench", "--json"]))
assert bench["signature"] == runpy.run_path(str(PROJECT / "tests/signature.py"))["SIGNATURE"]
if find_spec("starlette") is None:
    refusal = subprocess.run([*command, "serve"], capture_output=True, text=True, timeout=60)
    assert "pip install '.[web]'" in refusal.stderr, refusal.stderr
print(f"the installed library works, with the {bench['kernel']} kernel")
