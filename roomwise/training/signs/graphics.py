"""Draws what signs are made of: lettering, doodles and plates. Ink is a mask of bytes, and a face is RGBA."""

import colorsys
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

import cv2
import matplotlib
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

T = TypeVar("T")
Pixels = NDArray[Any]
Colour = tuple[int, ...]

WHITE, BLACK = (245, 245, 245), (25, 25, 25)
FONT_FOLDER = Path(matplotlib.get_data_path()) / "fonts" / "ttf"  # the same fonts on every computer
SANS = ("DejaVuSans-Bold", "DejaVuSans", "cmss10", "DejaVuSansMono-Bold")
FONTS = (*SANS, *SANS, "DejaVuSerif-Bold", "STIXGeneralBol", "STIXGeneralItalic", "DejaVuSans-BoldOblique")
SIDE = 112  # the height that ink is drawn at

_SYMBOLS = [(0x41, 0x4F), (0x30, 0x39), (0x3B1, 0x3C9), (0x410, 0x41F), (0x10D0, 0x10F0), (0x2720, 0x274B)]


def pick(rng: Generator, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def between(rng: Generator, low: float, high: float) -> float:
    """Evenly spread over the logarithm."""
    return float(low * (high / low) ** rng.random())


def hsv(hue: float, saturation: float, value: float) -> Colour:
    return tuple(round(255 * channel) for channel in colorsys.hsv_to_rgb(hue % 1, saturation, value))


def colour(rng: Generator) -> Colour:
    """Greys as often as hues."""
    return hsv(rng.random(), rng.uniform(0, pick(rng, (0.15, 1, 1))), rng.uniform(0.05, 1) ** 0.7)


def lightness(rgb: Sequence[float] | Pixels) -> float:
    return float(np.dot(rgb[:3], (0.3, 0.59, 0.11)))


def contrasting(rng: Generator, ground: Colour, least: float = 70) -> Colour:
    while True:
        ink = pick(rng, (WHITE, BLACK, colour(rng)))
        if abs(lightness(ink) - lightness(ground)) >= least:
            return ink


def resized(image: Pixels, width: float, height: float) -> Pixels:
    size = max(1, round(width)), max(1, round(height))
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:  # halving is quick, and doesn't alias
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2))
    return cv2.resize(image, size)


def scaled(image: Pixels, height: float, stretch: float = 1) -> Pixels:
    return resized(image, image.shape[1] * height / image.shape[0] * stretch, height)


def trimmed(image: Pixels) -> Pixels:
    """Ink or a face, without its empty margins."""
    x, y, width, height = cv2.boundingRect(image if image.ndim == 2 else image[..., 3].copy())
    return image[y : y + height, x : x + width] if width else image


@lru_cache(2048)
def lettering(text: str, font: str = SANS[0], weight: int = 0) -> Pixels:
    face = _font(font if text.isascii() else SANS[0])
    page = Image.new("L", (int(face.getlength(text)) + 40, 130))
    ImageDraw.Draw(page).text((20, 20), text, 255, face, stroke_width=weight)
    return trimmed(np.asarray(page))


def word(rng: Generator) -> str:
    """Sayable nonsense."""
    letters = "".join(pick(rng, ("bcdfghklmnprstvwy", "aeiou")[place % 2]) for place in range(rng.integers(3, 9)))
    return pick(rng, (letters.upper(), letters.upper(), letters.title(), str(rng.integers(10, 999))))


def symbol(rng: Generator) -> Pixels:
    first, last = pick(rng, _SYMBOLS)
    return lettering(chr(rng.integers(first, last + 1)))


