"""Writes what a text says of one object or opening."""

import math

from roomwise.ontology.terms import Kind
from roomwise.quantities import Quantity
from roomwise.readers.description import sizes
from roomwise.readers.description.draft import Draft, Record
from roomwise.readers.description.phrases import Phrase, Traits
from roomwise.rooms.model import DIMENSIONS

MOST_LISTED = 24  # a bare number after a noun is a count up to here ("chairs: 6"), and a size above ("TV: 55")


def describe_thing(record: Record, traits: Traits, draft: Draft) -> None:
    kind = record.kind
    if not kind:
        return
    if "label" not in record.fields:
        material = draft.ontology.material_of(traits.material)
        record.set("faces", traits.faces)
        record.set("glazed", True if record["kind"] == "door" and material and material.is_a("glass") else None)
    elif kind.is_a("lighting") and traits.warmth and (traits.colour or "white").endswith("white"):
        describe_bulb(record, traits)  # "a warm white lamp" says nothing of the lamp's own colour
        record.set("material", traits.material)
    else:
        record.set("color", traits.colour)
        record.set("material", traits.material)
    for quantity in traits.measures:
        bare_size = quantity.kind == "number" and quantity.values[0] > MOST_LISTED and sizes.suits(quantity, kind)
        if quantity.kind == "length" or bare_size:
            _resize(record, kind, quantity, draft)
        elif quantity.kind in ("lumens", "kelvin") and "label" in record.fields:
            record.set(quantity.kind, quantity.values[0])


def describe_bulb(record: Record, traits: Traits) -> None:
    record.set("kelvin", traits.warmth, assumed=True)
    for quantity in traits.measures:
        if quantity.kind in ("lumens", "kelvin"):
            record.set(quantity.kind, quantity.values[0])


def rename(record: Record, phrase: Phrase) -> None:
    if "label" in record.fields and phrase.kind and phrase.kind.is_a("thing"):
        record.kind, record.fields["kind"] = phrase.kind, None
        record.mark("kind")
        record.set("label", phrase.name)


def _resize(record: Record, kind: Kind, quantity: Quantity, draft: Draft) -> None:
    name = record["label"] or record["kind"]
    typical = sizes.typical(kind)
    own = dict(zip(DIMENSIONS, record["size"] or (), strict=False))
    given = sizes.of_thing(quantity, kind, typical or own, name, draft.system)
    given = {axis: round(size, 4) for axis, size in given.items()}
    if "label" not in record.fields:
        _resize_opening(record, given)
        return
    size = typical | own | given
    if len(size) < len(DIMENSIONS):
        return
    if record["center"] and (was := (typical | own).get("height")):
        x, y, z = record["center"]
        record.fields["center"] = (x, y, round(z + (size["height"] - was) / 2, 4))
    record.fields["size"] = tuple(size[axis] for axis in DIMENSIONS)
    for axis in DIMENSIONS:
        if axis in given or axis not in own:
            record.mark(axis, assumed=axis not in given)


def _resize_opening(record: Record, given: dict[str, float]) -> None:
    record.set("height", given.get("height"))
    if "width" not in given or not record["start"]:
        record.set("width", given.get("width"))
        return
    start, end = record["start"], record["end"]
    overhang = (given["width"] / math.dist(start, end) - 1) / 2  # it grows about its middle
    for field, near, far in (("start", start, end), ("end", end, start)):
        record.set(field, tuple(round(a + (a - b) * overhang, 4) for a, b in zip(near, far, strict=True)))
    record.mark("width")
