import numpy as np
import pytest
import torch

from roomwise.models.aesthetics import attention, pupils, stem
from roomwise.models.aesthetics.network import Batch, DualBranch


@pytest.mark.parametrize("hertz", [30, 60, 1000])
def test_cleaning_bridges_blinks_drops_spikes_and_leaves_long_gaps(hertz):
    times = np.arange(6 * hertz) / hertz
    left = 3 + 0.05 * times + np.random.default_rng(0).normal(0, 0.005, len(times))
    left[hertz // 2] = 7
    left[np.abs(times - 2) < 0.13] *= 0.7
    left[(np.abs(times - 2) < 0.1) | (np.abs(times - 4.5) < 0.5)] = np.nan
    right = np.where(times < 3, left + 0.4, np.nan)
    trace = pupils.clean(times, np.column_stack([left, right]), 6)
    np.testing.assert_allclose(trace[:60], 3.2 + 0.05 * (np.arange(60) + 0.5) / pupils.SIDE, atol=0.02)
    assert pupils.images(pupils.response(trace))[1].tolist() == [True, True, True, True, False, True]


@pytest.mark.parametrize("samples", [0, 100])
def test_no_pupil_gives_no_images(samples):
    trace = pupils.clean(np.arange(samples) / 50, np.full((samples, 2), np.nan), 2)
    assert not pupils.images(pupils.response(trace))[1].any()


def test_the_fields_follow_their_definitions():
    x = np.array([0.0, 0.6, 1.0])
    (summation,), (difference,) = pupils.angular_fields(x[None])
    y = np.sqrt(1 - x**2)
    np.testing.assert_allclose(summation, np.outer(x, x) - np.outer(y, y), atol=1e-12)
    np.testing.assert_allclose(difference, np.outer(y, x) - np.outer(x, y), atol=1e-12)
    (field,) = pupils.transition_fields(np.tile([0.0, 1.0], 8), np.ones(16, bool))
    assert field[:2, :2].tolist() == [[0, 1], [1, 0]]


def test_each_second_has_its_own_attention_map():
    gaze = np.array([[0.1, 0.2], [0.9, 0.8], [1.4, 0.5], [np.nan, np.nan]])
    maps = attention.maps(np.array([0.5, 1.5, 2.2, 2.5]), gaze, 3, 16 / 9)
    assert [np.unravel_index(one.argmax(), one.shape) for one in maps[:2]] == [(3, 3), (14, 28)]
    assert not maps[2].any()


def test_a_short_video_is_rated_alike_beside_a_long_one():
    torch.manual_seed(0)
    network, videos = DualBranch(2).eval(), [torch.randn(seconds, stem.CHANNELS, 8, 14) for seconds in (2, 5)]
    torch.testing.assert_close(network(Batch.of(videos, [1, 0]))[1], network(Batch.of(videos, [0]))[0])
