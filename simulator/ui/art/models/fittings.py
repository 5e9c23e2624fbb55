"""Consoles, shrines and other things that a fighter works or stands beside."""

from simulator.ui.art.models import materials as m
from simulator.ui.art.models import patterns
from simulator.ui.art.models.parts import BOX, Part, around, beam, box, drum, ellipsoid, lobe, paired, placed, rod
from simulator.ui.art.models.sites import Builder, Parts, Site


def scrubber(site: Site) -> Parts:
    top, light = site.height, m.WARNING.shaded(0.7) if site.status else m.AIR_LIGHT
    yield from site.slab(0, top * 0.94, m.STEEL.marked(patterns.slats), 0.04)
    yield from site.slab(0, top * 0.2, m.TEAL)
    yield from site.slab(top * 0.7, top * 0.76, light, 0.02)
    yield from site.slab(top * 0.9, top * 0.95, m.SOOT, 0.08)
    yield from site.rim(top * 0.84, top, m.STEEL, 0.06)
    blade = beam((0.05, -0.12, 0.975), (0.68, 0.16, 0.975), 0.2, 0.02, m.IRON if site.status else m.STEEL)
    yield from site.fit([drum((0, 0), 0.88, 0.95, 0.99, light, bore=0.84), *around(7, blade)])
    yield from site.fit([drum((0, 0), 0.18, 0.95, 1, light)])


def _desk(screen: m.Material, case: m.Material) -> list[Part]:
    """Its screen slopes, so that it shows from above and from the front."""
    keys = [
        box((x - 0.12, 0.6, 0.7), (x + 0.12, 0.84, 0.76), key)
        for x, key in ((-0.55, m.AMBER), (0, m.CHROME), (0.55, m.WARNING))
    ]
    return [
        box((-0.95, -0.95, 0.6), (0.95, -0.6, 1), case),
        beam((0, -0.7, 0.9), (0, 0.45, 0.7), 1.9, 0.14, case),
        Part(BOX, (0, -0.11, 0.875), ((0.8, 0, 0), (0, 0.49, -0.085), (0, 0, 0.006)), screen),
        box((-0.7, -0.965, 0.72), (0.7, -0.9, 0.94), screen),
        *keys,
    ]


def _console(site: Site, screen: m.Material, case: m.Material) -> Parts:
    yield from site.slab(0, site.height * 0.72, case.marked(patterns.slats).shaded(0.8), 0.02)
    yield from site.slab(0, site.height * 0.12, m.IRON)
    yield from site.slab(site.height * 0.56, site.height * 0.73, case)
    yield from site.fit(_desk(m.SOOT if site.status else screen, case), square=True)


def control_panel(site: Site) -> Parts:
    top = site.height
    yield from site.slab(0, top * 0.78, m.HAZARD, 0.02)
    yield from site.slab(top * 0.3, top * 0.82, m.STEEL)
    model = [box((-0.8, -0.82, 0.8), (0.8, -0.25, 0.9), m.SOOT if site.status else m.OLD_SCREEN)]
    for x, y in ((-0.55, 0.15), (0, 0.6), (0.55, 0.3)):
        model += [box((x - 0.07, 0, 0.8), (x + 0.07, 0.8, 0.83), m.SOOT), drum((x, y), 0.05, 0.8, 0.92, m.CHROME)]
        model.append(ellipsoid((x, y, 0.93), (0.18, 0.18, 0.07), m.CRIMSON.shaded(1.3)))
    yield from site.fit(model, square=True)


def medicae_station(site: Site) -> Parts:
    top, cross = site.height, m.Material((186, 52, 48), grime=0.0, glow=0.4)
    yield from site.slab(0, top * 0.55, m.ENAMEL.shaded(0.7), 0.03)
    yield from site.slab(0, top * 0.1, m.IRON)
    model = [
        box((-0.95, -0.97, 0.5), (0.95, 0.05, 0.98), m.ENAMEL),
        box((-0.38, -0.58, 0.9), (0.38, -0.34, 1), cross),
        box((-0.12, -0.84, 0.9), (0.12, -0.08, 0.999), cross),
        box((-0.22, -0.985, 0.72), (0.22, 0.065, 0.82), cross),
        box((-0.07, -0.984, 0.62), (0.07, 0.064, 0.92), cross),
        box((-0.9, 0.2, 0.5), (0.9, 0.9, 0.64), m.TEAL),
        ellipsoid((-0.66, 0.55, 0.66), (0.2, 0.28, 0.06), m.ENAMEL),
        drum((0.72, -0.45), 0.14, 0.9, 1, m.STEEL),
    ]
    yield from site.fit(model, square=True)


