"""Draws labelled boxes on a picture."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import matplotlib
from PIL import Image, ImageDraw, ImageFont

GREEN, AMBER, RED, GREY = "#17753c", "#9a6700", "#c62828", "#777777"

_CHARACTERS = 40


class Mark(NamedTuple):
    box: tuple[float, float, float, float]
    text: str
    colour: str = GREEN


def over(picture: Image.Image, marks: Iterable[Mark]) -> Image.Image:
    """Each text stands above its box, and higher still if another is in the way."""
    pen = ImageDraw.Draw(picture := picture.copy())
    size = max(11, max(picture.size) // 55)
    line, font, taken = max(1, size // 6), _font(size), list[tuple[float, float, float]]()
    for (x0, y0, x1, y1), text, colour in marks:
        pen.rectangle((x0 - line, y0 - line, x1 + line, y1 + line), outline=colour, width=line)
        if text := text[-_CHARACTERS:]:
            width, height = font.getlength(text) + 2 * line, size * 1.25
            left, top = max(0, min(x0 - line, picture.width - width)), y0 - line - height
            while any(left < end and start < left + width and abs(top - y) < height for start, end, y in taken):
                top -= height
            taken.append((left, left + width, top))
            top = top if top >= 0 else min(y1 + line, picture.height - height)
            pen.rectangle((left, top, left + width, top + height), colour)
            pen.text((left + line, top), text, "white", font)
    return picture


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"), size)
