"""Draws what a study's model went by: Grad-CAM and temporal attention."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

from roomwise.media import encoding

Array = NDArray[np.float32]

_COLUMNS = 5
_THUMBNAILS = 8


def drawn(
    frames: Sequence[Image.Image], labels: Sequence[str], heat: Array, attention: Array | None
) -> dict[str, bytes]:
    """PNG files by name."""
    figures = {"grad-cam": _grad_cam(frames, heat, labels)}
    if attention is not None:
        figures["temporal-attention"] = _temporal_attention(frames, attention, labels)
    return {name: encoding.png(figure) for name, figure in figures.items()}


def _grad_cam(frames: Sequence[Image.Image], heat: Array, labels: Sequence[str]) -> Figure:
    """For each dimension, the frame that speaks most for a high rating, and where in it. `heat` is (K, T, h, w)."""
    columns = min(_COLUMNS, len(labels))
    rows, tall = -(-len(labels) // columns), min(frames[0].height / frames[0].width, 1.8)
    figure = Figure((max(3 * columns, 6), rows * (3 * tall + 0.35) + 0.5), layout="constrained")
    figure.suptitle("Grad-CAM: what the study's model takes as a sign of a high rating")
    for place, (label, maps) in enumerate(zip(labels, heat, strict=True), 1):
        second = int(maps.sum(axis=(1, 2)).argmax())
        frame, axes = frames[second], figure.add_subplot(rows, columns, place)
        smooth = Image.fromarray(maps[second] / (maps[second].max() or 1)).resize(frame.size, Image.Resampling.BICUBIC)
        share = np.asarray(smooth).clip(0, 1)
        axes.imshow(frame)
        axes.imshow(share, cmap="inferno", vmin=0, vmax=1, alpha=0.75 * share)
        where = ": nothing" if not maps.any() else f", at {second} s" * (len(frames) > 1)
        axes.set_title(label + where, fontsize=10, parse_math=False)
        axes.set_axis_off()
    return figure


def _temporal_attention(frames: Sequence[Image.Image], weights: Array, labels: Sequence[str]) -> Figure:
    """`weights` is (K, T), and each row sums to one."""
    seconds, tall = len(frames), min(frames[0].height / frames[0].width, 1.8)
    heights = [1.1 * tall, 0.28 * len(labels) + 0.3]
    figure = Figure((11, sum(heights) + 1.1), layout="constrained")
    figure.suptitle("Temporal attention: the seconds that each rating rests on")
    strip, axes = figure.subplots(2, height_ratios=heights, sharex=True)
    shown = min(_THUMBNAILS, seconds)
    for start in np.arange(shown) * (width := seconds / shown):
        strip.imshow(frames[int(start + width / 2)], extent=(start, start + width, 0, 1), aspect="auto")
    strip.set_axis_off()
    ratios = weights * seconds
    extent = (0, seconds, len(labels) - 0.5, -0.5)
    image = axes.imshow(ratios, cmap="viridis", vmin=0, vmax=max(2, ratios.max()), extent=extent, aspect="auto")
    axes.set_yticks(range(len(labels)), labels, parse_math=False)
    axes.set_xlabel("seconds")
    figure.colorbar(image, ax=axes, label="weight (1 is even)")
    return figure
