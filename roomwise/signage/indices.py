"""The five indices, from what a detector read in each frame; their intervals; and which of two designs does better."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple, get_args

import numpy as np

from roomwise.kg.signs import Confusion, Difference, Index, Interval
from roomwise.models.vision.signs.boxes import Floats

SURE = 0.7
FEWEST = 5  # signs; resampling fewer says little

_DRAWS = 1_000
# The least gain that is called clear, with its sign. A design that is never seen has an even confidence and nothing to
# correct, so those two indices don't decide.
_GAINS: dict[Index, float] = {"confidence": 0.02, "detection_time": -0.2, "false_rate": -0.01}


class Reading(NamedTuple):
    """Of a sign that is in view. With no label, it was missed."""

    seconds: float
    label: str | None = None
    confidence: float = 0


class Track(NamedTuple):
    """One sign: its true meaning, and each seed's readings in the same frames."""

    meaning: str
    seeds: Sequence[Sequence[Reading]]


def indices(tracks: Sequence[Track]) -> dict[str, Any]:
    """The fields of `Indices`, but for the intervals."""
    figures = {name: None if np.isnan(value) else round(value, 6) for name, value in _figures(_tallies(tracks)).items()}
    return {"count": len(tracks), **figures}


def intervals(tracks: Sequence[Track]) -> list[Interval]:
    if len(tracks) < 3:
        return []
    return [Interval(index=index, low=low, high=high) for index, low, high in _spans(_resampled(tracks, 0, 1))]


def differences(
    first: Sequence[Track], second: Sequence[Track], names: Sequence[str], paired: bool
) -> list[Difference]:
    """`paired`: they are the same places on the same walks, and so are drawn together."""
    if min(len(first), len(second)) < FEWEST:
        return []
    ones, others = indices(first), indices(second)
    found = []
    for index, low, high in _spans(_resampled(first, 0, 1) - _resampled(second, 0 if paired else 2, 3)):
        if ones[index] is not None and others[index] is not None:
            estimate = round(ones[index] - others[index], 6)
            gain = estimate / _GAINS[index] if index in _GAINS and not low <= 0 <= high else 0
            better = names[gain < 0] if abs(gain) >= 1 else None
            found.append(Difference(index=index, estimate=estimate, low=low, high=high, better=better))
    return found


def confusions(tracks: Sequence[Track]) -> list[Confusion]:
    read = [(track.meaning, one.label) for track in tracks for seed in track.seeds for one in seed if one.label]
    detections = Counter(meaning for meaning, _ in read)
    found = [
        Confusion(meaning=meaning, taken_for=label, share=round(count / detections[meaning], 6))
        for (meaning, label), count in Counter(read).items()
        if label != meaning
    ]
    return sorted(found, key=lambda confusion: -confusion.share)


def _tally(meaning: str, readings: Sequence[Reading]) -> tuple[float, ...]:
    """A sign that is never sure, or never put right, counts until it leaves the view."""
    start, end = readings[0].seconds, readings[-1].seconds
    right = [one for one in readings if one.label == meaning]
    sure = [one.seconds for one in right if one.confidence >= SURE]
    detections = [one for one in readings if one.label]
    turns = [(wrong, next(run).seconds) for wrong, run in groupby(detections, lambda one: one.label != meaning)]
    lapses = [
        until - since for (wrong, since), (_, until) in zip(turns, [*turns[1:], (False, end)], strict=False) if wrong
    ]
    confidence, wait = sum(one.confidence for one in right) / len(readings), (sure or [end])[0] - start
    wrong = len(detections) - len(right)
    return confidence, wait, bool(sure), end - start, wrong, len(detections), sum(lapses), len(lapses)


def _tallies(tracks: Sequence[Track]) -> Floats:
    """(signs, seeds, what `_tally` gives)."""
    return np.array([[_tally(track.meaning, seed) for seed in track.seeds] for track in tracks], float)


def _figures(tallies: Floats) -> dict[str, float]:
    confidence, wait, recognised, in_view, wrong, detections, lapsed, lapses = tallies.mean((0, 1)).tolist()
    return {
        "confidence": confidence,
        "deviation": float(tallies[..., 0].std(0).mean()) if len(tallies) > 1 else np.nan,
        "detection_time": wait,
        "false_rate": wrong / detections if detections else np.nan,
        "correction_time": lapsed / lapses if lapses else 0,
        "recognised": recognised,
        "in_view": in_view,
    }


def _resampled(tracks: Sequence[Track], sign_draw: int, seed_draw: int) -> Floats:
    """(draws, indices). The same `sign_draw` picks the same signs."""
    tallies = _tallies(tracks)
    count, trained, _ = tallies.shape
    signs = np.random.default_rng(sign_draw).integers(count, size=(_DRAWS, count))
    # Drawing one fewer than there are undoes the narrowness of a bootstrap of so few.
    seeds = np.random.default_rng(seed_draw).integers(trained, size=(_DRAWS, max(1, trained - 1)))
    drawn = (_figures(tallies[rows][:, columns]) for rows, columns in zip(signs, seeds, strict=True))
    return np.array([[figures[index] for index in get_args(Index)] for figures in drawn])


def _spans(draws: Floats) -> Iterator[tuple[Index, float, float]]:
    for index, values in zip(get_args(Index), draws.T, strict=True):
        if not np.isnan(values).all():
            yield index, *np.nanquantile(values, (0.025, 0.975)).round(6).tolist()
