"""The harmony score against people's ratings of five-colour palettes (O'Donovan, Agarwala and Hertzmann 2011).

Nothing is fitted to the ratings. The score's form was chosen among published models on the train split.
"""

import csv
from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from statistics import correlation, fmean

from benchmarks import DATA
from roomwise.rooms.colour import hue
from roomwise.tools.colour import pair_harmony, palette_score
from roomwise.tools.colour.perception import ou_luo
from roomwise.tools.colour.wheel import span

SCORES: dict[str, Callable[[Sequence[str]], float]] = {
    "hue span alone (negated)": lambda codes: -span([h for h in map(hue, codes) if h is not None]),
    "Ou–Luo 2006, all pairs": lambda codes: fmean(ou_luo(*pair) for pair in combinations(codes, 2)),
    "Ou–Luo 2006, neighbours": lambda codes: fmean(ou_luo(*pair) for pair in pairwise(codes)),
    "Roomwise, all pairs (no positions)": lambda codes: fmean(pair_harmony(*pair) for pair in combinations(codes, 2)),
    "Roomwise, neighbours": palette_score,
}


def main() -> None:
    with (DATA / "text" / "colour-palette-ratings" / "palettes.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    splits = {
        name: [i for i, row in enumerate(rows) if name in (row["split"], "all")] for name in ("train", "test", "all")
    }
    print(
        f"{'Pearson r with the mean rating':36}", *(f"{f'{name} ({len(kept)})':>14}" for name, kept in splits.items())
    )
    for name, score in SCORES.items():
        scores = [score([row[f"c{i}"] for i in range(1, 6)]) for row in rows]
        rs = (
            correlation([scores[i] for i in kept], [float(rows[i]["rating"]) for i in kept]) for kept in splits.values()
        )
        print(f"{name:36}", *(f"{r:14.3f}" for r in rs))


if __name__ == "__main__":
    main()
