import gzip
import json
from pathlib import Path

import pytest

from roomwise.errors import BadInput
from roomwise.readers import read, read_path
from roomwise.readers.room_file import parse

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.json"))
PLAIN = {
    "outline": [[0, 0], [4, 0], [4, 3], [0, 3]],
    "wall_color": "sage",
    "objects": [{"label": "bed", "center": [2, 2, 0.3], "color": "#aabbcc"}],
}


@pytest.mark.parametrize(
    "spelling",
    [
        {"outline": [[0, 0], [4, 0], [4, 3], [0, 3], [0, 0]]},
        {"outline": [[0, 0], [0, 3], [4, 3], [4, 0]]},
        {"wall_color": None, "Wall Colour": "sage"},
        {"wall_color": None, "wallColor": "sage", "openings": None, "name": ""},
        {"objects": [{"Label": "bed", "centre": [2, 2, 0.3], "COLOUR": "#ABC", "pinned": None, "price": 300}]},
        {"house": "h1", "split": "train", "$schema": "x"},
    ],
)
def test_other_spellings_give_the_same_room(spelling):
    assert parse(PLAIN | spelling) == parse(PLAIN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("wrapped", [PLAIN, [PLAIN], {"rooms": [PLAIN]}])
def test_other_encodings_and_wrappers_give_the_same_room(encoding, wrapped, ontology):
    plain = read(json.dumps(PLAIN).encode(), "a.json", ontology)
    assert read(json.dumps(wrapped).encode(encoding), "a.json", ontology) == plain


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"area": 9, "objets": []}, 'objets: .* "objects"'),
        ({"area": 9, "heigth": 2.4}, 'heigth: .* "height"'),
        ({"area": 9, "furniture": [{"label": "bed"}]}, 'furniture: .* "objects"'),
        ({"objects": [{"label": "bed", "position": [1, 1, 0]}]}, r'objects\[0\].position: .* "center"'),
        ({"objects": [{"label": "bed", "color": "red", "colour": "blue"}]}, "given twice"),
        ({"objects": [{"label": "bed", "size": [1, -2, 1]}]}, "negative"),
        ({"outline": [[0, 0], [4, 3], [4, 0], [0, 3]]}, "crosses itself"),
        ({}, "not a room"),
        ("bedroom", "not a room"),
    ],
)
def test_a_slip_is_refused_by_name(data, cause):
    with pytest.raises(BadInput, match=cause):
        parse(data)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_an_example_survives_being_saved_and_read_again(path, ontology):
    [room] = read_path(path, ontology)
    assert room.objects
    assert read(json.dumps([room.to_file()]).encode(), "copy.json", ontology) == [room]


def test_rows_from_other_data_sets_open_despite_their_extra_keys(data):
    paths = sorted(data.glob("layouts/*/rooms.jsonl.gz"))
    rows = [json.loads(line) for path in paths for line in gzip.decompress(path.read_bytes()).splitlines()]
    assert rows
    assert [len(parse(row).objects) for row in rows] == [len(row["objects"]) for row in rows]
