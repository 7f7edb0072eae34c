"""The five indices and the tracker, on cases whose answers are worked out by hand."""

import numpy as np
import pytest
from PIL import Image

from roomwise.models.vision.signs.detector import Found
from roomwise.signage import indices, tracking
from roomwise.signage.indices import Reading, Track
from roomwise.signage.tracking import Glimpse


def track(meaning, *frames):
    """A frame each half second: a label and its confidence, or () for a miss."""
    return Track(meaning, [[Reading(n / 2, *frame) for n, frame in enumerate(frames)]])


LIFT = track("lift", (), ("stairs", 0.4), ("stairs", 0.3), ("lift", 0.6), ("lift", 0.9))
EXIT = track("exit", ("exit", 0.8), ("lift", 0.5), ("exit", 1.0), ("exit", 1.0))


def five(tracks):
    found = indices.indices(tracks)
    return [found[name] for name in ("confidence", "deviation", "detection_time", "false_rate", "correction_time")]


def test_the_indices_are_exact():
    assert five([LIFT]) == [0.3, None, 2.0, 0.5, 1.0]
    assert five([EXIT]) == [0.7, None, 0.0, 0.25, 0.5]
    assert five([LIFT, EXIT]) == [0.5, 0.2, 1.0, 0.375, 0.75]
    assert [tuple(dict(one).values()) for one in indices.confusions([EXIT, LIFT])] == [
        ("lift", "stairs", 0.5),
        ("exit", "lift", 0.25),
    ]


def test_a_sign_that_is_never_seen_or_never_put_right_counts_until_it_is_gone():
    assert five([track("lift", (), (), ())]) == [0, None, 1.0, None, 0]
    assert five([track("lift", (), ("exit", 0.9), (), ("exit", 0.9))]) == [0, None, 1.5, 1.0, 1.0]


def noisy(seed, level, signs=20, seeds=(0, 0, 0)):
    rng = np.random.default_rng(seed)
    return [
        Track("a", [[Reading(0, "a", level + shift + rng.normal(0, 0.05))] for shift in seeds]) for _ in range(signs)
    ]


def better(first, second):
    return {one.index: one.better for one in indices.differences(first, second, "AB", paired=False) if one.better}


def test_only_a_gap_beyond_the_spread_of_signs_and_seeds_is_clear():
    assert better(noisy(0, 0.5), noisy(1, 0.6)) == {"confidence": "B"}
    assert better(noisy(0, 0.5), noisy(1, 0.5)) == {}
    assert better(noisy(0, 0.5, seeds=(-0.3, 0, 0.3)), noisy(1, 0.6)) == {}
    assert better(noisy(0, 0.2, signs=4), noisy(1, 0.9, signs=4)) == {}


def sign(label, x, side=20, confidence=0.9):
    return Found(label, confidence, (x, 50, x + side, 50 + side), {label: 1.0})


def test_a_sign_keeps_its_track_through_a_misreading_and_a_gap_and_means_what_it_reads_as_from_near_by():
    frames = [[sign("stairs" if n < 7 else "lift", 100 + 3 * n, 14 + 2 * n), sign("exit", 300)] for n in range(10)]
    frames[4] = [sign("cafe", 500)]  # a flicker
    paths = tracking.follow([Glimpse(n / 10, [found]) for n, found in enumerate(frames)])
    assert [(path.meaning, len(path.boxes)) for path in paths] == [("lift", 9), ("exit", 9)]


def test_a_swing_of_the_camera_is_allowed_for():
    wall = Image.fromarray(np.random.default_rng(0).integers(0, 255, (12, 60), np.uint8)).resize((900, 180))
    swing = tracking.motion(wall.crop((40, 0, 360, 180)), wall.crop((0, 0, 320, 180)))
    assert swing[:, 2] == pytest.approx((40, 0), abs=1)
    assert len(tracking.follow([Glimpse(n / 10, [[sign("exit", 40 * n)]], swing) for n in range(5)])) == 1
    assert tracking.follow([Glimpse(n / 10, [[sign("exit", 40 * n)]]) for n in range(5)]) == []


def test_a_sign_that_comes_back_into_view_is_the_same_but_a_smaller_one_is_the_next():
    frames = [[sign("exit", 0)]] * 3 + [[]] * 5 + [[sign("exit", 300, 30)]] * 3 + [[sign("exit", 150, 12)]] * 3
    assert [len(path.boxes) for path in tracking.follow([Glimpse(n / 10, [f]) for n, f in enumerate(frames)])] == [6, 3]
