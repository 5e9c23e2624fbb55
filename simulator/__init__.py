"""Selene: a tabletop geometry simulator for Necromunda battles aboard the Eye of Selene."""

from simulator.model.collecting import no_collecting

with no_collecting():
    from simulator.game import Game, load
    from simulator.model.errors import BadFile, IllegalStep

__all__ = ["BadFile", "Game", "IllegalStep", "load"]
