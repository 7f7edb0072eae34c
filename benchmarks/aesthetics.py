"""The dual-branch CNN-LSTM on a simulated study, and pupil images on real traces.

The simulated figures show that the tool learns a signal that is there. They say nothing about people or real rooms.
"""

import argparse
import csv
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks import DATA
from benchmarks import simulated_study as simulated
from roomwise import Roomwise
from roomwise.models.aesthetics import pupils, stem
from roomwise.models.aesthetics.network import Rater, Signal, Temporal
from roomwise.readers.file import File
from roomwise.readers.study import folder
from roomwise.training.aesthetics import examples, fitting, scoring
from roomwise.training.aesthetics.examples import Example, Lesson, Split

ABLATIONS = {
    "without attention maps": {"gaze": None},
    "without pupils": {"pupils": None},
    "without either": {"gaze": None, "pupils": None},
}


def means(scores, column):
    kinds = simulated.OBJECTIVE, simulated.SUBJECTIVE
    return [np.mean([getattr(score, column) for score in scores if score.label in kind]) for kind in kinds]


def new_rooms(model, place, seed, seconds):
    """How often it puts a room that nobody rated on the side that its traits call for."""
    rng, right = np.random.default_rng(seed + 1000), defaultdict(list)
    for room in simulated.traits(16, rng):
        simulated.write_video(path := place / "new.mp4", simulated.walk(room, seconds, rng))
        for one in model.rate(folder.each_second(File(path.read_bytes(), path.name))):
            right[one.label in simulated.OBJECTIVE].append(one.high == (simulated.MIXES[one.label][:5] @ room > 0))
    return [np.mean(right[True]), np.mean(right[False])]


def shuffle(path, seed):
    header, *rows = csv.reader(path.read_text().splitlines())
    order = np.random.default_rng(seed).permutation(len(rows))
    mixed = [row[:2] + rows[other][2:] for row, other in zip(rows, order, strict=True)]
    path.write_text("\n".join(",".join(row) for row in [header, *mixed]))


def study(place, seed, seconds):
    """Each row's objective and subjective accuracy."""
    simulated.write(data := place / "study", seed=seed, seconds=seconds)
    with Roomwise(place / "store") as roomwise:
        scores = roomwise.train("aesthetics", data).scores
        yield "majority", means(scores, "majority")
        yield "the same video's majority", means(scores, "same_video")
        yield "full model, tested with gaze", means(scores, "with_gaze")
        yield "full model, tested on video alone", means(scores, "accuracy")
        dimensions = [*roomwise.ontology.dimensions.values()]
        whole = examples.lesson(folder.read(data, dimensions), dimensions)
        for name, removed in ABLATIONS.items():
            lesson = replace(whole, split=Split(*([one._replace(**removed) for one in part] for part in whole.split)))
            yield name, means(scoring.report(fitting.fit(lesson), lesson).scores, "with_gaze")
        yield "full model, new rooms (chance is 0.5)", new_rooms(roomwise._study_model(), place, seed, seconds)
        shuffle(data / "ratings.csv", seed)
        scores = roomwise.train("aesthetics", data).scores
        yield "shuffled ratings, tested with gaze", means(scores, "with_gaze")
        yield "shuffled ratings, majority", means(scores, "majority")


def simulation(studies, seconds):
    rows = defaultdict(list)
    for seed in range(studies):
        with tempfile.TemporaryDirectory() as place:
            for name, figures in study(Path(place), seed, seconds):
                rows[name].append(figures)
    print(
        f"SIMULATED: {studies} studies of 28 people, each rating 8 of 16 videos of {seconds} s. 4 people are held out."
    )
    print(f"{'accuracy: mean (lowest to highest)':40} {'objective':24} subjective")
    for name, figures in rows.items():
        cells = (f"{one.mean():.3f} ({one.min():.2f} to {one.max():.2f})" for one in np.transpose(figures))
        print(f"{name:40}", *(f"{cell:24}" for cell in cells), flush=True)


def real_pupils():
    trials = defaultdict(list)
    with (DATA / "vision" / "pupil-classes" / "pupil.csv").open() as file:
        for row in csv.DictReader(file):
            sample = [float(row[name]) for name in ("time_ms", "pupil_left", "pupil_right")]
            trials[row["participant"], row["label"], row["trial"]].append(sample)
    people, hard = np.array([who for who, _, _ in trials]), np.array([label == "hard" for _, label, _ in trials])
    traces = [pupils.clean(rows[:, 0] / 1000, rows[:, 1:], 10) for rows in map(np.array, trials.values())]
    pictured = [pupils.images(pupils.response(trace)) for trace in traces]
    sizes = np.nanmean(traces, axis=1, keepdims=True)
    features = {
        "mean pupil size": sizes,
        "the same, less the person's own mean": sizes - [[np.nanmean(sizes[people == who])] for who in people],
        "mean change from the start": [[np.nanmean(pupils.response(trace))] for trace in traces],
        "pupil images, logistic regression": [images.ravel() for images, _ in pictured],
    }
    model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    guesses = {
        name: cross_val_predict(model, np.nan_to_num(rows), hard, groups=people, cv=LeaveOneGroupOut())
        for name, rows in features.items()
    }
    guesses["pupil images, the temporal branch"] = temporal_branch(people, hard, pictured)
    print(f"REAL: easy or hard arithmetic, {len(hard)} traces, each of {len(set(people))} people held out in turn.")
    for name, guessed in {"majority": np.full(len(hard), hard.mean() > 0.5), **guesses}.items():
        print(f"{name:40} {(guessed == hard).mean():.3f} ({(guessed == hard).sum()} of {len(hard)})")


def temporal_branch(people, hard, pictured):
    """With a blank video. The next person along is the one that training stops by."""
    signals = [Signal(torch.from_numpy(images[seen]), torch.from_numpy(seen)) for images, seen in pictured]
    every = [Example(p, 0, torch.tensor([float(h)]), s, None) for p, h, s in zip(people, hard, signals, strict=True)]
    names, guessed = sorted(set(people)), np.zeros(len(hard), bool)
    for tested, stopped in zip(names, np.roll(names, -1), strict=True):
        parts = set(names) - {tested, stopped}, {stopped}, {tested}
        split = Split(*([one for one in every if one.participant in part] for part in parts))
        lesson = Lesson([], [torch.zeros(10, stem.CHANNELS, 1, 1)], split, "recorded", [])
        torch.manual_seed(0)
        fitting.converge(network := Rater(1, [Temporal(1)]), lesson, "Training")
        guessed[people == tested] = fitting.logits(network, lesson, split.test)[:, 0] > 0
    return guessed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=3, help="simulated ones; 0 runs only the real traces")
    parser.add_argument("--seconds", type=int, default=12, help="of each simulated video")
    arguments = parser.parse_args()
    real_pupils()
    if arguments.studies:
        simulation(arguments.studies, arguments.seconds)
