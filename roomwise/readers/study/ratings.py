"""A ratings table, long or wide, to who gave which video what on which dimension.

Each of the three is taken from a column of its own, else from the rating's heading, else from the name of the sheet
or the file. That one rule reads every usual shape.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from roomwise.errors import BadInput
from roomwise.readers import figures
from roomwise.readers.study.names import VIDEO_SUFFIX, Names, folded, key, pair
from roomwise.readers.tables import Table

_OF = "(id|name|code|no|nr|num|number|file|filename|label)?"
_PERSON = (
    re.compile(rf"(participant|subject|subj|sub|respondent|rater|person|viewer|observer|user|pp?)s?{_OF}"),
    re.compile("id|name|who|code|responseid"),
)
_VIDEO = re.compile(rf"(video|stimulus|stimuli|stim|clip|movie|film|media|walkthrough|room|scene|space|file)s?{_OF}")
_VALUE = re.compile(r"(rating|score|value|response|answer|likert).*|.*(rating|score|response)")
# "Order" is a name for organisation too, but in a table it is nearly always the videos' order.
_ASIDE = re.compile(r"(?<![a-z])(rt|time|duration|started|stopped|comments?|notes?|description|order)(?![a-z])")
_TOTAL = re.compile(r"(grand|sub)?(totals?|sum)|means?|average|avg|median|stdev")
_WORDED = re.compile(r"([-+−]?\d+(?:[.,]\d+)?)\s*(?:/\s*\d+|[-–=:(]?\s*[^\W\d].*)")  # "7 - very bright", "5/7"
_UNANSWERED = {"", "na", "nan", "null", "none", "nil", "missing"}
_CODES = {-99, -999, 999, 9999}  # for a missing answer
_LISTED = 15


class Rating(NamedTuple):
    participant: str
    video: str  # as written, if there is no such video
    dimension: str
    value: float


class Sheet(NamedTuple):
    ratings: list[Rating]
    notes: list[str]


class _Meaning(NamedTuple):
    """What a column of ratings is about, as far as the rows don't say."""

    video: str | None
    dimension: str | None


def read(table: Table, file_name: str, videos: Names, dimensions: Names) -> Sheet | None:
    """None if it names no dimension, and so is some other table."""
    layout = _Layout(table, [name for name in (table.sheet, PurePath(file_name).stem) if name], videos, dimensions)
    if not (meanings := layout.meanings()):
        return None
    if layout.shown is None and not all(meaning.video for meaning in meanings.values()):
        raise BadInput("it doesn't say which video was rated; add a column headed 'video'")
    return Sheet([*layout.ratings(meanings)], [*layout.notes(meanings)])


