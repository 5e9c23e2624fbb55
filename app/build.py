"""Builds Selene as an app for this system, with Python inside it: `uv run --no-dev --group app app/build.py`."""

import argparse
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
import PyInstaller.__main__

from simulator.ui.kit.icons import app_icon

HERE = Path(__file__).resolve().parent
SYSTEMS = {"win32": "windows", "darwin": "mac", "linux": "linux"}
MOST_MEGABYTES = 150


def megabytes(folder: Path) -> float:
    return sum(file.lstat().st_size for file in folder.rglob("*") if not file.is_dir()) / 1e6


def strip_python(folder: Path) -> None:
    """Python's own debugging symbols take 25 MB. Stripping can break the libraries of a wheel, so they are left."""
    subprocess.run(["strip", *folder.glob("libpython*"), *folder.glob("python3*/lib-dynload/*.so")], check=True)


def build(into: Path) -> Path:
    with TemporaryDirectory() as work:
        pygame.image.save(app_icon(512), icon := Path(work) / "icon.png")
        options = ["--noconfirm", "--log-level", "WARN", "--workpath", work, "--distpath", str(into)]
        PyInstaller.__main__.run([*options, str(HERE / "selene.spec")])
        if sys.platform == "linux":
            shutil.copyfile(icon, into / "Selene" / "selene.png")  # a program has no icon there, but a launcher has
            strip_python(into / "Selene" / "_internal")
    return into / ("Selene.app" if sys.platform == "darwin" else "Selene")


def pack(app: Path) -> str:
    """Outside Windows as a tar file, since Python's zip would lose the links inside the app."""
    name = app.parent / f"selene-{version('selene-simulator')}-{SYSTEMS[sys.platform]}"
    return shutil.make_archive(str(name), "zip" if sys.platform == "win32" else "gztar", app.parent, app.name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=HERE.parent / "dist", help="Left out: dist")
    app = build(parser.parse_args().folder.resolve())
    print(f"Built {app}, of {megabytes(app):.0f} MB.")
    if megabytes(app) > MOST_MEGABYTES:
        sys.exit(f"That is over {MOST_MEGABYTES} MB. See what is new in it, and what selene.spec could leave out.")
    print(f"To hand it round: {pack(app)}")
