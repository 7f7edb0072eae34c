"""Sorts a study's files by what is in them, wherever in the folder they are, and joins them up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from PIL import Image

from roomwise import limits, progress
from roomwise.errors import BadInput, TooLarge, within
from roomwise.ontology.terms import Dimension
from roomwise.readers import tables
from roomwise.readers.file import File
from roomwise.readers.study import ratings, trackers
from roomwise.readers.study.matching import Matcher
from roomwise.readers.study.names import VIDEO_SUFFIX, Names, People, key
from roomwise.readers.study.recording import Recording
from roomwise.readers.videos import open_video
from roomwise.wording import counted

_TABLES = (".csv", ".tsv", ".tab", ".txt", ".asc", ".xlsx", ".xlsm", ".xls", ".ods")
_LISTED = 10
_LONGEST = 448  # pixels


class Video(NamedTuple):
    path: Path
    seconds: float

    def frames(self) -> list[Image.Image]:
        with _naming(self.path.name):
            return each_second(_file(self.path))


@dataclass
class Viewing:
    participant: str
    video: str
    ratings: dict[str, float]  # by the dimension's id
    recording: Recording | None = None


@dataclass
class Study:
    videos: dict[str, Video]
    viewings: list[Viewing]
    notes: list[str]


def read(folder: Path, dimensions: Iterable[Dimension]) -> Study:
    paths = _paths(folder)
    videos = _videos(folder, [path for path in paths if VIDEO_SUFFIX.fullmatch(path.suffix)])
    names, notes = Names(dict.fromkeys(videos, ())), list[str]()
    asked = Names({dimension.id: (dimension.label, *dimension.synonyms) for dimension in dimensions})
    exports: dict[Path, list[Recording]] = {}
    rated: list[ratings.Rating] = []
    for path in progress.track([path for path in paths if path.suffix.lower() in _TABLES], "Reading the study"):
        with _naming(str(short := path.relative_to(folder))):
            if recordings := trackers.read(path):
                exports[short] = recordings
                continue
            found = tables.read(_file(path)) if _is_table(path) else []
            sheets = [sheet for table in found if (sheet := ratings.read(table, path.name, names, asked))]
        rated += (rating for sheet in sheets for rating in sheet.ratings)
        said = [note for sheet in sheets for note in sheet.notes] if sheets else ["no ratings or gaze were found in it"]
        notes += (f"{short}: {note}." for note in dict.fromkeys(said))
    if not rated:
        raise BadInput(
            f"{folder} has no ratings. Add a table with the columns participant, video and some of: light, comfort, …"
        )
    if not exports and (raw := [path.name for path in paths if path.suffix.lower() == ".edf"]):
        raise BadInput(f"{raw[0]}: convert EyeLink's EDF files to text first, with edf2asc.")
    viewings = _viewings(rated, notes)
    faults = [f"the ratings of '{name[:60]}' have no video" for name in sorted({v for _, v in viewings} - {*videos})]
    if faults := _attach(exports, viewings, videos, notes) + faults:
        raise BadInput(f"The study's files don't match: {some(faults, '; ')}.")
    watched = {video for _, video in viewings}
    if unrated := [name for name in videos if name not in watched]:
        notes.append(f"Nobody rated {some(unrated)}.")
    return Study({name: videos[name] for name in sorted(watched)}, [viewings[k] for k in sorted(viewings)], notes)


def each_second(file: File) -> list[Image.Image]:
    """A video's frames, as a study's model takes them. Where it has none for a second, the last one is held.

    Of a video that is longer than a study's may be, only the start is given.
    """
    pictures: list[Image.Image] = []
    for frame in takewhile(lambda one: one.seconds < limits.STUDY_VIDEO_SECONDS, open_video(file, 1, _LONGEST)):
        pictures += pictures[-1:] * (int(frame.seconds) - len(pictures)) + [frame.picture]
    return pictures


def _paths(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise BadInput(f"{folder} isn't a folder.")
    paths = []
    for path in folder.rglob("*"):
        # Hidden files, Office's locks and what macOS puts in archives.
        if path.is_file() and not any(p.startswith((".", "~$", "__MACOSX")) for p in path.relative_to(folder).parts):
            paths.append(path)
        if len(paths) > limits.STUDY_FILES:
            raise TooLarge(f"{folder} has more than {limits.STUDY_FILES:,} files. Give the study's own folder.")
    return sorted(paths)


def _videos(folder: Path, paths: Sequence[Path]) -> dict[str, Video]:
    if not paths:
        raise BadInput(f"{folder} has no videos. A study needs its walkthroughs, as MP4, MOV or WebM files.")
    videos: dict[str, Video] = {}
    for path in paths:
        if twin := next((one.path for name, one in videos.items() if key(name) == key(path.stem)), None):
            raise BadInput(f"{twin.relative_to(folder)} and {path.relative_to(folder)} have one name. Rename one.")
        with _naming(path.name):
            frames = open_video(_file(path), 1, 16)
            # A video that was streamed to disk doesn't say how long it is.
            videos[path.stem] = Video(path, frames.seconds or len([*frames]))
            if videos[path.stem].seconds > limits.STUDY_VIDEO_SECONDS:
                raise TooLarge(f"a study's video can't be longer than {limits.STUDY_VIDEO_SECONDS // 60} minutes")
    if sum(video.seconds for video in videos.values()) > limits.STUDY_SECONDS:
        raise TooLarge(f"The study's videos run for more than {limits.STUDY_SECONDS // 60} minutes in all.")
    return videos


def _is_table(path: Path) -> bool:
    """A text file may be only a note."""
    if path.suffix.lower() not in (".txt", ".asc"):
        return True
    lines = _file(path).head.splitlines()
    return any(sum(line.count(mark) > 1 for line in lines) > max(2, len(lines) / 2) for mark in "\t;,")


def _viewings(rated: Iterable[ratings.Rating], notes: list[str]) -> dict[tuple[str, str], Viewing]:
    spelt: dict[str, str] = {}
    values = defaultdict(list)
    for person, video, dimension, value in rated:
        values[spelt.setdefault(key(person), person), video, dimension].append(value)
    viewings: dict[tuple[str, str], Viewing] = {}
    for (person, video, dimension), given in values.items():
        viewings.setdefault((person, video), Viewing(person, video, {})).ratings[dimension] = fmean(given)
    if twice := sorted({f"{person} on {video}" for (person, video, _), given in values.items() if len({*given}) > 1}):
        notes.append(f"Ratings that were given twice are averaged: {some(twice)}.")
    return viewings


def _attach(
    exports: dict[Path, list[Recording]],
    viewings: dict[tuple[str, str], Viewing],
    videos: dict[str, Video],
    notes: list[str],
) -> list[str]:
    """Gives each viewing its recording, and returns what is wrong with the recordings that are left over."""
    people, lengths = People({person for person, _ in viewings}), {n: v.seconds for n, v in videos.items()}
    matcher = Matcher(people, Names(dict.fromkeys(videos, ())), lengths)
    for path, recordings in exports.items():
        matcher.add(path, recordings)
    spare, short = [], []
    for person, video, recording, origin in sorted(matcher.watched, key=lambda one: -len(one.recording.seconds)):
        if not (viewing := viewings.get((person, video))):
            matcher.faults.append(f"{origin} has no ratings of '{video}' by '{person}'")
        elif viewing.recording:
            spare.append(origin)
        else:
            viewing.recording = recording
            short += [f"{person} on {video}"] * (recording.length < 0.8 * lengths[video])
    unrecorded = [f"{person} on {video}" for (person, video), one in viewings.items() if exports and not one.recording]
    told = {
        "Stimuli that aren't videos are left out": sorted(matcher.skipped),
        "The participant is taken from the path": sorted(matcher.renamed),
        "Left out, since a fuller recording of the same viewing was found": sorted({*spare}),
        "Recordings that end well before their video": sorted(short),
        f"Learnt from the video alone, with no recording, for {counted(len(unrecorded), 'viewing')}": unrecorded,
    }
    notes += (f"{what}: {some(which)}." for what, which in told.items() if which)
    return sorted({*matcher.faults})


def some(items: Sequence[str], between: str = ", ") -> str:
    rest = len(items) - _LISTED
    return tables.cleaned(between.join(items[:_LISTED])) + f"{between}and {rest:,} more" * (rest > 0)


def _file(path: Path) -> File:
    if path.stat().st_size > limits.FILE_BYTES:
        raise TooLarge(f"it is larger than {limits.FILE_BYTES // 2**20} MB")
    return File(path.read_bytes(), path.name)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    with within(name):
        try:
            yield
        except OSError as error:
            raise BadInput((error.strerror or "unreadable").lower()) from None
