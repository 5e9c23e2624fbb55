import shutil
import subprocess

import pygame
import pytest

from simulator.ui.kit import fonts, text

WHITE = (255, 255, 255)


def pixels(picture):
    return picture.get_size(), pygame.image.tobytes(picture, "RGBA")


@pytest.fixture
def chinese():
    listed = shutil.which("fc-list") and subprocess.run(["fc-list", ":charset=5f71 5b50"], capture_output=True).stdout
    if not listed:
        pytest.skip("fontconfig lists no font with Chinese letters")


@pytest.mark.parametrize("bold", [False, True])
def test_letters_that_our_font_lacks_are_not_all_the_same_box(chinese, bold):
    lines = [text.line(f"Liǎng {letter}", 20, WHITE, bold) for letter in "影子\uffff"]
    paragraphs = [text.paragraph(f"Liǎng {letter}", 20, WHITE, bold, 200) for letter in "影子\uffff"]
    assert len(set(map(pixels, lines))) == len(set(map(pixels, paragraphs))) == 3
    assert lines[0].get_height() == text.line("Liang", 20, WHITE, bold).get_height()


def test_borrowed_letters_wrap_and_are_cut_short(chinese):
    wrapped = text.paragraph("影子" * 12, 20, WHITE, False, 170)  # each is a square of 20 pixels, so 8 to a line
    assert wrapped.get_size() == (160, 3 * text.font(20).line_height)
    assert text.line("影子" * 12, 20, WHITE, False, 170).get_width() <= 170


def test_the_system_is_not_asked_about_names_that_our_font_can_set(monkeypatch):
    monkeypatch.setattr(fonts, "_system_fonts", lambda: pytest.fail("the system's fonts were listed"))
    words = "Żółć Мара <b>& Liǎng → 5″ · ✓ – − × ° … ← ↑ ↓"
    assert fonts.Fallbacks().runs(words) == [(None, words)]


def test_with_no_font_that_has_a_letter_it_is_a_box(monkeypatch, tmp_path):
    (broken := tmp_path / "broken.ttf").write_text("no font")
    monkeypatch.setattr(fonts, "_system_fonts", lambda: [broken, tmp_path / "gone.ttf"])
    assert fonts.Fallbacks().runs("a 影") == [(None, "a 影")]


def test_an_accent_that_is_kept_apart_is_set_on_its_letter():
    assert pixels(text.line("Zoe\u0308", 20, WHITE)) == pixels(text.line("Zoë", 20, WHITE))
