"""The shipped gaze predictor on OSIE's test split, by the MIT saliency benchmark's measures, and its speed.

The baselines ignore the picture: the training split's mean map, and a Gaussian at the centre with its spread.
"""

import time
from statistics import median

import torch
from torch import Tensor

from benchmarks import DATA
from roomwise.models.vision import gaze
from roomwise.training.gaze import osie, scores


def centre_prior(mean: Tensor) -> Tensor:
    bells = []
    for shares in (mean.sum(1), mean.sum(0)):
        squares = torch.linspace(-1, 1, len(shares)) ** 2
        bells.append(torch.exp(-squares / (2 * squares @ shares / shares.sum())))
    return torch.outer(*bells)


def report(name: str, maps: Tensor, fixations: Tensor, note: str = "") -> None:
    truth = gaze.blurred(fixations, osie.SIGMA)
    measures = {
        "CC": scores.cc(maps, truth),
        "NSS": scores.nss(maps, fixations),
        "AUC-Judd": torch.stack([scores.auc_judd(*pair) for pair in zip(maps, fixations, strict=True)]),
        "KL": scores.kl(maps, truth),
        "SIM": scores.sim(maps, truth),
    }
    cells = (f"{measure} {each.mean():.3f} ±{each.std() / len(each) ** 0.5:.3f}" for measure, each in measures.items())
    print(f"{name:22}", *cells, note, sep="  ")


def main() -> None:
    pictures, fixations = osie.load(DATA, "test")
    mean = gaze.blurred(osie.load(DATA, "train").fixations.sum(0), osie.SIGMA)
    print(f"{len(pictures)} pictures; ± is the standard error; {torch.get_num_threads()} threads")
    report("centre prior", centre_prior(mean).expand_as(fixations), fixations)
    report("mean training map", mean.expand_as(fixations), fixations)
    for name, quick in (("gaze predictor, quick", True), ("gaze predictor", False)):
        maps, seconds = [], []
        for picture in pictures:
            start = time.perf_counter()
            maps.append(torch.from_numpy(gaze.predict([picture], quick)[0]))
            seconds.append(time.perf_counter() - start)
        report(name, torch.stack(maps), fixations, f"median {median(seconds):.2f} s a picture")


if __name__ == "__main__":
    main()
