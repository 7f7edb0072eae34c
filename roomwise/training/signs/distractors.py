"""Faces that a detector could take for the signs it is after: other signs, pictures, notices and lamps."""

import cv2
import numpy as np
from numpy.random import Generator, default_rng

from roomwise.training.signs import graphics as g
from roomwise.training.signs.graphics import Pixels, pick

FAMILY = 8


def invented(number: int) -> Pixels:
    """A sign of an imaginary design. FAMILY numbers in a row share a style, and differ in content or only in colour."""
    style, own = default_rng([0, number // FAMILY]), default_rng([1, number])
    varies = pick(style, ("content", "content", "content", "content", "colour", "both", "detail"))
    hues = own if varies in ("colour", "both") else style
    content = default_rng([2, number // FAMILY]) if varies in ("colour", "detail") else own
    layout, font = style.integers(6), pick(style, g.FONTS)
    mark = g.squared(g.doodle(content) if content.random() < 0.7 else g.symbol(content), 0)
    mark, text = g.scaled(mark, g.SIDE), g.lettering(g.word(content), font)
    if varies == "detail":
        cv2.circle(mark, own.integers(10, g.SIDE - 10, 2).tolist(), 14, pick(own, (0, 255, 255)), -1)
    if layout < 3:
        ink = mark
    elif layout == 3:
        ink = g.column([mark, g.resized(text, g.SIDE * 1.1, 26)])
    elif layout == 4:
        ink = g.row([mark, g.resized(text, min(text.shape[1], 220), 50)])
    else:
        ink = g.padded(g.resized(text, min(text.shape[1], 260), 60), 0, style.uniform(0, 70))
    margin, corner, frame, plate = style.uniform(6, 30), pick(style, (0, 0, 0.2, 0.4, 1)), *style.random(2)
    ground = g.colour(hues)
    paint = g.contrasting(hues, ground)
    if style.random() < 0.15:
        paint = tuple(round(0.3 * a + 0.7 * b) for a, b in zip(paint, ground, strict=True))
    if plate < 0.08:
        return g.painted(ink, paint)
    face = g.painted(g.padded(ink, margin + 14 * corner, margin + 14 * corner), paint, ground)
    return g.rounded(g.framed(face, paint, 5) if frame < 0.2 else face, corner)


def picture(rng: Generator, photo: Pixels | None = None) -> Pixels:
    """A framed picture or a screen: a part of `photo`, or an abstract."""
    height, width = rng.integers(50, 130, 2).tolist()
    if photo is None:
        art = (g.field(rng, height, width, int(rng.integers(2, 9)), 3) * 45 + g.colour(rng)).clip(0, 255)
    else:
        top, left = (rng.random(2) * photo.shape[:2] * 0.6).astype(int)
        art = g.resized(photo[top:, left:][: rng.integers(60, 300), : rng.integers(60, 300)], width, height)
    face = cv2.cvtColor(art.astype(np.uint8), cv2.COLOR_RGB2RGBA)
    if rng.random() < 0.4:
        face = g.framed(face, g.WHITE, rng.uniform(5, 25))
    return g.framed(face, pick(rng, (g.BLACK, g.colour(rng))), rng.uniform(1, 7))


def notice(rng: Generator) -> Pixels:
    """Lines of small print, or the slats of a vent."""
    ink, pitch, gaps = np.zeros((rng.integers(50, 130), 90), np.uint8), int(rng.integers(5, 12)), rng.random() < 0.7
    for top in range(0, len(ink), pitch):
        ink[top : top + pitch // 2] = 255 * (rng.random(30).repeat(3) > 0.25 * gaps)
    ground = pick(rng, (g.WHITE, g.colour(rng)))
    return g.painted(g.padded(ink, 8, 8), g.contrasting(rng, ground, 40), ground)


def blank(rng: Generator) -> Pixels:
    """A switch plate, a cushion, a lamp: any plain shape."""
    paint = pick(rng, (g.WHITE, g.colour(rng), g.colour(rng)))
    face = g.painted(np.zeros(rng.integers(25, 90, 2), np.uint8), paint, paint)
    return g.rounded(g.framed(face, g.colour(rng), 3) if rng.random() < 0.3 else face, pick(rng, (0, 0.3, 1)))


def plant(rng: Generator) -> Pixels:
    face = np.zeros((120, 90, 4), np.uint8)
    for _ in range(rng.integers(10, 40)):
        leaf = g.hsv(rng.uniform(0.2, 0.42), rng.uniform(0.4, 0.9), rng.uniform(0.2, 0.8))
        centre, axes = rng.integers(18, 72, 2).tolist(), rng.integers((8, 2), (20, 7)).tolist()
        cv2.ellipse(face, centre, axes, rng.uniform(0, 180), 0, 360, (*leaf, 255), -1)
    face[82:, 30:60] = (*g.colour(rng), 255)
    return face


def clutter(rng: Generator, photo: Pixels | None = None) -> Pixels:
    """Anything but a sign."""
    return picture(rng, photo) if rng.random() < 0.4 else pick(rng, (notice, blank, blank, plant))(rng)
