"""Small line charts that share their axes."""

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure

_COLUMNS = 4


def along(seconds: Sequence[float], scores: Mapping[str, Sequence[float]], dashed: Sequence[str], note: str) -> Figure:
    """A panel for each of `scores`, which run from 0 to 1."""
    rows = -(-len(scores) // _COLUMNS)
    figure = Figure((10, 1.7 * rows + 0.5), dpi=110, layout="constrained")
    first = None
    for number, (name, values) in enumerate(scores.items(), 1):
        axes = figure.add_subplot(rows, _COLUMNS, number, sharex=first, ylim=(0, 1), yticks=(0, 0.5, 1))
        first = first or axes
        axes.axhline(0.5, color="0.85", linewidth=1)
        axes.plot(seconds, values, "--" if name in dashed else "-", color="0.45" if name in dashed else "#1f6f63")
        axes.set_title(name, loc="left", fontsize=10, parse_math=False)
        axes.tick_params(labelsize=8)
        axes.spines[["top", "right"]].set_visible(False)
    figure.supxlabel(note, fontsize=9)
    return figure
