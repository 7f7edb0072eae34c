"""Trains the layout classifier on rooms furnished by people, and on generated rooms that the search laid out."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from roomwise.models.encoder import Encoder
from roomwise.models.layout import GROUPS, SHIPPED
from roomwise.ontology import shipped
from roomwise.rooms.model import Room
from roomwise.training._files import holding, write
from roomwise.training.layout import homes
from roomwise.training.layout.examples import example, labels

SOURCES = {"sweethome3d": 4, "ithor": 1}  # how often a room is seen in an epoch; iTHOR's have no doors
GENERATED = 2_000
EPOCHS = 24


def train(data: Path | None, encoder: Encoder) -> Path:
    data = holding(data, *(f"layouts/{name}" for name in SOURCES))
    from roomwise.training.layout.fitting import fit
    from roomwise.training.layout.solving import solved

    ontology = shipped()
    rooms = [room for name, times in SOURCES.items() for room in homes.rooms(data, name, "train") * times]
    rooms += solved([f"train-{n}" for n in range(GENERATED)], ontology)
    seen, held = ([example(room, ontology) for room in part] for part in by_house(rooms))
    with TemporaryDirectory() as folder:  # the two networks are replaced together, or not at all
        fit(seen, held, labels(ontology), Path(folder), EPOCHS)
        for path in Path(folder).iterdir():
            write(SHIPPED / path.name, path.read_bytes())
    return SHIPPED / GROUPS


def by_house(rooms: Sequence[Room]) -> tuple[list[Room], list[Room]]:
    """The rooms to fit to, and those of about a twelfth of the houses, which choose the best epoch."""
    held = {room.project for room in rooms if crc32(str(room.project).encode()) % 12 == 0}
    return [room for room in rooms if room.project not in held], [room for room in rooms if room.project in held]
