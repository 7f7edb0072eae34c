"""A ratings table, long or wide, to who gave which video what on which dimension.

Each of the three is taken from a column of its own, else from the rating's heading, else from the name of the sheet
or the file. That one rule reads every usual shape.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from roomwise.errors import BadInput
from roomwise.readers import figures
from roomwise.readers.study.names import VIDEO_SUFFIX, Names, key, pair
from roomwise.readers.tables import Table

_OF = "(id|name|code|no|nr|num|number|file|filename|label)?"
_PERSON = (
    re.compile(rf"(participant|subject|subj|sub|respondent|rater|person|viewer|observer|user|pp?)s?{_OF}"),
    re.compile("id|name|who|code|responseid"),
)
_VIDEO = re.compile(rf"(video|stimulus|stimuli|stim|clip|movie|film|media|walkthrough|room|scene|space|file)s?{_OF}")
_VALUE = re.compile(r"(rating|score|value|response|answer|likert).*|.*(rating|score|response)")
_ASIDE = re.compile(r"\b(rt|time|duration|started|stopped|comments?|notes?|(trial|presentation|video) order)\b")
_WORDED = re.compile(r"([-+−]?\d+(?:[.,]\d+)?)\s*(?:/\s*\d+|[-–=:(]?\s*[^\W\d].*)")  # "7 - very bright", "5/7"
_UNANSWERED = {"", "na", "nan", "null", "none", "nil", "missing"}
_CODES = {-99, -999, 999, 9999}  # for a missing answer


class Rating(NamedTuple):
    participant: str
    video: str  # as written, if there is no such video
    dimension: str
    value: float


class Sheet(NamedTuple):
    ratings: list[Rating]
    notes: list[str]


def read(table: Table, file_name: str, videos: Names, dimensions: Names) -> Sheet | None:
    """None if it names no dimension, and so is some other table."""
    header, outside = table.header, [name for name in (table.sheet, PurePath(file_name).stem) if name]
    asked = _column_of(table, dimensions.within)
    shown = _headed(table, _VIDEO, lambda cell: videos.exactly(cell) is not None)
    shown = _column_of(table, lambda cell: not cell.isdigit() and videos.exactly(cell)) if shown is None else shown
    shown = _headed(table, _VIDEO) if shown is None else shown
    who = next((at for pattern in _PERSON if (at := _headed(table, pattern)) not in (None, shown, asked)), None)
    free = [at for at in range(len(header)) if at not in (asked, shown, who)]
    video, dimension = (next(filter(None, map(names.within, outside)), None) for names in (videos, dimensions))

    # What each column of ratings says by its heading: its video and its dimension.
    said: dict[int, tuple[str | None, str | None]] = {}
    for at in (at for at in free if not _ASIDE.search(re.sub(r"[\W_]+", " ", header[at].lower()))):
        heading = VIDEO_SUFFIX.sub("", header[at])
        if shown is None and asked is None and (both := pair(heading, videos, dimensions)):
            said[at] = both
        elif asked is None and (named := dimensions.within(heading)):
            said[at] = video, named
        elif shown is None and (asked is not None or dimension) and (named := videos.exactly(heading)):
            said[at] = named, dimension
    if not said and (asked is not None or dimension):
        values = [at for at in free if _VALUE.fullmatch(key(header[at]))] or free
        if len(values) > 1 and asked is not None:
            raise BadInput("it isn't clear which column holds the ratings; head it 'rating'")
        said = {values[0]: (video, dimension)} if len(values) == 1 else {}
    if not said:
        return None
    if table.failed:
        raise BadInput(f"{table.place(table.failed[0][0])}: {table.failed[0][1]}")
    if shown is None and not all(its_video for its_video, _ in said.values()):
        raise BadInput("it doesn't say which video was rated; add a column headed 'video'")
    _one_column_each(table, said, dimensions)
    unknown = set() if asked is None else {cell for cell in table.column(asked) if not dimensions.within(cell)}
    unused = [header[at] for at in free if at not in said] + sorted(unknown)
    notes = [f"not read: {', '.join(repr(name[:40]) for name in unused[:12] if name)}"] * any(unused)

    def ratings() -> Iterator[Rating]:
        person, watched = "" if who is not None else _person(outside[0]), ""
        for line, cells in table.rows:
            # Merged cells leave the rows under them empty.
            person = person if who is None else cells[who] or person
            watched = watched if shown is None else cells[shown] or watched
            for at, (its_video, its_dimension) in said.items():
                its_dimension = its_dimension if asked is None else dimensions.within(cells[asked])
                if not its_dimension or (value := _value(cells[at], table.place(line), header[at])) is None:
                    continue
                if not person or not (name := watched or its_video):
                    raise BadInput(f"{table.place(line)}: it doesn't say {'which video' if person else 'who rated'}")
                yield Rating(person, videos.exactly(name) or name, its_dimension, value)

    return Sheet([*ratings()], notes)


def _headed(table: Table, pattern: re.Pattern[str], holds: Callable[[str], bool] = bool) -> int | None:
    headed = (at for at, heading in enumerate(table.header) if pattern.fullmatch(key(heading)))
    return next((at for at in headed if any(map(holds, set(table.column(at))))), None)


def _column_of(table: Table, known: Callable[[str], object]) -> int | None:
    """The first column in which most of what is written is `known`."""
    for at in range(len(table.header)):
        cells = set(table.column(at)) - {""}
        if (
            not _ASIDE.search(table.header[at].lower())
            and 2 * sum(bool(known(cell)) for cell in cells) >= len(cells) > 0
        ):
            return at
    return None


def _one_column_each(table: Table, said: dict[int, tuple[str | None, str | None]], dimensions: Names) -> None:
    """Of "Light" and "Light fittings", the one that is just the name is kept."""
    for meaning in set(said.values()):
        if len(rivals := [at for at in said if said[at] == meaning]) > 1:
            if len(exact := [at for at in rivals if dimensions.exactly(table.header[at])]) != 1:
                first, second = (table.header[at][:40] for at in rivals[:2])
                raise BadInput(f"'{first}' and '{second}' both seem to rate {meaning[1] or 'one video'}; rename one")
            for at in set(rivals) - set(exact):
                del said[at]


def _person(name: str) -> str:
    """Of a sheet or a file for each person, such as "P01 ratings"."""
    if not key(person := re.sub(r"(?i)ratings?|scores?|responses?|answers?|^sheet ?\d*$", "", name).strip(" _-.")):
        raise BadInput("it doesn't say who rated; add a column headed 'participant'")
    return person


def _value(cell: str, place: str, heading: str) -> float | None:
    if key(cell) in _UNANSWERED:
        return None
    text = worded[1] if (worded := _WORDED.fullmatch(cell)) else cell
    if (value := figures.number(text.replace(",", "."), ".")) is None:
        raise BadInput(f"{place}: '{cell[:40]}' under '{heading[:40]}' isn't a number")
    return None if value in _CODES else value
