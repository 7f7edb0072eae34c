import gzip
import json
import re
from collections import defaultdict

import pytest

from roomwise.ontology.lexicon import key
from roomwise.ontology.terms import Kind

GROUPS = ["kinds", "room_types", "materials", "styles"]
LINKS = [
    ("kinds", "parents", "kinds"),
    ("kinds", "tucks_under", "kinds"),
    ("room_types", "parents", "room_types"),
    ("room_types", "essential", "kinds"),
    ("room_types", "usual", "kinds"),
    ("room_types", "telltale", "kinds"),
    ("materials", "parents", "materials"),
    ("materials", "goes_with", "materials"),
    ("styles", "colour", "colours"),
    ("styles", "material", "materials"),
    ("styles", "kind", "kinds"),
]
ROOMPLAN = {
    "storage": "storage",
    "refrigerator": "fridge",
    "stove": "cooker",
    "bed": "bed",
    "sink": "sink",
    "washerDryer": "washing-machine",
    "toilet": "toilet",
    "bathtub": "bath",
    "oven": "oven",
    "dishwasher": "dishwasher",
    "table": "table",
    "sofa": "sofa",
    "chair": "chair",
    "fireplace": "fireplace",
    "television": "tv",
    "stairs": "stairs",
}


@pytest.mark.parametrize("group", GROUPS)
def test_a_name_belongs_to_one_term(ontology, group):
    owners = defaultdict(set)
    for term in getattr(ontology, group).values():
        for name in (term.id, term.label, *term.synonyms):
            owners[key(name)].add(term.id)
    assert {name: ids for name, ids in owners.items() if len(ids) > 1} == {}


@pytest.mark.parametrize(("group", "field", "target"), LINKS)
def test_links_lead_somewhere(ontology, group, field, target):
    linked = {id for term in getattr(ontology, group).values() for id in getattr(term, field)}
    assert linked
    assert linked - getattr(ontology, target).keys() == set()


@pytest.mark.parametrize(
    ("group", "resolve"), [("kinds", "kind_of"), ("room_types", "room_type_of"), ("materials", "material_of")]
)
def test_every_name_resolves_to_its_own_term(ontology, group, resolve):
    names = [(name, term) for term in getattr(ontology, group).values() for name in (term.label, *term.synonyms)]
    assert [name for name, term in names if getattr(ontology, resolve)(name) != term] == []


def test_only_holes_in_walls_lie_outside_the_tree(ontology):
    assert {kind.id for kind in ontology.kinds.values() if not kind.is_a("thing")} == {"door", "window", "opening"}


def test_concrete_kinds_have_plausible_sizes_and_groups_have_none(ontology):
    groups = {parent for kind in ontology.kinds.values() for parent in kind.parents}
    for kind in ontology.kinds.values():
        if kind.id not in groups or kind.id in {"table", "chair", "lamp", "storage", "cabinet", "sink", "bed"}:
            assert all(side and 0 < side <= 4 for side in (kind.width, kind.depth, kind.height)), kind.id
    assert all(ontology.kinds[id].width is None for id in ("thing", "furniture", "seating", "lighting", "decor"))


def test_wall_mounted_kinds_fit_under_a_usual_ceiling(ontology):
    for kind in ontology.kinds.values():
        if kind.mount == "wall":
            assert kind.elevation + kind.height <= 2.4, kind.id
        else:
            assert not kind.elevation, kind.id


def test_every_light_has_lumens(ontology):
    assert [kind.id for kind in ontology.kinds.values() if kind.is_a("lighting") and not kind.lumens] == ["lighting"]


def test_mattress_sizes_cite_their_source(ontology):
    queen = ontology.kind_of("queen-size bed")
    assert (queen.width, queen.depth, queen.source.grade) == (1.52, 2.03, "secondary")


def test_ordinary_question_words_name_no_kind(ontology):
    words = "space, object, item, unit, stand, set, top, side, can, fit, place, back, front, foot, square, wall, floor"
    assert ontology.lexicon.link(f"{words}, room, area, swing, coat, range", Kind) == []


def test_styles_are_defined_and_credited(ontology):
    for style in ontology.styles.values():
        assert len(re.findall(r"\.(?: |$)", style.definition)) == 2, style.id
        assert all((style.colour, style.material, style.kind)), style.id
        assert "model-written" in style.source.label


def test_only_materials_with_a_colour_of_their_own_have_one(ontology):
    assert ontology.material_of("solid oak").hex
    assert ontology.material_of("velvet").hex is None


def test_roomplan_categories(ontology):
    assert {label: ontology.kind_of(label).id for label in ROOMPLAN} == ROOMPLAN


@pytest.mark.parametrize("source", ["ithor", "sweethome3d"])
def test_labels_of_real_layouts_resolve(ontology, data, source):
    with gzip.open(data / "layouts" / source / "rooms.jsonl.gz") as lines:
        rooms = [json.loads(line) for line in lines]
    labels = {item["label"] for room in rooms for item in room["objects"] + room["fixtures"]}
    assert {label for label in labels if not ontology.kind_of(label)} == set()
    assert {room["type"] for room in rooms if not ontology.room_type_of(room["type"])} == set()


def test_sweet_home_catalogue_ids_resolve(ontology, data):
    homes = "".join(path.read_text() for path in (data / "rooms" / "sh3d").glob("*.xml"))
    ids = set(re.findall(r"<(?:pieceOfFurniture|light|doorOrWindow) [^>]*catalogId=['\"]([^'\"]+)", homes))
    assert len(ids) > 50
    assert {id for id in ids if not ontology.kind_of(id)} == set()