def doodle(rng: Generator) -> Pixels:
    """A pictogram that means nothing."""
    ink = np.zeros((SIDE, SIDE), np.uint8)
    for stroke in range(rng.integers(3, 8)):
        points = rng.integers(1, 8, (4, 2)).astype(np.int32) * SIDE // 8
        shade, pen = 255 * int(stroke < 2 or rng.random() < 0.8), int(rng.integers(4, 14))
        match rng.integers(4):
            case 0:
                cv2.circle(ink, points[0].tolist(), int(rng.integers(8, 34)), shade, pick(rng, (-1, pen)), cv2.LINE_AA)
            case 1:
                cv2.rectangle(ink, points[0].tolist(), points[1].tolist(), shade, pick(rng, (-1, pen, pen)))
            case 2:
                cv2.fillPoly(ink, [points], (shade,), cv2.LINE_AA)
            case _:
                cv2.polylines(ink, [points], False, shade, pen, cv2.LINE_AA)
    return trimmed(np.maximum(ink, ink[:, ::-1]) if rng.random() < 0.3 else ink)


def characters(rng: Generator, count: int) -> Pixels:
    """Square characters of strokes, which pass for Chinese at a glance."""
    ink, pen = np.zeros((64, 68 * count), np.uint8), int(rng.integers(4, 8))
    for left in range(0, ink.shape[1], 68):
        for _ in range(rng.integers(4, 9)):
            at, start, end = int(rng.integers(5) * 13 + 6), int(rng.integers(4, 24)), int(rng.integers(40, 60))
            x0, y0, x1, y1 = pick(rng, [(start, at, end, at), (at, start, at, end)] * 2 + [(32, start, at, end)])
            cv2.line(ink, (left + x0, y0), (left + x1, y1), 255, pen, cv2.LINE_AA)
    return ink


def row(inks: Sequence[Pixels], gap: int = 12) -> Pixels:
    """Side by side, centred."""
    joined = np.zeros((max(len(ink) for ink in inks), sum(ink.shape[1] + gap for ink in inks) - gap), np.uint8)
    left = 0
    for ink in inks:
        top = (len(joined) - len(ink)) // 2
        joined[top : top + len(ink), left : left + ink.shape[1]] = ink
        left += ink.shape[1] + gap
    return joined


def column(inks: Sequence[Pixels], gap: int = 10) -> Pixels:
    return np.ascontiguousarray(row([ink.T for ink in inks], gap).T)


def padded(image: Pixels, across: float, down: float) -> Pixels:
    x, y = round(across), round(down)
    return cv2.copyMakeBorder(image, y, y, x, x, cv2.BORDER_CONSTANT, value=0)


def squared(image: Pixels, margin: float) -> Pixels:
    side = max(image.shape[:2]) * (1 + 2 * margin)
    return padded(image, (side - image.shape[1]) / 2, (side - image.shape[0]) / 2)


def painted(ink: Pixels, paint: Colour, ground: Colour | None = None, opacity: float = 1) -> Pixels:
    """A face. With no ground, the ink stands alone."""
    start = (*ground, 255 * opacity) if ground else (*paint, 0)
    ramp = np.linspace(start, (*paint, 255), 256).astype(np.uint8)
    face: Pixels = ramp.view(np.uint32)[:, 0].take(ink).view(np.uint8).reshape(*ink.shape, 4)
    return face


def rounded(face: Pixels, share: float) -> Pixels:
    """With its corners cut round; at a share of 1, a square becomes a disc."""
    height, width = face.shape[:2]
    radius, mask = int(min(height, width) * share / 2), np.zeros((height, width), np.uint8)
    inner = (radius, radius), (width - 1 - radius, height - 1 - radius)
    cv2.rectangle(mask, *inner, 255, -1)
    cv2.rectangle(mask, *inner, 255, max(1, 2 * radius))
    face[..., 3] &= mask
    return face


def framed(face: Pixels, paint: Colour, width: float) -> Pixels:
    edge = max(1, round(width))
    return cv2.copyMakeBorder(face, edge, edge, edge, edge, cv2.BORDER_CONSTANT, value=(*paint, 255))


def field(rng: Generator, height: int, width: int, grain: int, channels: int = 1) -> Pixels:
    """Smooth noise round 0, with about `grain` bumps across."""
    return cv2.resize(rng.standard_normal((grain, grain, channels), np.float32), (width, height))


@cache
def _font(name: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FOLDER / f"{name}.ttf", 80)
