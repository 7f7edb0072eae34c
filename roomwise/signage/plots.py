"""A comparison's plots."""

import warnings
from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from roomwise.kg.signs import Index, Trial
from roomwise.media import encoding
from roomwise.signage.indices import SURE
from roomwise.signage.walks import Walk
from roomwise.tools.signage.words import INDICES

_COLOURS, _MARKERS = ("#1f6f8b", "#c8622a"), "os"
_PLOTTED: tuple[Index, ...] = ("confidence", "detection_time", "false_rate", "correction_time")
_WIDTH = 10


def plots(trials: Sequence[Trial], walks: Sequence[Walk]) -> dict[str, bytes]:
    """PNGs, by their captions."""
    figures = {
        "Each meaning's indices, with 95% intervals where it has three signs or more": _by_meaning(trials),
        "Confidence in the right meaning, as a sign is approached": _approach(trials, walks),
        "What each sign (a row) was taken for (a column), in % of its detections": _confusions(trials),
    }
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # a name in a script that the font lacks
        return {caption: encoding.png(figure) for caption, figure in figures.items()}


def _by_meaning(trials: Sequence[Trial]) -> Figure:
    meanings = _meanings(trials)
    figure = Figure((_WIDTH, 1.3 + 0.36 * len(meanings)), dpi=110, layout="constrained")
    for axes, index in zip(
        figure.subplots(1, len(_PLOTTED), sharey=True, gridspec_kw={"wspace": 0.08}), _PLOTTED, strict=True
    ):
        for number, trial in enumerate(trials):
            rows = {meanings.index(one.meaning) + 0.3 * number - 0.15: one for one in trial.meanings}
            for row, span in ((row, i) for row, one in rows.items() for i in one.intervals if i.index == index):
                axes.hlines(row, span.low, span.high, _COLOURS[number], alpha=0.6)
            values = np.array([getattr(one, index) for one in rows.values()], float)
            axes.plot(values, list(rows), _MARKERS[number], color=_COLOURS[number], markersize=5, clip_on=False)
        name, unit = INDICES[index]
        axes.set_title(name + ", s" * (unit == "s"), loc="left", fontsize=10)
        axes.set_xlim(0, 1 if index == "confidence" else max(axes.get_xlim()[1], 0.1))
        if unit == "share":
            axes.xaxis.set_major_formatter(PercentFormatter(1, 0))
        axes.set_yticks(range(len(meanings)), map(_plain, meanings))
        axes.set_ylim(len(meanings) - 0.5, -0.5)
        axes.grid(axis="x", color="0.92")
        axes.spines[["top", "right"]].set_visible(False)
    return _with_legend(figure, trials)


def _approach(trials: Sequence[Trial], walks: Sequence[Walk]) -> Figure:
    figure = Figure((_WIDTH, 3.2), dpi=110, layout="constrained")
    axes = figure.add_subplot(ylim=(0, 1), xlabel="Seconds since the sign came into view")
    for number, walk in enumerate(walks):
        steps, sure = np.transpose(
            [
                (
                    round((one.seconds - seed[0].seconds) * walk.footage.rate),
                    one.confidence * (one.label == track.meaning),
                )
                for track in walk.tracks
                for seed in track.seeds
                for one in seed
            ]
        )
        reached = np.unique(steps)
        means = [sure[steps == step].mean() for step in reached]
        axes.plot(reached / walk.footage.rate, means, marker=_MARKERS[number], color=_COLOURS[number], markersize=3)
    axes.axhline(SURE, color="0.6", linestyle=":")
    axes.annotate("sure", (0.005, SURE + 0.02), xycoords="axes fraction", color="0.4")
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.spines[["top", "right"]].set_visible(False)
    return _with_legend(figure, trials)


def _confusions(trials: Sequence[Trial]) -> Figure:
    meanings = sorted({*_meanings(trials), *(one.taken_for for trial in trials for one in trial.confusions)})
    scale = max(1, len(meanings) / 14)
    figure = Figure((_WIDTH * scale, min(5, 2.2 + 0.3 * len(meanings)) * scale), dpi=110, layout="constrained")
    for axes, trial in zip(figure.subplots(1, len(trials)), trials, strict=True):
        shares = np.zeros((len(meanings),) * 2)
        for one in trial.confusions:
            row, column = meanings.index(one.meaning), meanings.index(one.taken_for)
            shares[row, column] = one.share
            ink = "white" if one.share > 0.3 else "black"
            axes.text(column, row, round(100 * one.share) or "<1", ha="center", va="center", fontsize=8, color=ink)
        np.fill_diagonal(shares, np.nan)
        axes.set_facecolor("0.85")
        axes.imshow(shares, "Reds", vmin=0, vmax=0.5, aspect="auto")
        axes.set_xticks(range(len(meanings)), map(_plain, meanings), rotation=40, ha="right")
        axes.set_yticks(range(len(meanings)), map(_plain, meanings))
        axes.set_title(_plain(trial.design or ""), loc="left", fontsize=10)
    return figure


def _with_legend(figure: Figure, trials: Sequence[Trial]) -> Figure:
    names = [_plain(trial.design or "") for trial in trials]
    figure.legend(figure.axes[0].lines[: len(trials)], names, loc="outside upper right", ncols=2, frameon=False)
    return figure


def _meanings(trials: Sequence[Trial]) -> list[str]:
    return sorted({one.meaning for trial in trials for one in trial.meanings})


def _plain(text: str) -> str:
    """Short, and never read as a formula."""
    return (text if len(text) <= 28 else f"{text[:20]}…{text[-7:]}").replace("_", " ").replace("$", r"\$")
