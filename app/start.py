"""What the app runs. A double-click opens the window, on the file if there is one; a command works as `selene`'s."""

import sys
from pathlib import Path

from simulator.cli import main, window

if __name__ == "__main__":
    given = sys.argv[1:]
    if not given or Path(given[0]).suffix:
        window()
    else:
        main()
