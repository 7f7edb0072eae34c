import cmath
import math
import random

from hypothesis import strategies as st

from roomwise.ontology import shipped
from roomwise.rooms.model import Room

texts = st.text(min_size=1, max_size=12).filter(lambda t: any(c.isprintable() and not c.isspace() for c in t))
metres = st.floats(0.01, 5)
coordinates = st.floats(-50, 50)
colours = st.sampled_from(["#8e1d1f", "navy", "Elephant's Breath"])
basis = st.dictionaries(st.sampled_from(["size", "depth", "color"]), st.sampled_from(["measured", "assumed"]))
items = st.fixed_dictionaries(
    {"label": st.sampled_from(["bed", "Sofa", "lamp"]) | texts},
    optional={
        "center": st.tuples(coordinates, coordinates, metres),
        "size": st.tuples(metres, metres, metres),
        "yaw": st.floats(-720, 720),
        "color": colours,
        "material": texts,
        "pinned": st.booleans(),
        "basis": basis,
        "sources": st.dictionaries(st.just("color"), texts),
        "placed": st.just([{"relation": "against"}, {"relation": "beside", "to": "wall"}]),
    },
)
openings = st.fixed_dictionaries({"kind": st.sampled_from(["door", "window"])}, optional={"sill": metres}) | st.just(
    {"kind": "door", "start": [0.1, 0], "end": [0.9, 0], "hinge": "end"}
)
rooms = st.fixed_dictionaries(
    {"name": texts, "objects": st.lists(items, max_size=12), "openings": st.lists(openings, max_size=3)},
    optional={
        "outline": st.builds(lambda w, d: [[0, 0], [w + 1, 0], [w + 1, d + 1], [-1e-7, d + 1]], metres, metres),
        "height": metres,
        "project": texts,
        "wall_color": colours,
        "surveyed": st.lists(texts, max_size=3),
        "absent": st.lists(texts, max_size=3),
        "basis": basis,
    },
).map(Room.of)


def moved(room, shift, degrees, mirror, rise=0):
    def point(x, y, *z):
        there = complex(-x if mirror else x, y) * cmath.rect(1, math.radians(degrees)) + shift
        return [there.real, there.imag, *(height + rise for height in z)]

    data = room.to_file()
    data["outline"] = [point(*corner) for corner in data["outline"]]
    for opening in data["openings"]:
        opening.update(start=point(*opening["start"]), end=point(*opening["end"]))
    for item in data["objects"]:
        item.update(center=point(*item["center"]), yaw=degrees + item["yaw"] * (-1 if mirror else 1))
    return Room.of(data)


def strewn(seed):
    """A dozen things. Every other room is in round figures, as people type them, and so is full of ties."""
    rng, step = random.Random(seed), 0.1 if seed % 2 else 1e-7
    kinds = ["bed", "sofa", "table", "chair", "chair", "wardrobe", "desk", "tv", "toilet", "rug", "armchair", "sink"]
    kinds += ["cooker", "fridge", "floor-lamp", "table-lamp", "artwork", "coffee-table", "nightstand", "bookcase"]

    def near(metres):
        return max(round(metres / step) * step, 0.02)

    def item(label):
        kind = shipped().kinds.get(label)
        size = [near(side * rng.uniform(0.8, 1.2)) for side in (kind and kind.size) or (0.6, 0.6, 0.8)]
        bottom = {"wall": 1.2, "surface": 0.7}.get(kind and kind.mount, 0)
        center = [near(rng.uniform(0.3, 4.7)), near(rng.uniform(0.3, 4.2)), bottom + size[2] / 2]
        yaw = rng.choice([0, 90, 180, 270, rng.uniform(0, 360)])
        return {"label": label, "center": center, "size": size, "yaw": yaw, "color": f"#{rng.getrandbits(24):06x}"}

    ell = [[0, 0], [5, 0], [5, 3.5], [4, 3.5], [4, 4.5], [0, 4.5]]
    door = {"kind": "door", "start": [0.5, 0], "end": [1.4, 0], "hinge": rng.choice([None, "start", "end"])}
    return Room.of(
        {
            "type": rng.choice(["bedroom", "living room", "kitchen", "classroom", "bathroom"]),
            "outline": rng.choice([ell, [[0, 0], [5, 0], [5, 4.5], [0, 4.5]]]),
            "height": 2.5,
            "openings": [door, {"kind": "window", "start": [5, 1], "end": [5, 2.2], "sill": 0.9, "height": 1.2}],
            "objects": [item(label) for label in ("zorblax", *rng.sample(kinds, 11))],
        }
    )
