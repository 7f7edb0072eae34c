"""Takes detectors along a walk, filmed or simulated, and scores each sign on it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import numpy as np
from PIL import Image

from roomwise import limits, progress
from roomwise.kg.signs import Face, MeaningIndices, SignIndices, Trial
from roomwise.media import encoding, marks
from roomwise.models.vision.signs import boxes
from roomwise.models.vision.signs.boxes import Box
from roomwise.models.vision.signs.detector import LONGEST, Detector, Found, find_with
from roomwise.readers.file import File
from roomwise.readers.videos import Frames, open_video
from roomwise.signage import indices, tracking
from roomwise.signage.contrast import contrast
from roomwise.signage.corridors import Corridors
from roomwise.signage.indices import Reading, Track
from roomwise.signage.tracking import Glimpse, Path

NOTICED = 0.25  # the least confidence that counts as a detection; two signs that look alike share theirs

_RATE = 10  # frames a second
_SAME = 0.3  # the overlap of a detection with its sign
_GAZED = 2  # signs of each meaning


@dataclass(frozen=True)
class Walk:
    footage: Frames | Corridors
    glimpses: Sequence[Glimpse]
    paths: Sequence[Path]

    @cached_property
    def tracks(self) -> list[Track]:
        seeds = range(len(self.glimpses[0].found))
        return [
            Track(path.meaning, [[self.reading(seed, *seen) for seen in path.boxes.items()] for seed in seeds])
            for path in self.paths
        ]

    def reading(self, seed: int, frame: int, box: Box) -> Reading:
        glimpse = self.glimpses[frame]
        found = _at(box, glimpse.found[seed])
        return Reading(glimpse.seconds, found.label, found.confidence) if found else Reading(glimpse.seconds)

    def trial(self, design: str | None, faces: Sequence[Face] = ()) -> Trial:
        """With no `faces`, each meaning's contrast is taken from the frame that shows it largest."""
        gaze = self._gaze()
        meanings = []
        for meaning in sorted({track.meaning for track in self.tracks}):
            own = [track for track in self.tracks if track.meaning == meaning]
            shares = [share for sign, share in gaze.items() if self.paths[sign].meaning == meaning]
            figures = indices.indices(own) | {"gaze": round(fmean(shares), 4) if shares else None}
            meanings.append(MeaningIndices(meaning=meaning, intervals=indices.intervals(own), **figures))
        signs = [
            SignIndices(
                meaning=t.meaning, seconds=round(t.seeds[0][0].seconds, 2), gaze=gaze.get(n), **indices.indices([t])
            )
            for n, t in enumerate(self.tracks)
        ]
        return Trial(
            design=design,
            video=self.footage.file.name if isinstance(self.footage, Frames) else None,
            faces=list(faces or self._filmed_faces()),
            meanings=meanings,
            signs=signs,
            confusions=indices.confusions(self.tracks),
            intervals=indices.intervals(self.tracks),
            **indices.indices(self.tracks),
        )

    def annotated(self) -> bytes:
        """An MP4 of what the first seed read."""
        shown: dict[int, list[marks.Mark]] = defaultdict(list)
        for path, track in zip(self.paths, self.tracks, strict=True):
            for (frame, box), reading in zip(path.boxes.items(), track.seeds[0], strict=True):
                shown[frame].append(_mark(box, path.meaning, reading))
        frames = enumerate(progress.track(self.footage, "Drawing the video"))
        return encoding.mp4((marks.over(frame.picture, shown[n]) for n, frame in frames), self.footage.rate)

    def _gaze(self) -> dict[int, float]:
        """By the sign's number, three quarters of the way to it. Only a few frames are looked at."""
        from roomwise.models.vision.gaze import predict

        met: Counter[str] = Counter()
        turns = []
        for sign, path in enumerate(self.paths):
            met[path.meaning] += 1
            turns.append((met[path.meaning], list(path.boxes)[len(path.boxes) * 3 // 4], sign))
        frames = [*dict.fromkeys(frame for turn, frame, _ in sorted(turns) if turn <= _GAZED)][
            : limits.SIGN_GAZE_FRAMES
        ]
        shares = {}
        for number, picture in self._pictures(frames, "Predicting gaze"):
            (density,) = predict([picture], quick=True)
            for sign in (sign for _, frame, sign in turns if frame == number):
                # Gaze is only good to a degree or two, so what falls just beside a sign is on it.
                around = np.add(self.paths[sign].boxes[number], np.array((-1, -1, 1, 1)) * 0.025 * max(picture.size))
                x0, y0, x1, y1 = around.clip(0).round().astype(int)
                shares[sign] = round(float(density[y0:y1, x0:x1].sum()), 4)
        return shares

    def _filmed_faces(self) -> list[Face]:
        sizes = sorted(
            (tracking.area(box), p.meaning, frame, box) for p in self.paths for frame, box in p.boxes.items()
        )
        largest = {meaning: (frame, box) for _, meaning, frame, box in sizes}
        pictures = dict(self._pictures([frame for frame, _ in largest.values()], "Measuring contrast"))
        return [
            Face(meaning=meaning, contrast=contrast(pictures[frame].crop(box)))
            for meaning, (frame, box) in sorted(largest.items())
        ]

    def _pictures(self, numbers: Sequence[int], task: str) -> Iterator[tuple[int, Image.Image]]:
        frames = enumerate(self.footage)
        for wanted in progress.track(sorted(set(numbers)), task):
            yield wanted, next(frame.picture for number, frame in frames if number == wanted)


def footage(file: File) -> Frames:
    return open_video(file, _RATE, LONGEST, limits.SIGN_FRAMES)


def walk(footage: Frames | Corridors, detectors: Sequence[Detector], task: str = "Looking for signs") -> Walk:
    glimpses, before = [], None
    for seconds, picture in progress.track(footage, task):
        moved = tracking.motion(before, picture) if isinstance(footage, Frames) else tracking.STILL
        glimpses.append(Glimpse(seconds, find_with(detectors, picture, NOTICED), moved))
        before = picture
    return Walk(footage, glimpses, tracking.follow(glimpses) if isinstance(footage, Frames) else footage.paths())


def _at(box: Box, found: Sequence[Found]) -> Found | None:
    return next((sign for sign in found if boxes.overlaps(box, sign.box) >= _SAME), None)


def _mark(box: Box, meaning: str, reading: Reading) -> marks.Mark:
    if not reading.label:
        return marks.Mark(box, "", marks.GREY)
    text = f"{reading.label} {reading.confidence:.0%}"
    if reading.label != meaning:
        return marks.Mark(box, text, marks.RED)
    return marks.Mark(box, text, marks.GREEN if reading.confidence >= indices.SURE else marks.AMBER)
