import pytest


@pytest.fixture(autouse=True)
def library_folder(tmp_path_factory, monkeypatch):
    """No test, nor any process that one starts, sees the user's own library or rehearsals."""
    folder = tmp_path_factory.mktemp("library")
    monkeypatch.setenv("SELENE_LIBRARY", str(folder))
    monkeypatch.setenv("SELENE_REHEARSALS", str(tmp_path_factory.mktemp("rehearsals")))
    return folder


@pytest.fixture(autouse=True)
def silence(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
