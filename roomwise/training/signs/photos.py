"""Reads a user's photos, with the boxes of any signs in them: a CSV for all, or a YOLO text file for each."""

from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath

import numpy as np

from roomwise import limits, progress
from roomwise.errors import BadInput, TooLarge
from roomwise.models.vision.signs.boxes import Floats, bounds
from roomwise.models.vision.signs.detector import LONGEST
from roomwise.readers import figures, opening, tables
from roomwise.readers.file import File
from roomwise.readers.pictures import open_picture
from roomwise.training.signs.design import meaning
from roomwise.training.signs.scenes import Scene

_COLUMNS = ("image", "label", "x0", "y0", "x1", "y1")
_CLASSES = "classes.txt"

Sizes = dict[str, tuple[int, int]]
Mark = tuple[str, str, Floats]  # a photo's stem, a label, and two corners in shares of the photo


def read_photos(files: Sequence[File], labels: Sequence[str]) -> list[Scene]:
    """A photo with no boxes is a background, and should show none of the signs.

    YOLO's numbers count the lines of classes.txt, or else `labels`.
    """
    notes = [file for file in files if file.suffix in (".csv", ".txt")]
    if len(files) - len(notes) > limits.SIGN_PHOTOS:
        raise TooLarge(f"Give {limits.SIGN_PHOTOS:,} photos at most.")
    scenes: dict[str, Scene] = {}
    sizes: Sizes = {}
    for given in progress.track([file for file in files if file not in notes], "Opening the photos"):
        with opening(given.data, given.name) as file:
            if file.stem in scenes:
                raise BadInput("another photo has this name; rename one")
            photo = open_picture(file, LONGEST)
            scenes[file.stem], sizes[file.stem] = Scene(np.asarray(photo)), photo.info["size"]
    classes = next((file.text.strip().splitlines() for file in notes if _is_classes(file)), labels)
    for given in notes:
        if _is_classes(given) or not given.data.strip():  # YOLO's file is empty for a photo with no signs
            continue
        with opening(given.data, given.name) as file:
            for stem, name, corners in _table(file, sizes) if file.suffix == ".csv" else _yolo(file, sizes, classes):
                if meaning(name) not in labels:
                    raise BadInput(f"the design has no '{name[:40]}'; it has {', '.join(labels)}")
                if not (np.isfinite(corners).all() and (np.diff(corners.clip(0, 1), axis=0) > 0).all()):
                    raise BadInput(f"a box for '{name[:40]}' is empty, or outside the photo {stem}")
                scenes[stem].boxes.append(bounds(corners.clip(0, 1) * scenes[stem].pixels.shape[1::-1]))
                scenes[stem].labels.append(meaning(name))
    return list(scenes.values())


def _is_classes(file: File) -> bool:
    return PureWindowsPath(file.name).name.lower() == _CLASSES


def _table(file: File, sizes: Sizes) -> Iterator[Mark]:
    for table in tables.read(file):
        header = [meaning(heading.partition("(")[0]) for heading in table.header]
        if not set(_COLUMNS) <= set(header):
            raise BadInput(f"it needs the columns {', '.join(_COLUMNS)}")
        images, names, *edges = (table.column(header.index(name)) for name in _COLUMNS)
        mark = figures.decimal_mark(cell for column in edges for cell in column)
        for (line, _), image, name, *cells in zip(table.whole(), images, names, *edges, strict=True):
            if not mark and (unclear := next(filter(figures.is_ambiguous, cells), None)):
                raise BadInput(f"line {line}: {unclear} can be read in two ways; give whole pixels, with no marks")
            if len(corners := [n for cell in cells if (n := figures.number(cell, mark)) is not None]) < 4:
                raise BadInput(f"line {line} needs four numbers, in pixels")
            stem = _among(PureWindowsPath(image).stem, sizes)
            yield stem, name, np.reshape(corners, (2, 2)) / sizes[stem]


def _yolo(file: File, sizes: Sizes, classes: Sequence[str]) -> Iterator[Mark]:
    names = {str(number): name for number, name in enumerate(classes)}
    for number, line in enumerate(file.text.splitlines(), 1):
        if fields := line.split():
            try:
                name, (centre, size) = names[fields[0]], np.array(fields[1:], float).reshape(2, 2)
            except (ValueError, KeyError):
                raise BadInput(f"line {number} needs a class from 0 to {len(names) - 1}, then x, y, w and h") from None
            yield _among(file.stem, sizes), name, np.array([centre - size / 2, centre + size / 2])


def _among(stem: str, sizes: Sizes) -> str:
    if stem not in sizes:
        raise BadInput(f"there is no photo named {stem[:80]}")
    return stem
