"""Reads a design's artwork: one SVG or picture for each meaning, named after it."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import tostring

import cv2
import numpy as np
import resvg_py
from PIL import Image

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers import opening
from roomwise.readers.file import File
from roomwise.readers.pictures import open_picture
from roomwise.training.signs import graphics as g
from roomwise.training.signs.graphics import Pixels

_SIDE = 256
_LEAST = 12
_MARGIN = 0.14  # of a plain plate, round bare ink


@dataclass(frozen=True)
class Design:
    """`artwork` is each meaning's RGBA drawing, in the designer's own colours."""

    artwork: dict[str, Pixels]

    @property
    def labels(self) -> list[str]:
        return sorted(self.artwork)

    def face(self, label: str) -> Pixels:
        """The sign as it would hang: bare ink gets a white plate, or a black one if the ink is white itself."""
        drawing = self.artwork[label]
        if not is_bare(drawing):
            return drawing
        return mounted(drawing, g.BLACK if g.lightness(drawing[drawing[..., 3] > 0].mean(0)) > 235 else (255, 255, 255))


def read_design(files: Sequence[File]) -> Design:
    if not files:
        raise BadInput("There is no artwork. Give an SVG or PNG for each meaning, named after it, such as exit.svg.")
    if len(files) > limits.SIGN_MEANINGS:
        raise TooLarge(f"A design can have {limits.SIGN_MEANINGS} meanings at most; this one has {len(files)} files.")
    drawn: dict[str, File] = {}
    artwork = {}
    for given in sorted(files, key=lambda file: file.suffix != ".svg"):
        with opening(given.data, given.name) as file:
            if not (label := meaning(file.stem)):
                raise BadInput("name the file after its meaning, such as exit.svg")
            if (first := drawn.setdefault(label, file)) is file:
                artwork[label] = _drawing(file)
            elif not first.suffix == ".svg" != file.suffix:  # an SVG often comes with its own export
                raise BadInput(f"{first.name} already means '{label}'; give one file for each meaning")
    return Design(artwork)


def meaning(name: str) -> str:
    """One spelling for "First aid", "first-aid" and "first_aid"."""
    return re.sub(r"[\W_]+", "_", name.casefold()).strip("_")[: limits.LABEL_CHARS]


def is_bare(drawing: Pixels) -> bool:
    """Ink with no plate of its own: it has gaps, or is of a single colour on nothing."""
    solid = drawing[..., 3] > drawing[..., 3].max() // 2
    outline = cv2.contourArea(cv2.convexHull(cv2.findNonZero(solid.astype(np.uint8))))
    return bool(solid.sum() < 0.9 * outline or (solid.mean() < 0.95 and drawing[solid, :3].std(0).max() < 1))


def mounted(drawing: Pixels, ground: g.Colour, margin: float = _MARGIN) -> Pixels:
    space = margin * max(drawing.shape)
    wide = drawing.shape[1] > 1.8 * len(drawing)
    ink = Image.fromarray(g.padded(drawing, space / 2, space / 2) if wide else g.squared(drawing, margin))
    return np.asarray(Image.alpha_composite(Image.new("RGBA", ink.size, ground), ink))


def _drawing(file: File) -> Pixels:
    if not file.is_picture and not file.begins("<"):
        raise BadInput("not artwork that can be read; give an SVG or a PNG")
    picture = open_picture(file, 4 * _SIDE, transparent=True) if file.is_picture else _rendered(file)
    drawing = g.trimmed(np.asarray(picture.convert("RGBA")))
    if drawing.min() == 255 or not drawing[..., 3].any():
        raise BadInput("nothing is drawn in it")
    if max(drawing.shape[:2]) < _LEAST:
        raise BadInput(f"the sign is under {_LEAST} pixels across; give a larger picture, or an SVG")
    if max(drawing.shape[:2]) > limits.SIGN_PROPORTION * min(drawing.shape[:2]):
        raise BadInput(f"the sign is more than {limits.SIGN_PROPORTION} times as long as it is broad")
    scale = _SIDE / max(drawing.shape[:2])
    return np.asarray(Image.fromarray(drawing).resize((round(drawing.shape[1] * scale), round(len(drawing) * scale))))


def _rendered(file: File) -> Image.Image:
    if file.xml.tag.rpartition("}")[2] != "svg":
        raise BadInput("not artwork that can be read; give an SVG or a PNG")
    for element in file.xml.iter():
        links = [link for name, link in element.items() if name.endswith("href")]
        # resvg would open any path on this computer; it opens none from inside an embedded SVG.
        if element.tag.endswith(("image", "feImage")) and not all(
            re.match(r"data:[\w/+;=.-]*,", link) for link in links
        ):
            raise BadInput("it links to a picture outside itself; embed that, or give a PNG")
    try:
        png = resvg_py.svg_to_bytes(
            tostring(file.xml, encoding="unicode"),
            width=2 * _SIDE,
            height=2 * _SIDE,
            dpi=96,
            font_dirs=[str(g.FONT_FOLDER)],
            font_family="DejaVu Sans",
            sans_serif_family="DejaVu Sans",
            serif_family="DejaVu Serif",
            monospace_family="DejaVu Sans Mono",
        )
    except (ValueError, RecursionError):
        raise BadInput("the SVG can't be drawn; save it again, or give a PNG") from None
    return Image.open(io.BytesIO(png))
