"""Floors, and the ways onto and through things."""

from simulator.model.layout import HEADROOM
from simulator.ui.art.models import materials as m
from simulator.ui.art.models import patterns
from simulator.ui.art.models.parts import beam, box, drum, placed, rod
from simulator.ui.art.models.sites import Builder, Parts, Site, steps

LEG = 0.09  # half its width. The rules see through a platform's legs, so they are too thin to look like cover.
WORK_LAMP = m.lamp((214, 180, 124), 3.2)
HANDRAIL = m.OCHRE.shaded(1.1)


def _floor(site: Site, deck: m.Material) -> Parts:
    """The higher it is, the lighter it is. One that is too low to walk under is a block."""
    top, level = site.height, site.height + site.drop
    deck = deck.shaded(min(0.82 + level * 0.06, 1.45))
    yield from site.slab(top - 0.05, top + 0.004, deck, 0.01)
    yield from site.rim(top - 0.04, top + 0.02, deck.marked(None).shaded(1.45), 0.09)
    if level < HEADROOM:
        yield from site.slab(-site.drop, top - 0.045, m.RUST, 0.02)
        return
    yield from site.rim(top - 0.42, top - 0.04, m.RUST.marked(patterns.ribs).shaded(1.25), 0.1, 0.02)
    for place, (x, y) in enumerate(site.edge_points(7, 0.25)[:40]):
        if place % 2 == site.variant % 2:
            yield box((x - 0.14, y - 0.14, top - 0.95), (x + 0.14, y + 0.14, top - 0.8), WORK_LAMP)
        yield box((x - LEG, y - LEG, -site.drop), (x + LEG, y + LEG, top - 0.05), m.STEEL.shaded(1.15))
        yield box((x - 0.2, y - 0.2, -site.drop), (x + 0.2, y + 0.2, 0.1 - site.drop), m.IRON)
        yield box((x - 0.11, y - 0.11, 0.1 - site.drop), (x + 0.11, y + 0.11, 0.7 - site.drop), m.HAZARD)
        yield drum((x, y), LEG, top - 0.9, top - 0.06, m.STEEL.shaded(0.7), taper=2.6)


def ladder(site: Site) -> Parts:
    """It leans along x, towards the floor that it serves, so that its rungs show from above."""
    x, y, top = site.long * 0.85, min(site.wide, 0.5) * 0.72, site.height + 0.4
    for side in (-y, y):
        yield beam((-x, side, 0), (x, side, top), 0.12, 0.08, HANDRAIL)
    for share in steps(0.8, 1.6 / min(max(top / 1.0, 3), 14)):
        z = top * (share + 1) / 2
        yield rod((x * share, -y, z), (x * share, y, z), 0.045, m.ENAMEL)


def railing(site: Site) -> Parts:
    """It gives cover, so it is filled in with mesh."""
    top, end = site.height, site.long - 0.05
    yield from site.slab(0, top * 0.85, m.GRATING.shaded(0.75), 0.03)
    yield from site.slab(top - 0.08, top - 0.01, HANDRAIL, -0.02)
    for x in steps(end, 1.2):
        yield drum((x, 0), 0.11, 0, top, HANDRAIL.shaded(1.15))


def duct(site: Site) -> Parts:
    """A crawlway, with a grille at each end that is red once it is shut."""
    end, mouth = site.long, m.GRILLE._replace(colour=m.WARNING.colour) if site.status else m.GRILLE.shaded(1.5)
    yield box((-end, -0.4, 0), (end, 0.4, 0.14), m.STEEL.marked(patterns.ribs).shaded(0.85))
    for x in steps(end, 1.5):
        yield box((x - 0.06, -0.46, 0), (x + 0.06, 0.46, 0.17), m.IRON)
    for x in (-end - 0.25, end + 0.25):  # clear of the walls
        yield box((x - 0.24, -0.46, 0), (x + 0.24, 0.46, 0.18), m.STEEL)
        yield box((x - 0.18, -0.38, 0), (x + 0.18, 0.38, 0.19), mouth)


def ductway(site: Site) -> Parts:
    """A round crawlway between two hatches, which are red once it is shut."""
    end, hatch = site.long, m.WARNING if site.status else m.GRILLE.shaded(1.5)
    yield from placed([rod((-end, 0, 0), (end, 0, 0), 0.42, m.COPPER.marked(patterns.ribs))], (0, 0, 0), 0, (1, 1, 0.4))
    for x in (-end - 0.25, end + 0.25):  # clear of the walls
        yield drum((x, 0), 0.3, 0, 0.18, m.HAZARD)
        yield drum((x, 0), 0.22, 0, 0.2, hatch)


def bay(site: Site) -> Parts:
    """Stripes along the hull, and a clamp at each end."""
    end = site.long
    if not site.status:
        yield box((-end, -0.3, 0), (end, 0.3, 0.06), m.HAZARD)
    for x in (-end, end):
        yield box((x - 0.22, -0.42, 0), (x + 0.22, 0.42, 0.15), m.STEEL)
        yield drum((x, 0), 0.14, 0, 0.19, m.AMBER)


MODELS: dict[str, Builder] = {
    "platform": lambda site: _floor(site, m.DECKING),
    "walkway": lambda site: _floor(site, m.GRATING),
    "ladder": ladder,
    "railing": railing,
    "duct": duct,
    "ductway": ductway,
    "bay": bay,
}
