"""A pupil trace, cleaned, as one small image a second: two Gramian angular fields and a Markov transition field."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

Array = NDArray[np.float64]

SIDE = 16  # of an image, and so the samples a second that are kept

_GRID = 8 * SIDE  # samples a second while cleaning, whatever the tracker's rate
_SPEED_MADS = 12  # a change this much faster than usual is an eyelid or a glitch
_BLINK_S = 0.075  # a gap this long has half-covered pupils on either side
_MARGIN_S = 0.05
_BRIDGED_S = 0.5  # a longer gap stays a gap
_SMOOTHING_S = 0.033  # a Gaussian that halves the power at 4 Hz
_BASELINE_S = 0.5
_LARGE_CHANGE = 0.15  # of the baseline
_STATES = 8


def clean(seconds: Array, eyes: Array, length: int) -> Array:
    """The diameter, SIDE times a second for `length` seconds, and NaN where it is unknown.

    `eyes` has a column for each eye, in any unit, with NaN where the tracker lost it.
    """
    grid = (np.arange(length * _GRID) + 0.5) / _GRID
    traces = np.array([trace for eye in eyes.T if np.isfinite(trace := _eye(seconds, eye, grid)).any()])
    if not len(traces):
        return np.full(length * SIDE, np.nan)
    # Eyes differ in size, so losing one would otherwise put a step in their mean.
    both = np.isfinite(traces).all(axis=0)
    if both.any():
        traces -= (traces[:, both] - traces[:, both].mean(axis=0)).mean(axis=1, keepdims=True)
    trace = _mean(traces, axis=0)
    known = np.isfinite(trace)
    smooth = ndimage.gaussian_filter1d(np.interp(grid, grid[known], trace[known]), _SMOOTHING_S * _GRID)
    return _mean(np.where(known, smooth, np.nan).reshape(-1, _GRID // SIDE), axis=1)


def response(trace: Array) -> Array:
    """The task-evoked change, as a share of the diameter at the start. It has no unit, so trackers can be mixed."""
    start = trace[np.isfinite(trace)][: round(_BASELINE_S * SIDE)]
    return trace / start.mean() - 1 if len(start) else trace


def images(change: Array) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """(seconds, 3, SIDE, SIDE), and which seconds have at least half of their samples."""
    known = np.isfinite(change)
    seen = known.reshape(-1, SIDE).mean(axis=1) >= 0.5
    if not seen.any():
        return np.zeros((len(seen), 3, SIDE, SIDE), np.float32), seen
    steps = np.arange(len(change))
    whole = np.interp(steps, steps[known], change[known])
    # One scale for every second: stretching each to its own range would lose how wide the pupil is.
    summation, difference = angular_fields((1 + np.tanh(whole / _LARGE_CHANGE)).reshape(-1, SIDE) / 2)
    return np.stack([summation, difference, transition_fields(whole, known)], axis=1).astype(np.float32), seen


def angular_fields(windows: Array) -> tuple[Array, Array]:
    """cos(φi + φj) and sin(φi − φj), where cos φ is a window's value, between 0 and 1."""
    angles = np.arccos(windows)
    rows, columns = angles[:, :, None], angles[:, None, :]
    return np.cos(rows + columns), np.sin(rows - columns)


def transition_fields(trace: Array, known: NDArray[np.bool_]) -> Array:
    """For each second, how likely the whole trace is to step from sample i's quantile to sample j's."""
    states = np.digitize(trace, np.quantile(trace[known], np.arange(1, _STATES) / _STATES))
    counts = np.zeros((_STATES, _STATES))
    np.add.at(counts, (states[:-1], states[1:]), known[:-1] & known[1:])
    chances: Array = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    windows = states.reshape(-1, SIDE)
    return chances[windows[:, :, None], windows[:, None, :]]


def _eye(seconds: Array, sizes: Array, grid: Array) -> Array:
    times, sizes = seconds[sizes > 0], sizes[sizes > 0]
    for keep in (_steady, _clear_of_blinks):
        if len(times) > 2:
            kept = keep(times, sizes)
            times, sizes = times[kept], sizes[kept]
    if len(times) <= 2:
        return np.full(len(grid), np.nan)
    after = np.searchsorted(times, grid).clip(1, len(times) - 1)
    within = (grid > times[0] - _MARGIN_S) & (grid < times[-1] + _MARGIN_S)
    return np.where(within & (times[after] - times[after - 1] <= _BRIDGED_S), np.interp(grid, times, sizes), np.nan)


def _steady(times: Array, sizes: Array) -> NDArray[np.bool_]:
    """The dilation-speed filter of Kret and Sjak-Shie (2019)."""
    steps = np.abs(np.diff(sizes) / np.diff(times))
    speeds: Array = np.maximum(np.r_[0, steps], np.r_[steps, 0])
    usual = np.median(speeds)
    # A tracker that rounds its sizes mostly doesn't move at all, which leaves no spread to go by.
    spread = np.median(np.abs(speeds - usual)) or speeds.mean()
    return np.asarray(speeds <= usual + _SPEED_MADS * spread)


def _clear_of_blinks(times: Array, _: Array) -> NDArray[np.bool_]:
    gaps = np.flatnonzero(np.diff(times) > _BLINK_S)
    begun = np.searchsorted(times[gaps] - _MARGIN_S, times)
    return np.asarray(begun == np.searchsorted(times[gaps + 1] + _MARGIN_S, times, side="right"))


def _mean(values: Array, axis: int) -> Array:
    counts = np.isfinite(values).sum(axis=axis)
    return np.where(counts, np.nansum(values, axis=axis) / np.maximum(counts, 1), np.nan)
