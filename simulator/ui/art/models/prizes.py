"""What scenarios are fought over."""

from simulator.ui.art.models import materials as m
from simulator.ui.art.models import patterns
from simulator.ui.art.models.parts import around, box, drum, ellipsoid, paired, rod
from simulator.ui.art.models.sites import Builder, Parts, Site


def relic(site: Site) -> Parts:
    """A haloed skull on a stepped altar, among candles. One that is defiled is blackened, and its candles are out."""
    is_defiled = site.status == "defiled"
    metal, bone = (m.IRON.shaded(0.6), m.IRON) if is_defiled else (m.BRASS.shaded(1.15), m.BONE)
    yield from site.slab(0, site.height * 0.2, m.MARBLE.shaded(0.6))
    yield from site.slab(0, site.height * 0.44, m.MARBLE.shaded(0.85), site.least * 0.14)
    candle = (
        drum((0.72, 0), 0.07, 0.44, 0.54, m.BONE),
        ellipsoid((0.72, 0, 0.57), (0.06, 0.06, 0.04), m.SOOT if is_defiled else m.AMBER),
    )
    yield from site.fit(
        [
            drum((0, 0), 0.58, 0.3, 0.56, m.PLUM if is_defiled else m.CRIMSON, taper=0.8),
            drum((0, 0), 0.62, 0.55, 0.6, metal),
            *around(10, rod((0.5, 0, 0.6), (0.95, 0, 0.72), 0.07, metal, taper=0.15)),
            ellipsoid((0, 0, 0.82), (0.42, 0.4, 0.18), bone),
            box((0.05, -0.22, 0.6), (0.38, 0.22, 0.74), bone),
            *paired(ellipsoid((0.32, 0.16, 0.85), (0.11, 0.11, 0.06), m.SOOT)),
            *around(6, *candle, start=30),
        ]
    )


def sabotage_target(site: Site) -> Parts:
    """A glowing core in a cage, on a striped plinth."""
    yield from site.slab(0, site.height * 0.16, m.HAZARD)
    yield from site.slab(0, site.height * 0.3, m.IRON.marked(patterns.slats), site.least * 0.1)
    strut = box((0.62, -0.13, 0.3), (0.9, 0.13, 0.9), m.OCHRE), box((0.2, -0.1, 0.88), (0.9, 0.1, 0.96), m.OCHRE)
    yield from site.fit(
        [
            drum((0, 0), 0.58, 0.3, 0.9, m.PLASMA.marked(patterns.slats)),
            *(drum((0, 0), 0.66, z, z + 0.04, m.STEEL) for z in (0.46, 0.68)),
            *around(4, *strut, start=45),
            drum((0, 0), 0.3, 0.88, 0.97, m.IRON),
            ellipsoid((0, 0, 0.97), (0.16, 0.16, 0.03), m.WARNING),
        ]
    )


MODELS: dict[str, Builder] = {"relic": relic, "sabotage-target": sabotage_target}
