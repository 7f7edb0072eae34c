"""The tables of numbers that PLY and PCD files hold."""

import io
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from roomwise.errors import BadInput
from roomwise.readers.scan.surface import Floats

Columns = Mapping[str, NDArray[Any]]


def cut_short(count: int, what: str) -> BadInput:
    return BadInput(f"its header promises {count:,} {what}, but the file is cut short")


def binary(stream: io.BytesIO, row: np.dtype[Any], count: int, what: str = "points") -> Columns:
    if len(stream.getbuffer()) - stream.tell() < count * row.itemsize:
        raise cut_short(count, what)
    table = np.frombuffer(stream.read(count * row.itemsize), row)
    return {name: table[name] for name in row.names or ()}


def text(stream: io.BytesIO, count: int, what: str = "points") -> Floats:
    if len(stream.getbuffer()) - stream.tell() < 2 * count:
        raise cut_short(count, what)
    try:
        with warnings.catch_warnings(action="ignore"):  # of blank lines
            table = np.loadtxt(stream, max_rows=count, ndmin=2)
    except ValueError:
        if stream.read(1):
            raise
        raise cut_short(count, what) from None
    if len(table) < count:
        raise cut_short(count, what)
    return table


def stacked(columns: Columns, *choices: str) -> NDArray[Any] | None:
    """The first of the choices, such as "x y z", that the table has in full."""
    names = next((names for names in map(str.split, choices) if all(name in columns for name in names)), None)
    return np.column_stack([columns[name] for name in names]) if names else None


def positions(columns: Columns) -> Floats:
    if (points := stacked(columns, "x y z")) is None:
        raise BadInput("its points have no x, y and z")
    return points.astype(np.float64)


def normals(columns: Columns) -> Floats | None:
    return stacked(columns, "nx ny nz", "normal_x normal_y normal_z")


def colours(columns: Columns) -> Floats | None:
    found = stacked(columns, "red green blue", "r g b", "diffuse_red diffuse_green diffuse_blue")
    return None if found is None else fractions(found)


def fractions(colours: NDArray[Any]) -> Floats:
    """Files give colours out of 1, 255 or 65,535, whatever type they declare."""
    brightest = np.nan_to_num(colours).max(initial=0)
    return colours.astype(np.float64) / (1 if brightest < 2 else 255 if brightest < 256 else 65535)
