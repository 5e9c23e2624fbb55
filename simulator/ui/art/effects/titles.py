"""The title that opens a tour."""

from simulator.ui.art.effects.light import ease
from simulator.ui.kit import text
from simulator.ui.kit.canvas import Canvas
from simulator.ui.kit.icons import icon
from simulator.ui.kit.spares import borrowed

FADE = 0.2  # the share of its time in which it goes


def draw_title(canvas: Canvas, share: float, title: str) -> None:
    """Over the dimmed board, from which it fades."""
    theme, area = canvas.theme, canvas.labels.area
    unit = min(canvas.unit, area.w / 1100)
    lines = [
        icon("selene", round(96 * unit), theme.accent),
        text.balanced(title or "Selene", round(76 * unit), theme.text, round(area.w * 0.85)),
        text.line("Necromunda, played by the rules in Selene", round(26 * unit), theme.dim, True),
    ]
    veil = borrowed(area.size, canvas.surface, briefly=True)
    veil.fill(theme.space)
    opacity = ease((1 - share) / FADE)
    veil.set_alpha(round(190 * opacity))
    canvas.surface.blit(veil, area)
    y = area.centery - sum(line.height + 10 * unit for line in lines) / 2
    for line in lines:
        faded = line.copy()
        faded.set_alpha(round(255 * opacity))
        canvas.surface.blit(faded, faded.get_rect(midtop=(area.centerx, round(y))))
        y += line.height + 10 * unit
    canvas.labels.clear()
