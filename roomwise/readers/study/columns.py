"""Tobii's and Gazepoint's tables, to a recording for each run of one stimulus. columns.toml has their headings.

A study's export can have millions of rows, so it is read as a stream, and only the columns that matter are kept.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib import resources
from itertools import groupby

import numpy as np
from pydantic import BaseModel

from roomwise.errors import BadInput
from roomwise.readers import figures
from roomwise.readers.study.names import folded, key
from roomwise.readers.study.recording import Array, Mark, Recording

# A unit, or Gazepoint's date. Excel's plain CSV spoils the μ of "μs", and the samples' spacing then tells it.
_UNIT = re.compile(r"(?<!\s)\s*[\[(](?:(?P<time>[mμu?\ufffd]?s)|mm|(?:dacs ?)?px|\d{4}\W.*)[\])]\s*$")
_SECONDS = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "μs": 1e-6}
_LONGEST_STEP_S = 0.3  # between samples; trackers take from 25 to 2,000 a second
_SWAPPED = str.maketrans(".,", ",.")
_NOTHING = {"", "na", "nan", "n/a", "null", "none", "-", ".", "#n/a"}


class _Way(BaseModel):
    point: list[str]
    corner: list[str] = []
    size: list[str] = []
    screen: bool = False


class _Dialect(BaseModel):
    known_by: list[str]
    time: list[str]
    unit: str = ""
    participant: list[str] = []
    recording: list[str] = []
    stimulus: list[str]
    events: list[str]
    sensor: str = ""
    pupils: list[str]
    lost: set[str]
    valid: dict[str, str]
    gaze: list[_Way]

    @property
    def headings(self) -> list[str]:
        placing = (name for way in self.gaze for name in (*way.point, *way.corner, *way.size))
        named = (*self.participant, *self.recording, *self.stimulus, *self.events, self.sensor)
        return [*self.time, *named, *self.pupils, *self.valid.values(), *placing]


@cache
def _dialects() -> list[_Dialect]:
    text = resources.files(__package__).joinpath("columns.toml").read_text("utf-8")
    return [_Dialect(**one) for one in tomllib.loads(text).values()]


def _places(header: Sequence[str]) -> dict[str, int]:
    return {key(_UNIT.sub("", folded(heading))): place for place, heading in enumerate(header)}


def _dialect(header: Sequence[str]) -> _Dialect | None:
    places = _places(header)
    known = {sum(key(name) in places for name in one.known_by): one for one in _dialects()}
    return known[max(known)] if max(known) else None


def matches(header: Sequence[str]) -> bool:
    return _dialect(header) is not None


class _Run:
    """The rows of one participant, recording and stimulus, by heading."""

    def __init__(self, dialect: _Dialect, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        self.dialect, self.cells = dialect, dict(zip(headings, zip(*rows, strict=True), strict=True))
        # No pupil is a thousand wide, so its mark is the decimal one, and tells what "1,452" is elsewhere.
        sizes = "".join("".join(self.cells.get(heading, ())) for heading in dialect.pupils)
        self.mark = max(".,", key=sizes.count) if "." in sizes or "," in sizes else None

    def numbers(self, heading: str) -> Array:
        cells = self.cells[heading]
        try:
            plain = (cell.translate(_SWAPPED) for cell in cells) if self.mark == "," else cells
            values = np.array([cell or "nan" for cell in plain], dtype=float)
        except ValueError:
            values = np.array([_number(cell, self.mark, heading) for cell in cells])
        flags = self.cells.get(self.dialect.valid.get(heading, ""), [""] * len(cells))
        lost = [flag.strip().lower() in self.dialect.lost for flag in flags]
        return np.where(np.isfinite(values) & ~np.array(lost), values, np.nan)

    def pair(self, headings: Sequence[str]) -> Array | None:
        """Two numbers that hold for the whole run, from two columns, or from one such as "1920 x 1080"."""
        cells = (next(filter(None, self.cells.get(heading, ())), "") for heading in headings)
        found = [n for cell in cells for n in re.findall(r"-?\d+(?:\.\d+)?", figures.plain(cell, self.mark))]
        return np.array(found, dtype=float) if len(found) == 2 else None

    def gaze(self) -> tuple[Array, float | None]:
        """The points, and the shape of the screen if that is what they are on."""
        ways = [way for way in self.dialect.gaze if set(way.point) <= self.cells.keys()]
        sized = [(way, self.pair(way.size) if way.size else np.ones(2)) for way in ways]
        for way, size in sized:
            corner = self.pair(way.corner) if way.corner else np.zeros(2)
            if size is not None and corner is not None and (size > 0).all():
                points = (np.column_stack([self.numbers(axis) for axis in way.point]) - corner) / size
                if np.isfinite(points).any():
                    return points, float(size[0] / size[1]) if way.screen else None
        if ways and not any(set(way.size) <= self.cells.keys() for way in ways):
            raise BadInput(f"its gaze points can't be placed; export it again with '{ways[-1].size[0]}'")
        return np.full((len(self.cells[self.dialect.time[0]]), 2), np.nan), None

    def recording(self, unit: str, participant: str, name: str, stimulus: Sequence[str]) -> Recording | None:
        dialect, times = self.dialect, self.numbers(self.dialect.time[0])
        gaze, screen = self.gaze()
        eyes = [self.numbers(heading) for heading in dialect.pupils if heading in self.cells][:2]
        pupils = np.column_stack(eyes or [np.full(len(times), np.nan)])
        pupils[pupils <= 0] = np.nan
        columns = [self.cells[heading] for heading in dialect.events if heading in self.cells]
        said = [" ".join(cells).strip() for cells in zip(*columns, strict=True)] or [""] * len(times)
        # A row that is only an event, or another sensor's, would look like a blink.
        sampled = np.isfinite(gaze).any(axis=1) | np.isfinite(pupils).any(axis=1) | np.array([not s for s in said])
        if dialect.sensor in self.cells:
            sampled &= np.array([key(cell) == "eyetracker" for cell in self.cells[dialect.sensor]])
        rows = np.flatnonzero(sampled & np.isfinite(times))
        if len(rows := rows[np.unique(times[rows], return_index=True)[1]]) < 2:
            return None
        step = np.median(np.diff(times[rows]))
        seconds = times * _SECONDS.get(unit, next((s for s in (1, 1e-3) if step * s < _LONGEST_STEP_S), 1e-6))
        changes = (at for at, text in enumerate(said) if text and (not at or text != said[at - 1]))
        marks = [Mark(seconds[at], said[at]) for at in changes if np.isfinite(seconds[at])]
        return Recording(seconds[rows], gaze[rows], pupils[rows], screen, participant, name, stimulus, marks)


def read(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[Recording]:
    dialect, found = _dialect(header), _places(header)
    assert dialect
    places = {name: found[key(name)] for name in dialect.headings if name and key(name) in found}
    if dialect.time[0] not in places:
        raise BadInput(f"it has no '{dialect.time[0]}' column; export it again with one")
    stated = _UNIT.search(folded(header[places[dialect.time[0]]]))
    unit = stated["time"] if stated and stated["time"] else dialect.unit
    whose = [[places[n] for n in names if n in places] for names in (dialect.participant, dialect.recording)]
    shown = [places[name] for name in dialect.stimulus if name in places]
    sensor, last = places.get(dialect.sensor), list[str]()

    def run_of(row: Sequence[str]) -> tuple[str, str, list[str]]:
        nonlocal last
        names = [name for place in shown if (name := row[place].strip())]
        # An event's row may leave the stimulus out, and doesn't end it.
        last = last if not names and sensor is not None and key(row[sensor]) != "eyetracker" else names
        participant, name = (row[some[0]].strip() if some else "" for some in whose)
        return participant, name, last

    width = max(places.values()) + 1
    whole = (
        row if len(row) >= width else [*row, *[""] * width]  # a spreadsheet leaves empty last cells out
        for row in rows
        if sum(map(bool, row)) > 1 and row != header
    )
    for names, run in groupby(whole, run_of):
        kept = ([row[place] for place in places.values()] for row in run)
        if recording := _Run(dialect, [*places], kept).recording(unit, *names):
            yield recording


def _number(cell: str, mark: str | None, heading: str) -> float:
    if cell.strip().lower() in _NOTHING:
        return np.nan
    if (value := figures.number(cell.strip(), mark)) is None:
        raise BadInput(f"'{cell[:40]}' under '{heading}' isn't a number")
    return value