class _Layout:
    """`who`, `shown` and `asked` are the columns of participants, videos and dimensions, where there are such."""

    def __init__(self, table: Table, outside: Sequence[str], videos: Names, dimensions: Names) -> None:
        self.table, self.outside, self.videos, self.dimensions = table, outside, videos, dimensions
        self.free = [at for at, heading in enumerate(table.header) if not _ASIDE.search(folded(heading))]
        self.who = self._take(*(self._headed(pattern) for pattern in _PERSON))
        headed, holding = self._headed(_VIDEO), self._holding(lambda cell: not cell.isdigit() and videos.exactly(cell))
        self.shown = self._take([at for at in headed if any(map(videos.exactly, table.column(at)))], holding, headed)
        wide = sum(bool(dimensions.within(table.header[at])) for at in self.free) > 1
        self.asked = None if wide else self._take(self._holding(dimensions.within))

    def _headed(self, pattern: re.Pattern[str]) -> list[int]:
        return [at for at in self.free if pattern.fullmatch(key(self.table.header[at])) and any(self.table.column(at))]

    def _holding(self, known: Callable[[str], object]) -> list[int]:
        """The columns in which at least half of what is written is `known`."""
        written = {at: set(self.table.column(at)) - {""} for at in self.free}
        return [at for at, cells in written.items() if 2 * sum(bool(known(cell)) for cell in cells) >= len(cells) > 0]

    def _take(self, *choices: Sequence[int]) -> int | None:
        if (at := next((some[0] for some in choices if some), None)) is not None:
            self.free.remove(at)
        return at

    def meanings(self) -> dict[int, _Meaning]:
        header, videos, dimensions = self.table.header, self.videos, self.dimensions
        whole = _Meaning(*(next(filter(None, map(names.within, self.outside)), None) for names in (videos, dimensions)))
        found: dict[int, _Meaning] = {}
        for at in self.free:
            heading = VIDEO_SUFFIX.sub("", header[at])
            if self.shown is None and self.asked is None and (both := pair(heading, videos, dimensions)):
                found[at] = _Meaning(*both)
            elif self.shown is None and (video := videos.exactly(heading)):
                if self.asked is not None or whole.dimension:
                    found[at] = whole._replace(video=video)
            elif self.asked is None and (dimension := dimensions.within(heading)):
                found[at] = whole._replace(dimension=dimension)
        numeric = self._holding(lambda cell: _number(cell) is not None)
        if found:  # words under "lighting" are a condition of the study, unless no column has numbers
            return self._one_each({at: found[at] for at in numeric if at in found} or found)
        values = [at for at in self._headed(_VALUE) if at in numeric] or numeric or self._headed(_VALUE)
        if self.asked is not None and len(values) > 1:
            raise BadInput("it isn't clear which column holds the ratings; head that one alone 'rating'")
        return {values[0]: whole} if len(values) == 1 and (self.asked is not None or whole.dimension) else {}

    def _one_each(self, found: dict[int, _Meaning]) -> dict[int, _Meaning]:
        """Of "Light" and "Light fittings", the one that is just the name is kept."""
        kept = {}
        for meaning in dict.fromkeys(found.values()):
            rivals = [at for at in found if found[at] == meaning]
            if len(best := [at for at in rivals if self.dimensions.exactly(self.table.header[at])] or rivals) > 1:
                first, second = (self.table.header[at][:40] for at in best[:2])
                raise BadInput(f"'{first}' and '{second}' seem to hold the same ratings; rename one")
            kept[best[0]] = meaning
        return kept

    def ratings(self, meanings: dict[int, _Meaning]) -> Iterator[Rating]:
        table, person = self.table, _person(self.outside[0]) if self.who is None else ""
        keys = zip(*map(self._filled, (self.who, self.shown, self.asked)), strict=True)
        for (line, cells), (who, shown, asked) in zip(table.whole(), keys, strict=True):
            if any(_TOTAL.fullmatch(key(cell)) for cell in (cells[0], who, shown)):
                continue
            for at, meaning in meanings.items():
                dimension = meaning.dimension if self.asked is None else self.dimensions.within(asked)
                if not dimension or key(cells[at]) in _UNANSWERED:
                    continue
                if (value := _number(cells[at])) is None:
                    cause = f"'{cells[at][:40]}' under '{table.header[at][:40]}' isn't a number"
                    raise BadInput(f"{table.place(line)}: {cause}")
                if not (video := shown or meaning.video) or not (who or person):
                    raise BadInput(f"{table.place(line)}: it doesn't say {'who rated' if video else 'which video'}")
                if value not in _CODES:
                    yield Rating(who or person, self.videos.exactly(video) or video, dimension, value)

    def _filled(self, at: int | None) -> list[str]:
        """Merged cells leave most of a column empty. A few empty cells are only missing."""
        cells = [""] * len(self.table.rows) if at is None else self.table.column(at)
        if 3 * cells.count("") >= len(cells):
            for row in range(1, len(cells)):
                cells[row] = cells[row] or cells[row - 1]
        return cells

    def notes(self, meanings: dict[int, _Meaning]) -> Iterator[str]:
        header, dimensions = self.table.header, self.dimensions
        unused = [name for at, name in enumerate(header) if at not in (*meanings, self.who, self.shown, self.asked)]
        named = [header[at] for at in meanings] if self.asked is None else sorted({*self.table.column(self.asked)})
        if self.asked is not None:
            unused += (name for name in named if not dimensions.within(name))
        if unused := [f"'{name[:40]}'" for name in unused if name]:
            yield f"not read: {', '.join(unused[:_LISTED])}{', …' * (len(unused) > _LISTED)}"
        loose = {dimensions.within(name): name for name in named if not dimensions.exactly(name)}
        if guesses := [f"'{name[:60]}' as {dimension}" for dimension, name in loose.items() if dimension]:
            yield f"read {', '.join(guesses)}"


def _person(name: str) -> str:
    """Of a sheet or a file for each person, such as "P01 ratings"."""
    if not key(person := re.sub(r"(?i)ratings?|scores?|responses?|answers?|^sheet ?\d*$", "", name).strip(" _-.")):
        raise BadInput("it doesn't say who rated; add a column headed 'participant'")
    return person


def _number(cell: str) -> float | None:
    text = worded[1] if (worded := _WORDED.fullmatch(cell := folded(cell))) else cell
    return figures.number(text.replace(",", "."), ".")
