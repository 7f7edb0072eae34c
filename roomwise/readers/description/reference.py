"""Works out which of the room's objects a phrase is about."""

from collections.abc import Callable, Sequence

from roomwise.errors import BadInput
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Kind
from roomwise.readers.description.draft import Draft, Record
from roomwise.readers.description.phrases import Phrase
from roomwise.rooms.colour import is_called
from roomwise.rooms.scene import Scene

Places = Sequence[tuple[str, Record | None]]

_NEAR_M = 0.6


class Ambiguous(BadInput):
    """The text changes one object, and there are several that it could mean."""

    def __init__(self, phrase: str, ids: Sequence[str]) -> None:
        super().__init__(
            f"'{phrase}' could be any of {len(ids)} ({', '.join(ids)}); say which, by its colour or place."
        )
        self.phrase = phrase
        self.ids = tuple(ids)


def namesakes(phrase: Phrase, kind: Kind, records: Sequence[Record]) -> list[Record]:
    """What could go by this name: "chair" covers an armchair, but "table" doesn't cover a desk."""

    def shares_name(general: Kind, specific: Kind, written: str) -> bool:
        return specific.is_a(general.id) and any(general.label in name for name in (specific.label, written))

    tiers: list[Callable[[Kind, str], bool]] = [
        lambda other, label: other == kind or shares_name(kind, other, label),
        lambda other, label: other.is_a(kind.id) and (phrase.definite or not kind.width),
        lambda other, label: shares_name(other, kind, phrase.name) or (kind.is_a(other.id) and not other.width),
    ]
    if phrase.is_ground and kind.width:  # "on the desk … on the table": in one text, another word is another thing
        records = [
            r for r in records if r.kind and (not r.new or tiers[0](r.kind, r["label"] or "") or kind.is_a(r.kind.id))
        ]
    for tier in tiers:
        if found := [record for record in records if record.kind and tier(record.kind, record["label"] or "")]:
            return found
    return []


def matches(
    phrase: Phrase, places: Places, records: Sequence[Record], draft: Draft, certain: bool = False
) -> list[Record]:
    """The records that fit the phrase's adjectives and places best. With `certain`, not just for lack of facts."""
    scene = Scene(draft.original, draft.ontology) if places else None
    scores = {}
    for record in records:
        checks = [
            _same_colour(record, phrase.known.colour, draft.ontology),
            _same_material(record, phrase.known.material, draft.ontology),
            None if not (record["faces"] and phrase.known.faces) else record["faces"] == phrase.known.faces,
            *(_same_place(record, relation, ground, scene) for relation, ground in places if scene),
        ]
        if False not in checks and (True in checks or not certain):
            named = record["label"] == phrase.name and not phrase.plural and record.new
            scores[record] = (
                checks.count(True) + named / 2 + any(w in (record["label"] or "").split() for w in phrase.words)
            )
    top = max(scores.values(), default=0)
    best = [record for record, score in scores.items() if score == top]
    return _by_size(best, phrase.words)


def _by_size(records: list[Record], words: Sequence[str]) -> list[Record]:
    """Picks out "the big table" or "the smaller one", where the sizes are known and differ."""
    sign = any(word.startswith(("big", "large")) for word in words) - any(
        word.startswith(("small", "little")) for word in words
    )
    if not sign or not records or not all(record["size"] for record in records):
        return records
    areas = {record: sign * record["size"][0] * record["size"][1] for record in records}
    most = max(areas.values())
    return [record for record, area in areas.items() if area == most]


def _same_colour(record: Record, colour: str | None, ontology: Ontology) -> bool | None:
    if not colour or not record["color"]:
        return None
    same = colour == record["color"] or is_called(record["color"], colour, ontology)
    return same or (None if record.basis_of("color") == "predicted" else False)  # a photo's colour may be wrong


def _same_material(record: Record, name: str | None, ontology: Ontology) -> bool | None:
    one, other = ontology.material_of(name), ontology.material_of(record["material"])
    return (one.is_a(other.id) or other.is_a(one.id)) if one and other else None


def _same_place(record: Record, relation: str, ground: Record | None, scene: Scene) -> bool | None:
    if not ground:
        return (relation, None) in record.places or None
    grounds = [other for _, other in record.places if other]
    ids = [place["to"] for place in record["placed"] or () if place["to"] != "wall"]
    if grounds or ids:
        return ground in grounds or ground["id"] in ids
    one, other = (scene.things[r["id"]].box if r["id"] else None for r in (record, ground))
    return one.gap(other) < _NEAR_M if one and other else None
