"""Finds whose each recording is, and where in it which video was playing."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from roomwise.readers.study.names import VIDEO_SUFFIX, Names, pair
from roomwise.readers.study.recording import Recording


class Watched(NamedTuple):
    participant: str
    video: str
    recording: Recording  # from the video's first frame to its last
    origin: str


class Matcher:
    """Gathers every file's viewings and faults, so that one error can name them all."""

    def __init__(self, people: Names, videos: Names, lengths: Mapping[str, float]) -> None:
        self.people, self.videos, self.lengths = people, videos, lengths
        self.watched: list[Watched] = []
        self.faults: list[str] = []
        self.skipped: set[str] = set()  # stimuli that aren't videos: instructions, fixation crosses

    def add(self, path: PurePath, recordings: Sequence[Recording]) -> None:
        """What the export says comes before what its path does."""
        sittings: dict[tuple[str, str], list[Recording]] = {}
        for recording in recordings:
            sittings.setdefault((recording.participant, recording.name), []).append(recording)
        for (who, name), parts in sittings.items():
            origin = f"{path} ({', '.join(filter(None, (who, name)))})" if len(sittings) > 1 else str(path)
            # A file with several people in it can't be named after one of them.
            texts = [name, str(path.with_suffix(""))] if len({who for who, _ in sittings}) == 1 else [name]
            self._sitting(origin, who, texts, parts)

    def _sitting(self, origin: str, who: str, texts: Sequence[str], parts: Sequence[Recording]) -> None:
        both = next(filter(None, (pair(text, self.people, self.videos) for text in texts)), None)
        person = self.people.exactly(who) if who else None
        named = both[0] if both else self._person(texts[-1])
        if not (person := person or named):
            return self.faults.append(f"{origin} has no ratings" + f" by '{who}'" * bool(who))
        faults = len(self.faults)
        found = [viewing for part in parts for viewing in self._named(origin, part)]
        if not found and len(self.faults) == faults:
            if video := both[1] if both else next(filter(None, map(self.videos.within, texts)), None):
                part = min(parts, key=lambda part: abs(part.length - self.lengths[video]))
                found = [(video, self._cut(part, video, part.onset))]
            else:
                shown = next((f" '{part.stimulus[0]}'" for part in parts if part.stimulus), "")
                self.faults.append(f"{origin} has no video{shown}")
        self.watched += (Watched(person, video, recording, origin) for video, recording in found)
        return None

    def _person(self, text: str) -> str | None:
        found = self.people.mentions(text)
        longest = {one.name for one in found if one.size == max(other.size for other in found)}
        return min(longest) if len(longest) == 1 else None

    def _named(self, origin: str, part: Recording) -> Iterator[tuple[str, Recording]]:
        """The viewings that the stimulus column tells of, or else the messages."""
        if video := next(filter(None, map(self.videos.exactly, part.stimulus)), None):
            yield video, self._cut(part, video, None)
            return
        naming = [(video, mark) for mark in part.marks if (video := self.videos.within(mark.text))]
        onsets = [
            (video, min((mark for _, mark in marks), key=lambda mark: (not mark.timed, mark.seconds)).seconds)
            for video, marks in groupby(naming, lambda one: one[0])
        ]
        for video, start in onsets:
            end = min((later for _, later in onsets if later > start), default=np.inf)
            if (cut := self._cut(part, video, start, end)).length > 1:  # not a last word on a video that is over
                yield video, cut
        # With messages to go by, the stimulus is the screen's own recording.
        texts = [mark.text for mark in part.marks] + ([] if naming else [*part.stimulus])
        if lacking := next((t for t in texts if VIDEO_SUFFIX.search(t) and not self.videos.within(t)), None):
            self.faults.append(f"{origin} has no video '{lacking[-60:]}'")
        elif not naming:
            self.skipped.update(part.stimulus[:1])

    def _cut(self, part: Recording, video: str, start: float | None, end: float = np.inf) -> Recording:
        start = float(part.seconds[0]) if start is None else start
        return part.between(start, min(end, start + self.lengths[video]))
