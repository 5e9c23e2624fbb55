"""Choosing a file. pygame_gui's own chooser has a button that deletes files, and does not scale."""

import os
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from platformdirs import user_desktop_path, user_documents_path, user_downloads_path

from simulator.files.drives import drives
from simulator.files.writing import HELD_OPEN, WINDOWS, as_file_name, free_name, need_writable
from simulator.model.fields import one_line
from simulator.model.words import sentence
from simulator.ui.kit.dialogs import Dialogs
from simulator.ui.kit.widgets import Button, Column, TextField

MOST_LISTED = 200
HIDDEN = (".", "~$", "$RECYCLE.BIN", "System Volume Information")  # "~$" is Office's note that it has a file open


def usual_folders() -> list[Path]:
    folders = (user_documents_path(), Path.home(), user_desktop_path(), user_downloads_path(), Path.cwd())
    return [folder for folder in dict.fromkeys(folders) if folder.is_dir()]


class FileChooser:
    last_folder: Path | None = None  # where a file was last chosen

    def __init__(
        self,
        title: str,
        folder: Path,
        suffixes: Collection[str],
        chosen: Callable[[Path], object],
        name: str | None = None,
    ) -> None:
        """With a `name` to offer, it is for saving."""
        self.title, self.suffixes, self._chosen, self.name = title, suffixes, chosen, name
        self.places = usual_folders()
        self.go(folder)

    def chosen(self, path: Path) -> None:
        """What is wrong with it is said here, where another can be chosen."""
        try:
            if self.name is None:
                path.open("rb").close()
            else:
                need_writable(path)
        except OSError as error:
            is_held = WINDOWS and self.name is None and isinstance(error, PermissionError)
            self.problem = f"{path.name}: {sentence(HELD_OPEN if is_held else error.strerror or '')}"
            return
        FileChooser.last_folder, self.problem = path.parent, ""
        self._chosen(path)

    def go(self, folder: Path) -> None:
        self.folder, self.problem, self.drives = folder, "", drives()
        try:
            visible = sorted(
                (path for path in folder.iterdir() if not path.name.startswith(HIDDEN)),
                key=lambda path: path.name.casefold(),
            )
            self.folders = [path for path in visible if os.path.exists(path) and path.is_dir()]
            self.files = [path for path in visible if path.suffix.lower() in self.suffixes and os.path.isfile(path)]
        except OSError as error:
            self.folders, self.files, self.problem = [], [], f"{error.strerror}."

    def typed(self, words: str) -> None:
        path = self.folder / os.path.expanduser(one_line(words).strip('"'))
        if self.name is None and os.path.isfile(path):
            self.chosen(path)
        else:
            self.go(path)

    def finish(self) -> None:
        """The file always gets its suffix."""
        if name := one_line(self.name or "").strip():
            suffix = next(iter(self.suffixes))
            self.chosen(self.folder / (name if name.lower().endswith(suffix) else name + suffix))

    def __call__(self, column: Column) -> None:
        column.title(self.title)
        if self.name is not None:
            column.field(TextField("Name", self.name, partial(setattr, self, "name"), self.finish), 0.88)
        column.field(TextField("Folder", str(self.folder), self.typed), 0.88)
        places = [
            Button(place.name or str(place), partial(self.go, place), place == self.folder) for place in self.places
        ]
        column.chips([Button("↑ Up", partial(self.go, self.folder.parent)), *places])
        disks = [
            Button(drive.name or drive.drive, partial(self.go, drive), drive == self.folder) for drive in self.drives
        ]
        again = Button("Look again", partial(self.go, self.folder), tip="After plugging in a USB stick")
        column.chips([*disks, again], "Drives")
        column.note(self.problem, column.theme.danger)
        column.heading("Files")
        pick = self.chosen if self.name is None else lambda path: setattr(self, "name", path.name)
        column.chips([Button(path.name, partial(pick, path)) for path in self.files[:MOST_LISTED]])
        if not self.files:
            column.note("None here.")
        elif len(self.files) > MOST_LISTED:
            column.note("Type a file's path to reach the rest.")
        if self.folders:
            column.heading("Folders")
            column.chips([Button(path.name, partial(self.go, path)) for path in self.folders[:MOST_LISTED]])


def asking_first(dialogs: Dialogs, write: Callable[[Path], object], own: Path | None, path: Path) -> None:
    """No file but `own` is replaced without asking."""
    if os.path.lexists(path) and path != own:
        dialogs.ask(
            "Replace that file?",
            f"{path} is there already. Keep both saves this one beside it as {free_name(path).name}.",
            Button("Keep both", lambda: write(free_name(path))),
            Button("Replace it", partial(write, path)),
            close="Cancel",
        )
    else:
        write(path)


def choose_name(
    dialogs: Dialogs,
    title: str,
    folder: Path,
    name: str,
    suffix: str,
    write: Callable[[Path], object],
    own: Path | None = None,
) -> None:
    name = as_file_name(name) or "Selene"
    chooser = FileChooser(title, folder, (suffix,), partial(asking_first, dialogs, write, own), name)
    dialogs.show(chooser, Button("Save here", chooser.finish, True), close="Cancel", focus="Name")
