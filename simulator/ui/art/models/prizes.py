"""What scenarios are fought over."""

from simulator.ui.art.models import materials as m
from simulator.ui.art.models.parts import around, box, drum, ellipsoid, rod
from simulator.ui.art.models.sites import Builder, Parts, Site


def relic(site: Site) -> Parts:
    """A spiked brass idol on a plinth. One that is defiled is blackened."""
    top, wide, metal = site.height, site.least, m.IRON.shaded(0.6) if site.status == "defiled" else m.BRASS
    yield from site.slab(0, top * 0.3, m.CONCRETE)
    yield drum((0, 0), wide * 0.7, top * 0.3, top * 0.62, metal.shaded(0.7))
    yield from around(8, rod((wide * 0.3, 0, top * 0.7), (wide * 0.95, 0, top * 0.8), wide * 0.14, metal, taper=0.2))
    yield ellipsoid((0, 0, top * 0.78), (wide * 0.55, wide * 0.55, top * 0.22), metal.shaded(1.2))


def sabotage_target(site: Site) -> Parts:
    """A power core in an armoured cradle."""
    top, wide = site.height, site.least
    yield from site.slab(0, top * 0.85, m.IRON, 0.05)
    yield from site.slab(0, top * 0.2, m.HAZARD)
    yield from site.rim(top * 0.8, top * 0.95, m.HAZARD, wide * 0.2)
    yield ellipsoid((0, 0, top * 0.85), (wide * 0.5, wide * 0.5, top * 0.14), m.TEAL.shaded(1.9))
    yield from around(4, box((wide * 0.4, -wide * 0.1, top * 0.8), (wide * 0.9, wide * 0.1, top), m.STEEL), start=45)


MODELS: dict[str, Builder] = {"relic": relic, "sabotage-target": sabotage_target}
