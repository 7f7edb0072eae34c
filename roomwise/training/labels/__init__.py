"""Trains the shipped category, room-type and style classifiers on the ontology, open rooms and model-written text."""

from pathlib import Path

from roomwise.models.classifier import Task, shipped_path
from roomwise.models.encoder import Encoder
from roomwise.ontology import Ontology, shipped
from roomwise.training._files import holding, rows, write
from roomwise.training.classifier import learn
from roomwise.training.labels.writing import Labelled, Writer

_OPEN_ROOMS = ("layouts/ithor", "layouts/sweethome3d")
_VIEWS = 3  # of each open room, with different objects left out


def examples(data: Path, ontology: Ontology) -> dict[Task, Labelled]:
    writer = Writer(ontology)
    rooms = [*_open_rooms(data, ontology, writer), *writer.room_types(80)]
    return {"category": writer.categories(45), "room-type": iter(rooms), "style": writer.styles(110)}


def train(data: Path | None, encoder: Encoder) -> Path:
    for task, labelled in examples(holding(data, *_OPEN_ROOMS), shipped()).items():
        nodes, labels = zip(*labelled, strict=True)
        write(shipped_path(task), learn(nodes, labels, encoder)[0].to_bytes())
    return shipped_path("category").parent


def _open_rooms(data: Path, ontology: Ontology, writer: Writer) -> Labelled:
    for folder in _OPEN_ROOMS:
        for room in rows(data / folder / "rooms.jsonl.gz"):
            if room["split"] == "train" and (room_type := ontology.room_type_of(room["type"].replace("_", " "))):
                names = [one["label"].replace("_", " ") for one in room["objects"] + room["fixtures"]]
                labels = [kind.label if (kind := ontology.kind_of(name)) else name for name in names]
                yield from ((writer.contents(list(dict.fromkeys(labels))), room_type.id) for _ in range(_VIEWS))