def vox_relay(site: Site) -> Parts:
    top = site.height
    yield from site.slab(0, top * 0.42, m.OLIVE.marked(patterns.slats), 0.03)
    yield from site.slab(top * 0.4, top * 0.46, m.IRON)
    horn = rod((0.1, 0, 0.62), (0.9, 0, 0.62), 0.03, m.BRASS, taper=3.5)
    dish = drum((0, 0), 0.2, 0.76, 0.9, m.ENAMEL, taper=4.6), drum((0, 0), 0.8, 0.89, 0.903, m.CHROME.shaded(0.8))
    stay = beam((0.76, 0, 0.905), (0, 0, 0.98), 0.07, 0.015, m.CHROME)
    model = [drum((0, 0), 0.55, 0.45, 0.8, m.STEEL, taper=0.5), *around(4, horn, start=45), *dish, *around(3, stay)]
    yield from site.fit([*model, ellipsoid((0, 0, 0.97), (0.15, 0.15, 0.03), m.WARNING)])


def holy_imperialis(site: Site) -> Parts:
    """A winged saint on a plinth, among candles."""
    top = site.height
    yield from site.slab(0, top * 0.08, m.MARBLE.shaded(0.55))
    yield from site.slab(0, top * 0.3, m.MARBLE.shaded(0.7).marked(patterns.ribs), site.least * 0.18)
    feathers = [
        lobe((0.1, -0.2, 0.76), (0.98 - n * 0.08, -0.42 + n * 0.13, 0.98 - n * 0.15), 0.3, 0.16, m.BRASS)
        for n in range(4)
    ]
    wings = placed(paired(*placed(feathers, (0, 0, 0), 90)), (0, 0, 0), -90)
    candle = drum((0.9, 0), 0.05, 0.08, 0.15, m.BONE), ellipsoid((0.9, 0, 0.165), (0.05, 0.05, 0.02), m.AMBER)
    model = [
        drum((0, 0), 0.62, 0.3, 0.78, m.MARBLE.marked(patterns.ribs), taper=0.5),
        ellipsoid((0, 0, 0.77), (0.46, 0.3, 0.07), m.MARBLE),
        ellipsoid((0, 0.04, 0.88), (0.2, 0.2, 0.06), m.MARBLE.shaded(1.2)),
        drum((0, 0), 0.34, 0.985, 1, m.BRASS.shaded(1.3), bore=0.78),
        box((-0.05, 0.55, 0.3), (0.05, 0.62, 0.74), m.CHROME),
        box((-0.22, 0.53, 0.65), (0.22, 0.64, 0.67), m.BRASS),
    ]
    yield from site.fit([*model, *wings, *around(8, *candle, start=22)])


def mechanicus_arcana(site: Site) -> Parts:
    """A skull in a cog, on a red altar."""
    top = site.height
    yield from site.slab(0, top * 0.75, m.CRIMSON.shaded(0.8).marked(patterns.ribs), 0.06)
    yield from site.slab(0, top * 0.12, m.BRASS)
    cog = [
        drum((0, 0), 0.76, 0.75, 0.85, m.BRASS, bore=0.72),
        *around(10, box((0.7, -0.13, 0.75), (0.98, 0.13, 0.84), m.BRASS)),
    ]
    eyes = [ellipsoid((x, 0.08, 0.96), (0.11, 0.11, 0.035), eye) for x, eye in ((-0.16, m.SOOT), (0.16, m.WARNING))]
    skull = ellipsoid((0, -0.04, 0.85), (0.4, 0.38, 0.15), m.BONE), box((-0.2, 0.2, 0.75), (0.2, 0.46, 0.9), m.BONE)
    yield from site.fit([*cog, *skull, *eyes])


def force_barrier(site: Site) -> Parts:
    """Two pylons, and beams between them that hide nothing."""
    top, light = site.height or 1.4, m.IRON if site.status else m.PLASMA
    end = max(site.long - 0.1, 0.05)
    for x in (-end, end):
        yield drum((x, 0), 0.26, 0, 0.12, m.HAZARD)
        yield drum((x, 0), 0.13, 0, top - 0.1, m.STEEL, taper=0.7)
        yield ellipsoid((x, 0, top - 0.13), 0.13, light)
    yield box((-end, -0.1, 0), (end, 0.1, 0.03), m.IRON)
    for share in () if site.status else (0.25, 0.55, 0.85):
        yield rod((-end, 0, top * share), (end, 0, top * share), 0.035, light)


MODELS: dict[str, Builder] = {
    "scrubber": scrubber,
    "console": lambda site: _console(site, m.SCREEN, m.STEEL.shaded(1.2)),
    "ancient-terminal": lambda site: _console(site, m.OLD_SCREEN, m.BRASS.shaded(0.75)),
    "control-panel": control_panel,
    "medicae-station": medicae_station,
    "vox-relay": vox_relay,
    "holy-imperialis": holy_imperialis,
    "mechanicus-arcana": mechanicus_arcana,
    "force-barrier": force_barrier,
}
