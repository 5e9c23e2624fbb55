"""What a plain command may not import. Each of these costs a tenth of its start, or more."""

import subprocess
import sys

import pytest

SLOW = {"networkx", "pygame", "pygame_gui", "PIL", "reportlab", "fpdf", "tomlkit", "rapidfuzz", "multiprocessing"}
OURS = ("simulator.ui", "simulator.analysis", "simulator.files.pdf_plan", "simulator.files.board_writing")
PROGRAM = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from simulator.cli import main
main()
"""


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_a_shot_imports_nothing_that_it_does_not_use(options):
    """If this fails, move the new import inside the command that needs it."""
    command = [sys.executable, "-c", PROGRAM, "shot", "cargo-spur", "vex", "krag", *options]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    unwanted = SLOW | {"rich"} if options else SLOW
    assert "simulator.odds.check" in imported
    assert [name for name in imported if name in unwanted or name.startswith(OURS)] == []


def test_the_window_opens_without_the_libraries_of_its_dialogs():
    program = "import sys, simulator.ui.shell.window; print(*sys.modules)"
    imported = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "pygame" in imported
    assert {"networkx", "reportlab", "pygame_gui"}.isdisjoint(imported)
