"""Generated rooms, laid out by the search from random starts. That is the slow part of training, so each is kept."""

from collections.abc import Sequence

from platformdirs import user_cache_path

from roomwise import progress
from roomwise.ontology import Ontology
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Context
from roomwise.tools.layout.brief import Brief
from roomwise.tools.layout.solving import solve
from roomwise.training._files import write
from roomwise.training.layout.generating import generate


def solved(names: Sequence[str], ontology: Ontology) -> list[Room]:
    """The best layout of each room that takes any furniture."""
    cache = user_cache_path("roomwise") / "solved-rooms"
    cache.mkdir(parents=True, exist_ok=True)
    rooms = []
    for name in progress.track(names, "Laying out generated rooms"):
        room = generate(name, ontology)
        if not (path := cache / f"{room.digest}.json").exists():
            layouts = solve(Context(Scene(room, ontology)), Brief(), most=1, proposals=()).layouts
            write(path, (layouts[0].room if layouts else room).model_dump_json(exclude_defaults=True).encode())
        rooms.append(Room.model_validate_json(path.read_bytes()))
    return [room for room in rooms if any(item.center for item in room.objects)]
