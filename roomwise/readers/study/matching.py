"""Finds whose each recording is, and where in it which video was playing."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from roomwise.readers.study.names import VIDEO_SUFFIX, Names, People, pair
from roomwise.readers.study.recording import Recording


class Watched(NamedTuple):
    participant: str
    video: str
    recording: Recording  # from the video's first frame to its last
    origin: str


class Matcher:
    """Gathers every file's viewings and faults, so that one error can name them all."""

    def __init__(self, people: People, videos: Names, lengths: Mapping[str, float]) -> None:
        self.people, self.videos, self.lengths = people, videos, lengths
        self.watched: list[Watched] = []
        self.faults: list[str] = []
        self.skipped: set[str] = set()  # stimuli that aren't videos: instructions, fixation crosses
        self.renamed: set[str] = set()

    def add(self, path: PurePath, recordings: Sequence[Recording]) -> None:
        sittings: dict[tuple[str, str], list[Recording]] = {}
        for recording in recordings:
            sittings.setdefault((recording.participant, recording.name), []).append(recording)
        stem, shared = str(path.with_suffix("")), len({who for who, _ in sittings}) > 1
        for (who, name), parts in sittings.items():
            origin = f"{path} ({', '.join(filter(None, (who, name)))})" if len(sittings) > 1 else str(path)
            if not (person := self._person(origin, who, "" if shared else stem)):
                self.faults.append(f"{origin} has no ratings" + f" by '{who}'" * bool(who))
                continue
            found = self._viewings(origin, parts, (name, stem))
            self.watched += (Watched(person, video, recording, origin) for video, recording in found)

    def _person(self, origin: str, who: str, stem: str) -> str | None:
        """A name in the path comes first: a tracker's own is often a default that nobody changed."""
        if not who and (both := pair(stem, self.people, self.videos)):
            return both[0]
        found = self.people.mentions(stem, bare=not who and not self.videos.within(stem))
        longest = {one.name for one in found if one.size == max(other.size for other in found)}
        stated = self.people.exactly(who) if who else None
        if len(longest) != 1:
            return stated
        if who and stated not in longest:
            self.renamed.add(f"{origin} (which says '{who}')")
        return min(longest)

    def _viewings(self, origin: str, parts: Sequence[Recording], names: Sequence[str]) -> list[tuple[str, Recording]]:
        """By what the export says; failing that, by the recording's name or its path."""
        faults = len(self.faults)
        named = [[*self._named(origin, part)] for part in parts]
        if any(named) or len(self.faults) > faults:
            self.skipped.update(p.stimulus[0] for p, its in zip(parts, named, strict=True) if p.stimulus and not its)
            return [viewing for its in named for viewing in its]
        for name in names:
            if video := both[1] if (both := pair(name, self.people, self.videos)) else self.videos.within(name):
                part = parts[int(np.abs([part.length - self.lengths[video] for part in parts]).argmin())]
                return [(video, self._cut(part, video, part.onset))]
        self.faults.append(f"{origin} has no video" + next((f" '{p.stimulus[0]}'" for p in parts if p.stimulus), ""))
        return []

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

    def _cut(self, part: Recording, video: str, start: float | None, end: float = np.inf) -> Recording:
        start = float(part.seconds[0]) if start is None else start
        return part.between(start, min(end, start + self.lengths[video]))
