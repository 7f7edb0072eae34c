"""Each quality must tell a good room from a bad one. The rooms are model-written."""

from collections import Counter
from pathlib import Path

import pytest

import roomwise.tools.ambience
import roomwise.tools.colour
import roomwise.tools.spatial  # noqa: F401 (these register the measures)
from roomwise.ontology.lexicon import key
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene
from roomwise.tools.criteria import check
from roomwise.tools.findings import Context
from roomwise.tools.measures import MEASURES


def room(type, width, depth, walls, floor, window, things, **fields):
    """`things` is "label/colour/material/kelvin, ...", of which only the label is needed."""
    keys = ("label", "color", "material", "kelvin")
    objects = [{k: v for k, v in zip(keys, t.split("/"), strict=False) if v} for t in things.split(", ")]
    return {
        "type": type,
        "outline": [[0, 0], [width, 0], [width, depth], [0, depth]],
        "height": 2.5,
        "wall_color": walls,
        "floor_color": floor,
        "openings": [{"kind": "window", "start": [0.2, depth], "end": [0.2 + window, depth], "height": 1.4}],
        "objects": objects,
        **fields,
    }


ROOMS = {
    "snug": room(
        *("living room", 4.5, 4, "cream", "oak", 2.2),
        "sofa/oatmeal/linen, armchair/tan/leather, armchair/tan/leather, rug/taupe/wool, curtains/sand/linen, "
        "cushion/rust, throw/camel/wool, floor lamp///2700, table lamp///2700, ceiling light///2700, plant, "
        "bookcase//oak, coffee table//oak, tv",
    ),
    "stark": room(
        *("living room", 8, 6, "white", "concrete", 6),
        "chair/black/steel, table/white/glass, cabinet/white/plastic, fluorescent light///6500, clock",
        height=3.2,
    ),
    "loud": room(
        *("bedroom", 3, 2.8, "lime", "purple", 0.4),
        "bed/red, wardrobe/cobalt/plastic, desk/orange/plastic, chair/hot pink, rug/turquoise, tv, computer, "
        "fluorescent light///6000, box, box, box, box, clothes, clothes, bag, shoes, toy, toy, toy, toy",
    ),
    "dark": room(
        *("bedroom", 4, 3.6, "charcoal", "walnut", 0.5),
        "bed/grey/linen, wardrobe/black, nightstand//walnut, curtains/grey, table lamp///2700",
    ),
    "study": room(
        *("office", 4, 3.5, "off-white", "oak", 2),
        "desk//oak, office chair/grey, desk lamp///4000, panel light///4000, bookcase/white, blinds/white",
    ),
    "kitchen": room(
        *("kitchen", 5, 4, "white", "tile", 2),
        "cooker, kitchen sink, fridge, extractor hood, kitchen cabinet, dining table, dining chair, dining chair",
    ),
}
SCAN = {"surveyed": ["furniture", "tv", "appliance"], "height": 2.4}


def findings(ontology, quality, file):
    context = Context(Scene(Room.of(file), ontology))
    weights = ontology.weights(ontology.qualities[quality])
    return [(found[0], weight) for criterion, weight in weights.items() if (found := check(context, criterion))]


def balance(ontology, quality, file):
    """The positive share of the known weight, less the negative share."""
    shares = Counter()
    for finding, weight in findings(ontology, quality, file):
        if not finding.missing:
            shares[finding.polarity] += weight
    return (shares["positive"] - shares["negative"]) / shares.total()


