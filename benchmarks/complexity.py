"""Visual complexity against people's scores on SAVOIAS, beside each of the cues that it is the mean of."""

import csv

import numpy as np
from scipy import stats

from benchmarks import DATA
from roomwise import readers
from roomwise.models.vision import siglip
from roomwise.ontology import shipped
from roomwise.readers.file import File
from roomwise.readers.impressions import gauges, rating
from roomwise.readers.pictures import open_picture


def main():
    folder, ontology = DATA / "vision" / "complexity-savoias", shipped()
    with (folder / "scores.csv").open() as file:
        rows = list(csv.DictReader(file))
    pictures = [open_picture(File(readers.load(folder / row["image"])[1], "picture")) for row in rows]
    seen = list(zip(pictures, siglip.embed_pictures(pictures), strict=True))
    cues = [rating.cues(ontology.dimensions["complexity"], gauges.standard(p), vector) for p, vector in seen]
    columns = {"Roomwise": [rating.scores(picture, vector, ontology)["complexity"] for picture, vector in seen]}
    columns |= {f"only {name}": [one[name] for one in cues] for name in cues[0]}
    people = np.array([float(row["complexity"]) for row in rows])
    for name, scores in columns.items():
        result = stats.pearsonr(scores, people)
        low, high = result.confidence_interval()
        print(f"{name}: r = {result.statistic:.3f} ({low:.2f} to {high:.2f}), {len(rows)} pictures")


if __name__ == "__main__":
    main()
