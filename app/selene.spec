# What PyInstaller puts in the app. build.py runs it, and draws the icon first.
import sys
from fnmatch import fnmatch
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules, copy_metadata

from simulator.model.bundled import ASSETS, BOARDS

icon = str(Path(workpath).parent / "icon.png")
# Libraries bring these, and Selene never uses them. They would double its size.
UNUSED_MODULES = [
    *("tkinter", "unittest", "pydoc", "setuptools", "pkg_resources", "mypy", "pytest", "pygments", "sqlite3", "ssl"),
    *("curses", "markdown_it", "xmlrpc", "doctest", "pdb", "readline", "_hashlib"),
    *("numpy.f2py", "numpy.testing", "pydantic.mypy", "numpy._core._multiarray_tests"),
    *("PIL._avif", "PIL.ImageTk", "PIL._imagingtk", "PIL._imagingcms", "PIL._imagingft"),
    *(f"rapidfuzz.{name}_cpp_avx2" for name in ("fuzz", "distance.metrics")),
]
# pygame_gui loads its regular Noto Sans and Fira Code as soon as anything is typed, so those two stay.
UNUSED_FILES = [
    *("*/NotoSansJP*", "*/NotoSansKR*", "*/NotoSansSC*", "*/NotoSansArabic*", "*/NotoSans-*Italic*"),
    "*/NotoSans-Bold*",
    *("*.pyi", "*.dist-info/RECORD", "*.dist-info/sboms/*"),
]

found = Analysis(
    ["start.py"],
    # The metadata holds each library's licence, and Selene's own version.
    datas=[(ASSETS, "simulator/assets"), (BOARDS, "simulator/boards"), *copy_metadata("selene-simulator", True)],
    hiddenimports=collect_submodules("simulator"),  # records are found by listing their packages
    excludes=UNUSED_MODULES,
)
files = [file for file in found.datas if not any(fnmatch(Path(file[0]).as_posix(), name) for name in UNUSED_FILES)]
program = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name="Selene",
    console=False,
    icon=None if sys.platform == "linux" else icon,
    upx=False,
)
folder = COLLECT(program, found.binaries, files, name="Selene", upx=False)

if sys.platform == "darwin":
    saves = {"CFBundleTypeName": "Selene game", "CFBundleTypeExtensions": ["selene"], "CFBundleTypeRole": "Editor"}
    BUNDLE(
        folder,
        name="Selene.app",
        icon=icon,
        bundle_identifier="selene.simulator",
        version=version("selene-simulator"),
        info_plist={"NSHighResolutionCapable": True, "CFBundleDocumentTypes": [saves]},
    )
