"""Makes up rooms: an outline, doors, windows, a type and its furniture, which has no place yet."""

import math
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import shapely
from shapely import affinity

from roomwise.ontology import Ontology
from roomwise.rooms.geometry import Vec2, walls
from roomwise.rooms.model import Room

_FULL = 0.42  # the share of the floor that furniture may cover
_SEATS = {"desk": ("office-chair", 1), "dining-table": ("dining-chair", 4), "play-table": ("childs-chair", 4)}


@cache
def _types() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("rooms.toml").read_text(encoding="utf-8"))


def generate(name: str, ontology: Ontology) -> Room:
    """The same name gives the same room. Each is a house of its own."""
    random, types = Random(name), _types()
    [type] = random.choices(list(types), [each["share"] for each in types.values()])
    floor = _floor(math.exp(random.uniform(*map(math.log, types[type]["area"]))), random)
    return Room.of(
        {
            "name": name,
            "project": name,
            "type": type,
            "height": 2.5,
            "outline": [start for start, _ in walls(floor)],
            "openings": _openings(floor, random),
            "objects": list(_furniture(types[type]["pieces"], floor.area, ontology, random)),
        }
    )


def _floor(area: float, random: Random) -> shapely.Polygon:
    """A rectangle, often with a corner cut square or aslant, a slanted wall, a chimney breast or a bay."""
    width = round(math.sqrt(area * min(1 + random.expovariate(2.5), 3)), 2)
    depth = round(area / width, 2)
    floor = shapely.box(0, 0, width, depth)
    for _ in range(random.choices((0, 1, 2), (50, 38, 12))[0]):
        x, y = width * random.uniform(0.15, 0.45), depth * random.uniform(0.15, 0.45)
        a, b = width * random.uniform(0.25, 0.35), width * random.uniform(0.6, 0.75)
        shapes = [
            (5, floor - shapely.box(-1, -1, x, y)),
            (1.5, floor - shapely.Polygon([(0, 0), (y, 0), (0, y)])),
            (1.5, floor - shapely.Polygon([(0, 0), (x * 0.7, 0), (0, depth)])),
            (1, floor - shapely.box(a, -1, min(b, a + 1.5), 0.35)),
            (1, floor | shapely.Polygon([(a, 0), (a + 0.25, -0.6), (b - 0.25, -0.6), (b, 0)]).convex_hull),
        ]
        [changed] = random.choices([shape for _, shape in shapes], [weight for weight, _ in shapes])
        if isinstance(changed, shapely.Polygon) and not changed.interiors:
            flips = random.choice(((-1, 1), (1, -1), (-1, -1)))  # so that the next change is to another corner
            floor = affinity.scale(changed, *flips, origin=(width / 2, depth / 2))
    return floor


def _openings(floor: shapely.Polygon, random: Random) -> list[dict[str, Any]]:
    """Doors are mostly near a corner, and windows mostly in the middle of another wall."""
    free, large = walls(floor), floor.area > 15
    wanted: list[tuple[float, dict[str, Any]]] = [(1, _door(random))]
    wanted += [
        (0.35 if large else 0.12, _door(random)),
        (0.2 if large else 0.03, {"kind": "opening", "width": random.uniform(0.9, 2.2)}),
        (0.2 if large else 0.06, {"kind": "door", "glazed": True, "swing": "none", "width": random.uniform(1.2, 2.2)}),
    ]
    for chance in (0.92 if floor.area > 6 else 0.5, 0.5 if large else 0.2, 0.2 if large else 0):
        sill = random.choices((0.9, 1.1, 0.3), (7, 2, 1))[0]
        wanted.append((chance, {"kind": "window", "sill": sill, "width": random.uniform(0.7, 2.0 if large else 1.5)}))
    openings = []
    for chance, opening in wanted:
        width = opening.pop("width")
        fitting = [wall for wall in free if math.dist(*wall) > width + 0.2]
        if random.random() > chance or not fitting:
            continue
        free.remove(wall := random.choices(fitting, [math.dist(*wall) for wall in fitting])[0])
        usual = random.choice((0.0, 1.0)) if "hinge" in opening else 0.5
        share = min(max(random.gauss(usual, 0.07), 0), 1) if random.random() < 0.6 else random.random()
        along = 0.1 + share * (math.dist(*wall) - width - 0.2)
        start, end = _along(wall, along), _along(wall, along + width)
        openings.append({**opening, "start": start, "end": end})
        free += [(wall[0], start), (end, wall[1])] if large else []
    return openings


def _door(random: Random) -> dict[str, Any]:
    hinge, swing = random.choice(("start", "end", None)), random.choice(("in", "in", "in", "out"))
    return {"kind": "door", "width": random.uniform(0.72, 0.95), "hinge": hinge, "swing": swing}


def _along(wall: tuple[Vec2, Vec2], metres: float) -> Vec2:
    (x0, y0), (x1, y1), share = *wall, metres / math.dist(*wall)
    return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share


def _furniture(pieces: list[Any], area: float, ontology: Ontology, random: Random) -> Iterator[dict[str, Any]]:
    left = _FULL * area
    for rank, (kinds, chance, most) in enumerate(pieces):
        for _ in range(random.randint(1, most) if random.random() < chance else 0):
            kind = ontology.kinds[random.choice(kinds.split())]
            assert kind.width and kind.depth and kind.height, kind.id
            size = (kind.width * random.uniform(0.85, 1.15), kind.depth * random.uniform(0.95, 1.05), kind.height)
            seat, seats = next((seats for table, seats in _SEATS.items() if kind.is_a(table)), ("", 0))
            seats = min(seats, 2) if size[0] < 1.1 else seats
            if (covers := size[0] * size[1] + 0.3 * seats) <= left or not rank:
                left -= covers
                yield {"label": kind.label, "size": [round(side, 2) for side in size]}
                yield from [{"label": ontology.kinds[seat].label}] * seats if seat else ()