@pytest.mark.parametrize(
    ("quality", "good", "bad"),
    [
        ("cosy", "snug", "stark"),
        ("calm", "snug", "loud"),
        ("lively", "loud", "dark"),
        ("spacious", "stark", "loud"),
        ("bright", "study", "dark"),
        ("well-lit", "study", "dark"),
        ("harmonious", "snug", "loud"),
        ("warm", "snug", "stark"),
        ("natural", "snug", "loud"),
        ("uncluttered", "study", "loud"),
        ("sociable", "snug", "study"),
        ("good-for-sleep", "dark", "loud"),
        ("good-for-work", "study", "dark"),
        ("good-for-tv", "snug", "study"),
        ("good-for-cooking", "kitchen", "stark"),
        ("good-for-dining", "kitchen", "dark"),
        ("good-for-reading", "snug", "stark"),
        ("autism-friendly", "snug", "loud"),
        ("well-designed", "snug", "loud"),
    ],
)
def test_a_quality_separates_good_from_bad(quality, good, bad, ontology):
    assert balance(ontology, quality, ROOMS[good]) > 0.3
    assert balance(ontology, quality, ROOMS[bad]) < 0


def placed(width, depth, door, *things):
    """A bedroom with a door at the bottom left and a window at the top; a thing is (label, x, y, size, yaw)."""
    return {
        "type": "bedroom",
        "outline": [[0, 0], [width, 0], [width, depth], [0, depth]],
        "openings": [
            {"kind": "door", "start": [0.6, 0], "end": [0.6 + door, 0]},
            {"kind": "window", "start": [0.3, depth], "end": [1.3, depth], "sill": 0.8},
        ],
        "objects": [
            {"label": label, "center": [x, y, size[2] / 2], "size": size, "yaw": yaw}
            for label, x, y, size, yaw in things
        ],
    }


@pytest.mark.parametrize("quality", ["well-arranged", "wheelchair-accessible", "child-safe"])
def test_a_layout_quality_separates_good_from_bad(quality, ontology):
    clear = placed(6, 5, 1.0, ("double bed", 3.8, 4, (1.4, 2, 0.5), 180), ("dresser", 4, 0.25, (1, 0.45, 0.6), 0))
    jammed = placed(
        *(2.6, 2.8, 0.65),
        ("double bed", 0.9, 1.8, (1.4, 2, 0.5), 180),
        ("wardrobe", 1.2, 0.55, (1.2, 0.6, 2), 0),
        ("dresser", 1.9, 1.6, (1, 0.5, 1.2), 90),
    )
    assert balance(ontology, quality, clear) > 0.3
    assert balance(ontology, quality, jammed) < 0


def test_a_bare_scan_is_judged_on_what_it_has(ontology):
    small = {**SCAN, "area": 13, "objects": [{"label": label} for label in ("sofa", "sofa", "table", "storage")]}
    hall = {**SCAN, "area": 60, "objects": [{"label": label} for label in ("chair", "table")]}
    assert balance(ontology, "cosy", small) > 0 > balance(ontology, "cosy", hall)
    assert {"the colours", "the lamps"} <= {finding.missing for finding, _ in findings(ontology, "cosy", small)}


@pytest.mark.parametrize("file", [*ROOMS.values(), {}, {"surveyed": []}, {"objects": [{"label": "zzz"}]}])
def test_every_sentence_is_filled_in(file, ontology):
    context = Context(Scene(Room.of(file), ontology))
    texts = [finding.text for criterion in ontology.criteria.values() for finding in check(context, criterion)]
    assert texts
    assert [text for text in texts if "{" in text or "  " in text or " ." in text or "no ." in text] == []


def test_no_dependency_dangles_and_no_criterion_is_idle(ontology):
    used = {part.on for quality in ontology.qualities.values() for part in quality.depends_on}
    assert used - set(ontology.qualities) == set(ontology.criteria)


def test_no_word_names_two_qualities(ontology):
    names = [{*map(key, (q.label, *q.synonyms, *q.antonyms))} for q in ontology.qualities.values()]
    assert [name for name, uses in Counter(name for own in names for name in own).items() if uses > 1] == []


def test_the_docs_cover_every_quality_and_measure(ontology):
    page = (Path(__file__).parents[2] / "docs" / "qualities.md").read_text(encoding="utf-8")
    ours = [name for name, m in MEASURES.items() if m.take.__module__.split(".")[2] in ("colour", "ambience")]
    assert [name for name in (*ontology.qualities, *ours) if f"`{name}`" not in page] == []
