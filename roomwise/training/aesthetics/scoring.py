"""Scores the network on the people who were set aside, beside two baselines."""

from statistics import median_low

import torch
from torch import Tensor

from roomwise.models.aesthetics.network import Rater
from roomwise.models.aesthetics.report import Score, StudyReport
from roomwise.training.aesthetics.examples import Lesson
from roomwise.training.aesthetics.fitting import labels, logits, unaided


def report(network: Rater, lesson: Lesson) -> StudyReport:
    train, validation, test = lesson.split
    taught, truth = labels(train), labels(test)

    def accuracy(high: Tensor) -> list[float]:
        right = torch.where(truth.isnan(), torch.nan, (high == truth).float())
        return [round(share, 3) for share in right.nanmean(dim=0).tolist()]

    overall, watched = taught.nanmean(dim=0), torch.tensor([one.video for one in train])
    # The overall share is added to settle ties, and videos that nobody else rated.
    leanings = torch.stack([(taught[watched == one.video] - 0.5).nansum(dim=0) + (overall - 0.5) / 2 for one in test])
    columns = {
        "ratings": truth.isfinite().sum(dim=0).tolist(),
        "accuracy": accuracy(logits(network, lesson, [unaided(one) for one in test]) > 0),
        "with_gaze": accuracy(logits(network, lesson, test) > 0)
        if lesson.gaze == "recorded"
        else [None] * len(overall),
        "majority": accuracy(overall > 0.5),
        "same_video": accuracy(leanings > 0),
    }
    learnt, stopped, tested = (len({one.participant for one in part}) for part in (train, validation, test))
    return StudyReport(
        gaze=lesson.gaze,
        videos=len(lesson.videos),
        viewings=sum(map(len, lesson.split)),
        seconds=median_low(map(len, lesson.videos)),
        split=(learnt, stopped, tested),
        scores=[
            Score(dimension=one.id, label=one.label, **{name: column[at] for name, column in columns.items()})
            for at, one in enumerate(lesson.dimensions)
        ],
        notes=[*lesson.notes],
    )
