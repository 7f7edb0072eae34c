from hypothesis import strategies as st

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
