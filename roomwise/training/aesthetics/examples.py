"""A study as what the network learns from: features, signals, labels, and people set aside."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from roomwise import limits, progress
from roomwise.errors import BadInput
from roomwise.models.aesthetics import attention, pupils, stem
from roomwise.models.aesthetics.network import Batch, Signal
from roomwise.ontology.terms import Dimension
from roomwise.readers.study.folder import Study, Video, Viewing, some
from roomwise.readers.study.recording import Recording
from roomwise.wording import listing

_HELD_OUT = 0.15  # of the people to stop by, and as many to test on
_PREDICTED = 20  # seconds of each video whose gaze is predicted, since that takes far longer than all the rest


class Example(NamedTuple):
    """One viewing. Its signals' `seen` is (T,)."""

    participant: str
    video: int
    labels: Tensor  # (K,): 1 above the person's own average, 0 not, and NaN unknown
    pupils: Signal | None
    gaze: Signal | None


class Split(NamedTuple):
    train: list[Example]
    validation: list[Example]
    test: list[Example]


@dataclass(frozen=True)
class Lesson:
    dimensions: Sequence[Dimension]
    videos: Sequence[Tensor]  # the stem's features
    split: Split
    gaze: Literal["recorded", "predicted"]
    notes: Sequence[str]

    def batch(self, examples: Sequence[Example]) -> Batch:
        batch = Batch.of(self.videos, [one.video for one in examples])
        seconds = max(batch.lengths)
        return batch._replace(
            pupils=_joined([one.pupils for one in examples], seconds),
            gaze=_joined([one.gaze for one in examples], seconds),
        )


class _Film(NamedTuple):
    features: Tensor
    aspect: float
    predicted: Signal | None


def lesson(study: Study, dimensions: Sequence[Dimension]) -> Lesson:
    labels, notes = normalised(study.viewings, dimensions), [*study.notes]
    rated = labels.isfinite().any(dim=1).tolist()
    people = {one.participant for one, useful in zip(study.viewings, rated, strict=True) if useful}
    if len(people) < limits.FEWEST_PARTICIPANTS:
        raise BadInput(
            f"A study needs at least {limits.FEWEST_PARTICIPANTS} people who each rated several videos, and not all "
            f"alike. This has {len(people)}."
        )
    if idle := sorted({one.participant for one in study.viewings} - people):
        notes.append(f"Left out, for rating one video or all alike: {some(idle)}.")
    groups = parted(people)
    rows = [torch.tensor([one.participant in group for one in study.viewings]) for group in groups]
    usable = torch.stack([labels[part].isfinite().any(dim=0) for part in rows]).all(dim=0)
    kept = [dimension for dimension, keep in zip(dimensions, usable, strict=True) if keep]
    if not kept:
        raise BadInput("No dimension was rated by enough of the people to learn it and to test it.")
    asked = {name for one in study.viewings for name in one.ratings}
    if dropped := [one.label for one in dimensions if one.id in asked and one not in kept]:
        notes.append(f"Left out, since too few people's ratings vary: {listing(dropped)}.")

    tracked = any(one.recording for one in study.viewings)
    task = "Watching the videos" if tracked else "Watching the videos, and predicting gaze"
    films = [_film(video, not tracked) for video in progress.track(study.videos.values(), task)]
    examples, lost = [], defaultdict[str, list[str]](list)
    for one, row in progress.track([*zip(study.viewings, labels[:, usable], strict=True)], "Cleaning the recordings"):
        film = films[video := [*study.videos].index(one.video)]
        signals = _signals(one.recording, film) if one.recording else (None, film.predicted)
        for what, signal in zip(("pupil sizes", "gaze on the video"), signals, strict=True):
            lost[what] += [f"{one.participant} on {one.video}"] * bool(one.recording and not signal)
        if row.isfinite().any():
            examples.append(Example(one.participant, video, row, *signals))
    notes += (f"Recordings with no usable {what}: {some(which)}." for what, which in lost.items() if which)
    split = Split(*([one for one in examples if one.participant in group] for group in groups))
    return Lesson(kept, [film.features for film in films], split, "recorded" if tracked else "predicted", notes)


def normalised(viewings: Sequence[Viewing], dimensions: Sequence[Dimension]) -> Tensor:
    """(viewings, dimensions): whether each rating's z-score, among its person's on that dimension, is above zero."""
    scores = torch.tensor([[one.ratings.get(d.id, torch.nan) for d in dimensions] for one in viewings]).double()
    for person in {one.participant for one in viewings}:
        own = torch.tensor([one.participant == person for one in viewings])
        offsets = scores[own] - scores[own].nanmean(dim=0)
        spread = offsets.square().nanmean(dim=0).sqrt()
        scores[own] = torch.where(spread > 1e-9, offsets / spread, torch.nan)
    return torch.where(scores.isnan(), torch.nan, (scores > 1e-9).float())


def parted(people: set[str], seed: int = 0) -> tuple[set[str], set[str], set[str]]:
    """70, 15 and 15 in a hundred. Nobody is in two parts."""
    order, held = random.Random(seed).sample(sorted(people), len(people)), max(1, round(_HELD_OUT * len(people)))
    return set(order[2 * held :]), set(order[held : 2 * held]), set(order[:held])


def _film(video: Video, predict: bool) -> _Film:
    frames = video.frames()
    features, aspect = stem.features(frames), frames[0].width / frames[0].height
    if not predict:
        return _Film(features, aspect, None)
    from roomwise.models.vision import gaze

    seen = np.zeros(len(frames), bool)
    seen[np.linspace(0, len(frames) - 1, _PREDICTED).round().astype(int)] = True
    maps = attention.from_densities(gaze.predict([frames[second] for second in np.flatnonzero(seen)], quick=True))
    return _Film(features, aspect, Signal(torch.from_numpy(maps[:, None]), torch.from_numpy(seen)))


def _signals(recording: Recording, film: _Film) -> tuple[Signal | None, Signal | None]:
    length = len(film.features)
    images, seen = pupils.images(pupils.response(pupils.clean(recording.seconds, recording.pupils, length)))
    maps = attention.maps(recording.seconds, recording.gaze_on(film.aspect), length, film.aspect)
    return _signal(images, seen), _signal(maps[:, None], maps.max(axis=(1, 2)) > 0)


def _signal(images: np.ndarray, seen: np.ndarray) -> Signal | None:
    return Signal(torch.from_numpy(images[seen]), torch.from_numpy(seen)) if seen.any() else None


def _joined(signals: Sequence[Signal | None], seconds: int) -> Signal | None:
    if not any(signals):
        return None
    unseen = torch.zeros(seconds, dtype=torch.bool)
    seen = pad_sequence([unseen, *(one.seen if one else unseen for one in signals)], batch_first=True)[1:]
    return Signal(torch.cat([one.images for one in signals if one]), seen)
