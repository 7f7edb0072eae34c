"""The signs that the shipped detector learns from: public pictograms on any plate, and exit signs of every make."""

import csv
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from roomwise.training.signs import graphics as g
from roomwise.training.signs.graphics import Colour, Pixels, pick
from roomwise.training.signs.scenes import OTHER, Sign

EXIT = "exit"

_WORDS = ("EXIT",) * 12 + ("Exit", "SORTIE", "SALIDA", "SAÍDA", "SAIDA", "AUSGANG", "USCITA")
_CAPTIONS = ("EXIT", "EXIT", "EXIT", "Exit", "Fire exit", "EMERGENCY EXIT", "SAÍDA", "SALIDA", "SORTIE", "Notausgang")
_ONE_WAY = ("arrow_left", "arrow_right", "parking", "information")  # a mirror would change these
_RED, _BLUE = (205, 30, 35), (20, 75, 165)


class Stock:
    def __init__(self, folder: Path) -> None:
        self._inks: dict[str, list[Pixels]] = defaultdict(list)
        self._safety: dict[str, list[Pixels]] = defaultdict(list)  # ISO 7010's, in their own colours
        self._runners: list[Pixels] = []
        with (folder / "meanings.csv").open(encoding="utf-8") as table:
            for entry in csv.DictReader(table):
                face, meaning = (
                    g.scaled(np.asarray(Image.open(folder / entry["file"]).convert("RGBA")), 160),
                    entry["meaning"],
                )
                ink = face[..., 3].copy()
                if entry["family"] == "iso7010":
                    self._safety[meaning].append(face)
                    light = cv2.convertScaleAbs(cv2.subtract(face[..., 2].copy(), np.full_like(ink, 100)), alpha=2)
                    ink = ink & (255 - light if meaning == "no_smoking" else light)
                if meaning == EXIT and entry["family"] in ("iso7010", "mdi"):
                    self._runners += [g.trimmed(ink), *([_runner(ink)] if entry["family"] == "iso7010" else [])]
                self._inks[meaning].append(g.trimmed(ink))
        self.labels = sorted(self._inks)

    def sign(self, rng: Generator) -> Sign:
        if (kind := rng.random()) < 0.28:
            return self.exit(rng)
        return self.lookalike(rng) if kind < 0.36 else self.pictogram(rng, pick(rng, self.labels))

    def lookalike(self, rng: Generator) -> Sign:
        """Any word in an exit sign's colours, which mustn't pass for one; or the word for exit in any colours."""
        ground = g.colour(rng)
        if rng.random() < 0.4:
            ink, label, paints = self._exit_word(rng), EXIT, (g.contrasting(rng, ground), ground)
        else:
            ink, label = g.resized(_any_word(rng), rng.uniform(140, 300), 80), OTHER
            paints = (g.hsv(pick(rng, (0, 0, 0.37)), 0.85, rng.uniform(0.6, 1)), pick(rng, (g.WHITE, g.BLACK)))
        paints = pick(rng, (paints, (paints[1], paints[0])))
        face = g.painted(g.padded(ink, rng.uniform(6, 40), rng.uniform(6, 40)), *paints)
        return Sign(face, label)

    def pictogram(self, rng: Generator, label: str) -> Sign:
        # An arrow is named for where it points in the picture, so it can't be shown on its side.
        tilt = 25 if label.startswith("arrow") else pick(rng, (20, 20, 20, 110))
        if label in self._safety and rng.random() < 0.2:
            face = pick(rng, self._safety[label])
            return Sign(g.framed(face, g.WHITE, 8) if face[0, 0, 3] and rng.random() < 0.5 else face, label, tilt)
        ink = _redrawn(rng, pick(rng, self._inks[label]), mirror=label not in _ONE_WAY)
        if label == "arrow_up" and rng.random() < 0.25:
            ink, label = cv2.flip(ink, 0), OTHER
        ground = pick(rng, (g.WHITE, g.BLACK, _BLUE, g.colour(rng), g.colour(rng), g.colour(rng)))
        paint, layout = g.contrasting(rng, ground), rng.random()
        if layout < 0.25:
            return _on_board(rng, ink, label, paint, ground, tilt)
        ink = g.squared(ink, 0) if rng.random() < 0.75 else ink
        if layout < 0.45:
            lines = [
                g.resized(_any_word(rng), rng.uniform(80, 150), rng.uniform(12, 24)) for _ in range(rng.integers(1, 3))
            ]
            ink = g.column([ink, *lines][:: pick(rng, (1, 1, 1, -1))])
        corner = pick(rng, (0, 0, 0, 0.15, 0.3, 1))
        margin = rng.uniform(5, 28) + 16 * corner
        face = g.painted(g.padded(ink, margin, margin), paint, ground)
        if label == "no_smoking" and layout >= 0.45 and rng.random() < 0.6:
            _prohibit(face, len(face) // 2 - int(margin * 0.8))
        if rng.random() < 0.3:
            face = g.framed(g.framed(face, paint, rng.uniform(2, 6)), ground, rng.uniform(1, 6))
        return Sign(g.rounded(face, corner), label, tilt, rng.uniform(0, 0.4) * (rng.random() < 0.1))

    def exit(self, rng: Generator) -> Sign:
        worded = rng.random() < 0.55
        ink = self._exit_word(rng) if worded else self._exit_figure(rng)
        green = g.hsv(rng.uniform(0.3, 0.46), rng.uniform(0.6, 1), rng.uniform(0.6, 1))
        lit = g.hsv(rng.uniform(-0.02, 0.04), rng.uniform(0.7, 1), rng.uniform(0.7, 1))
        lit = lit if rng.random() < (0.35 if worded else 0.04) else green
        pale, dim = g.hsv(rng.uniform(0.05, 0.4), rng.uniform(0, 0.3), rng.uniform(0.65, 1)), rng.uniform(0, 0.3)
        washed, tinted = (
            _mixed(lit, (255, 255, 255), rng.uniform(0.1, 0.6)),
            _mixed(lit, (0, 0, 0), rng.uniform(0.1, 0.5)),
        )
        glass = (pick(rng, (lit, washed)), _mixed(lit, pale, rng.random() ** 2), rng.uniform(0.05, 0.6))
        makes = [(lit, _mixed((10, 10, 10), lit, dim), 1)] * 2 + [
            (tinted, pale, 1),
            (pale, tinted, 1),
            (washed, tinted, 1),
        ]
        paint, ground, opacity = pick(rng, makes + ([glass] * 3 if worded else [(g.WHITE, tinted, 1)]))
        if opacity < 1 and rng.random() < 0.35:  # glass shows its back too
            ink = pick(rng, (ink[:, ::-1], np.maximum(ink, ink[:, ::-1] // 2)))
        face = g.painted(g.padded(ink, rng.uniform(6, 30), rng.uniform(6, 30)), paint, ground, opacity)
        if rng.random() < 0.5:
            face = g.framed(face, pick(rng, (washed, paint)), rng.uniform(1, 5))
        if opacity == 1 and rng.random() < 0.45:
            face = g.framed(face, g.hsv(0.1, rng.uniform(0, 0.2), rng.uniform(0.1, 0.9)), rng.uniform(3, 16))
        glow = rng.uniform(0.05, 0.9 if g.lightness(ground) * opacity < 130 else 0.2) * (rng.random() < 0.65)
        return Sign(g.rounded(face, pick(rng, (0, 0, 0.15))), EXIT, pick(rng, (20, 100, 180)), glow)

    def _exit_word(self, rng: Generator) -> Pixels:
        text = pick(rng, _WORDS)
        letters = g.lettering(text, pick(rng, (*g.SANS, *g.SANS, *g.FONTS)), int(rng.integers(3)))
        ink = g.resized(letters, len(text) * rng.uniform(32, 62), 90)
        if rng.random() < 0.12:
            ink = cv2.morphologyEx(g.padded(ink, 3, 3), cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
        if rng.random() < 0.1:
            ink = g.column([ink, g.resized(_any_word(rng), ink.shape[1], 30)][:: pick(rng, (1, -1))])
        chevron = g.resized(g.lettering(">"), 24, 44) if rng.random() < 0.7 else g.scaled(self._arrow(rng), 55)
        return g.row([chevron[:, ::-1]] * (rng.random() < 0.3) + [ink] + [chevron] * (rng.random() < 0.3), 6)

    def _exit_figure(self, rng: Generator) -> Pixels:
        parts = [_redrawn(rng, pick(rng, self._runners), mirror=True)]
        caption = g.lettering(pick(rng, _CAPTIONS), pick(rng, g.FONTS))
        if (script := rng.random()) < 0.45:
            chinese = g.scaled(g.characters(rng, pick(rng, (2, 4, 4, 4))), rng.uniform(45, 70), rng.uniform(0.65, 1))
            parts.append(g.column([chinese, g.resized(caption, chinese.shape[1] * rng.uniform(0.5, 1), 28)]))
        elif script < 0.75:
            parts.append(g.resized(caption, rng.uniform(120, 220), rng.uniform(40, 75)))
        elif script < 0.82:
            parts.append(np.full((g.SIDE, 55), 255, np.uint8))  # a door
        for _ in range(pick(rng, (0, 1, 1, 1, 2))):
            parts.insert(pick(rng, (0, len(parts))), g.scaled(self._arrow(rng), rng.uniform(45, 90)))
        if rng.random() < 0.1:
            return g.column(parts[:2])
        return g.row(parts[:: pick(rng, (1, -1))], int(rng.integers(8, 24)))

    def _arrow(self, rng: Generator) -> Pixels:
        return np.ascontiguousarray(np.rot90(pick(rng, self._inks["arrow_right"]), pick(rng, (0, 0, 2, 2, 1, 3))))


def _runner(doorway: Pixels) -> Pixels:
    """The figure alone, which ISO's drawing cuts out of a lit doorway."""
    inner = g.trimmed(doorway)
    columns = np.flatnonzero(inner[2] > 127)
    return g.trimmed(~inner[3:-3, columns[0] + 2 : columns[-1] - 1])


def _redrawn(rng: Generator, ink: Pixels, mirror: bool) -> Pixels:
    """As another hand might have drawn it."""
    ink = g.padded(g.scaled(ink, g.SIDE * len(ink) / max(ink.shape), g.between(rng, 0.82, 1.2)), 8, 8)
    height, width = ink.shape
    grid = np.dstack(np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)))
    grid += g.field(rng, height, width, 4, 2) * rng.uniform(0, 3)
    ink = cv2.remap(ink, grid[..., 0], grid[..., 1], cv2.INTER_LINEAR)
    change = pick(rng, (None,) * 6 + (cv2.MORPH_DILATE, cv2.MORPH_DILATE, cv2.MORPH_ERODE, cv2.MORPH_GRADIENT))
    if change is not None:
        ink = cv2.morphologyEx(ink, change, np.ones((3, 3) if change == cv2.MORPH_ERODE else (4, 4), np.uint8))
    return g.trimmed(cv2.flip(ink, 1) if mirror and rng.random() < 0.35 else ink)


def _on_board(rng: Generator, ink: Pixels, label: str, paint: Colour, ground: Colour, tilt: float) -> Sign:
    """On a door, or beside words on a direction board: the box then holds only the pictogram."""
    ink, across, down = g.padded(ink, 6, 6), rng.uniform(50, 100), rng.uniform(10, 110)
    words = [g.resized(_any_word(rng), rng.uniform(120, 260), rng.uniform(30, 60))] * (down < 60)
    first = rng.random() < 0.7
    board = g.padded(g.row([ink, *words] if first else [*words, ink], 20), across, down)
    left = across if first else board.shape[1] - across - ink.shape[1]
    x0, y0, x1, y1 = np.divide((left, down, left + ink.shape[1], down + len(ink)), board.shape[::-1] * 2).tolist()
    return Sign(g.painted(board, paint, ground), label, tilt, part=(x0, y0, x1, y1))


def _prohibit(face: Pixels, radius: int) -> None:
    x, y, reach = face.shape[1] // 2, len(face) // 2, int(radius * 0.7)
    cv2.circle(face, (x, y), radius, (*_RED, 255), 12)
    cv2.line(face, (x - reach, y - reach), (x + reach, y + reach), (*_RED, 255), 10)


def _any_word(rng: Generator) -> Pixels:
    return g.lettering(g.word(np.random.default_rng(rng.integers(500))))  # few enough to stay cached


def _mixed(first: Colour, second: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
