import subprocess
import sys

import pytest

from roomwise.errors import BadInput
from roomwise.models.classifier import Classifier, Example, shipped_path
from roomwise.models.encoder import Encoder
from roomwise.training import labels
from roomwise.training.labels.writing import Writer

ENCODER = Encoder()


def holding(*things):
    return Example("", [f"contains {thing}" for thing in things])


@pytest.mark.parametrize(
    ("task", "example", "label"),
    [
        ("category", Example("Hartwell Oak Bedside Cabinet"), "nightstand"),
        ("category", Example("Quinn Desk Chair with Wheels"), "office-chair"),
        ("category", Example("Quinn Desk with Chair"), "desk"),
        ("category", Example("NORRA\nA couch that opens out so that friends can stay the night."), "sofa-bed"),
        ("room-type", holding("double bed", "wardrobe", "lamp"), "bedroom"),
        ("room-type", holding("fridge", "hob", "sink"), "kitchen"),
        ("room-type", Example("Just a tub, a basin and a few towels."), "bathroom"),
        ("style", Example("Bare brick, black steel shelves and old factory lamps."), "industrial"),
        ("style", holding("rattan chair", "terracotta rug", "jute ottoman", "wall hanging"), "boho"),
    ],
)
def test_the_shipped_weights(task, example, label):
    assert Classifier.shipped(task).predict([example], ENCODER)[0].label == label


@pytest.mark.parametrize(
    ("task", "example"),
    [("category", Example("Item 4471")), ("room-type", holding("chair")), ("style", holding("bed", "desk", "chair"))],
)
def test_they_doubt_when_there_is_little_to_go_on(task, example):
    assert Classifier.shipped(task).predict([example], ENCODER)[0].confidence < 0.6


def test_they_are_small_and_know_the_labels_that_the_recipe_writes(ontology):
    writer = Writer(ontology)
    tasks = {
        "category": (writer.categories(2), ontology.kinds),
        "room-type": (writer.room_types(4), ontology.room_types),
        "style": (writer.styles(4), ontology.styles),
    }
    for task, (rows, terms) in tasks.items():
        assert {label for _, label in rows} == set(Classifier.shipped(task).labels) <= set(terms)
    assert sum(shipped_path(task).stat().st_size for task in tasks) < 6e6


def test_they_run_without_the_train_extra():
    code = """
import sys
sys.modules.update(torch=None, sklearn=None, scipy=None)
import roomwise.training.classifier
from roomwise.models.classifier import Classifier, Encoder, Example
print(Classifier.shipped("category").predict([Example("Pine bookshelf")], Encoder())[0].label)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "bookcase"


def test_the_recipe_reads_the_open_rooms(data, ontology):
    written = len([*Writer(ontology).room_types(80)])
    assert len([*labels.examples(data, ontology)["room-type"]]) > written + 300


def test_the_recipe_needs_its_data(tmp_path):
    with pytest.raises(BadInput, match="layouts/ithor"):
        labels.train(tmp_path, ENCODER)
