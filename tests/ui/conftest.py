import pytest

from simulator import load
from simulator.ui.panels import cards
from simulator.ui.panels.file_chooser import FileChooser
from tests.ui.player import Player


@pytest.fixture
def sit(tmp_path):
    """Sit down at a game, or at a bundled board."""
    return lambda game, **keys: Player(load(game) if isinstance(game, str) else game, tmp_path, **keys)


@pytest.fixture
def written(monkeypatch):
    """Collects every piece of text that is set."""
    from simulator.ui.kit import text

    seen = []
    for name in ("line", "paragraph", "picked_out"):
        real = getattr(text, name)
        monkeypatch.setattr(text, name, lambda words, *rest, real=real: (seen.append(words), real(words, *rest))[1])
    verdict = cards.verdict  # which is set a few words at a time
    monkeypatch.setattr(
        cards,
        "verdict",
        lambda column, words, *rest, **keys: (seen.append(words), verdict(column, words, *rest, **keys)),
    )
    return seen


@pytest.fixture(autouse=True)
def no_last_folder(monkeypatch):
    monkeypatch.setattr(FileChooser, "last_folder", None)
