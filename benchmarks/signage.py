"""Whether `signs compare` reaches the right verdict: against a faint copy, a copy with two signs alike, and itself.

The baseline looks at the artwork alone: the higher mean contrast wins, and the nearest pair in pixels is confused.
Give `quick` for rough detectors and fewer frames.
"""

import sys
import time
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from statistics import fmean

import numpy as np
from PIL import Image

from roomwise.media import encoding
from roomwise.readers.file import File
from roomwise.signage import comparing, designs
from roomwise.signage.designs import Candidate
from roomwise.tools.signage import words

ARTWORK = Path(__file__).parents[1] / "examples" / "signs" / "bold"
PAIR = ("lift", "stairs")


def candidate(name, artwork):
    pngs = {label: encoding.png(Image.fromarray(drawing)) for label, drawing in artwork.items()}
    return Candidate.read(name, [File(png, f"{label}.png") for label, png in pngs.items()])


def faded(drawing):
    """The ink keeps 15% of its difference from the plate."""
    plate = np.median(drawing[..., :3], axis=(0, 1))
    return np.dstack([plate + 0.15 * (drawing[..., :3] - plate), drawing[..., 3]]).astype(np.uint8)


def dotted(drawing):
    """With a white square of 24 pixels, in 256."""
    copy = drawing.copy()
    copy[50:74, 50:74, :3] = 255
    return copy


def nearest_pair(design):
    art = design.artwork
    return min(combinations(design.labels, 2), key=lambda pair: np.abs(art[pair[0]] - art[pair[1]].astype(int)).mean())


def main(effort):
    bold = Candidate.read("bold", [File(path.read_bytes(), path.name) for path in ARTWORK.glob("*.svg")])
    art, other_seeds = bold.design.artwork, effort._replace(seeds=[seed + 10 for seed in effort.seeds])
    rivals = [
        (candidate("faint", {label: faded(drawing) for label, drawing in art.items()}), effort, "bold"),
        (candidate("alike", art | {PAIR[0]: dotted(art[PAIR[1]])}), effort, "bold"),
        (replace(bold, name="itself, other seeds"), other_seeds, None),
    ]
    bold = bold.learnt(effort)
    for rival, its_effort, expected in rivals:
        start = time.perf_counter()
        result, _ = comparing.compare(bold, rival.learnt(its_effort), [], effort)
        gap = fmean(f.contrast for f in bold.faces) - fmean(f.contrast for f in rival.faces)
        baseline = None if abs(gap) < 0.5 else "bold" if gap > 0 else rival.name
        print(f"\nAgainst {rival.name}: expected {expected}, got {result.winner}; baseline {baseline}")
        print(result.verdict, *(" | ".join(row) for row in words.overall(result)), sep="\n")
        print(words.confused(result.trials[1]), f"Baseline's pair: {nearest_pair(rival.design)}")
        print(f"{time.perf_counter() - start:.0f} s to learn one design and compare", flush=True)


if __name__ == "__main__":
    main(designs.QUICK._replace(signs=designs.FULL.signs) if "quick" in sys.argv else designs.FULL)
