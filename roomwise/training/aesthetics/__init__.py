"""Learns a studio's own study. Unlike the other recipes it writes nothing into the package: the model is the user's."""

from collections.abc import Sequence
from pathlib import Path

from roomwise.models.aesthetics.model import StudyModel
from roomwise.ontology.terms import Dimension
from roomwise.readers.study import folder
from roomwise.training.aesthetics import examples, fitting, scoring


def learn(data: Path, dimensions: Sequence[Dimension]) -> StudyModel:
    lesson = examples.lesson(folder.read(data, dimensions), dimensions)
    network = fitting.fit(lesson)
    return StudyModel(network, scoring.report(network, lesson))
