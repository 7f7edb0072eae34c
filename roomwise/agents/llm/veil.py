"""A copy of the room with none of a file's free text in it, so that there is no order for a model to obey."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import Any

from roomwise.ontology.lexicon import stem
from roomwise.ontology.terms import Colour, Kind, Material, Style, Term
from roomwise.rooms import colour
from roomwise.rooms.changes import Change
from roomwise.rooms.model import DIMENSIONS, Item, Part, Photo, Room
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.findings import Context, Finding

_NOUN = re.compile(r"[A-Za-z][a-z]{1,15}")  # one word is too short for an order


class Veil:
    """`context` is what the tools run on. Its text comes from the ontology, or from what the user has `said`."""

    def __init__(self, context: Context, said: Iterable[str]) -> None:
        self._scene, self._ontology = context.scene, context.scene.ontology
        self._said = " ".join(said).casefold()
        self._labels = {thing.id: self._label(thing, n) for n, thing in enumerate(self._scene.things.values(), 1)}
        self._ids: dict[str, str] = {}
        for id, label in self._labels.items():
            self._ids[id] = self._id(id, label)
        self._real = {veiled: id for id, veiled in self._ids.items()}
        keep = frozenset(self._ids[id] for id in context.constraints.keep if id in self._ids)
        self.context = replace(
            context,
            scene=Scene(Room.of(self._fields(self._scene.room)), self._ontology),
            constraints=context.constraints.model_copy(update={"keep": keep}),
        )

    @property
    def names(self) -> list[str]:
        """The ids and labels that the model may see. A number inside one measures nothing."""
        return [*self._real, *self._labels.values()]

    def gist(self, answer: str) -> list[str]:
        """The ontology's terms in an earlier answer. The rest may quote any label, even of a thing long removed."""
        return list(dict.fromkeys(m.terms[0].label for m in self._ontology.lexicon.link(answer, typos=False)))

    def lift(self, finding: Finding) -> Finding:
        """The finding with the room's own ids."""
        advice = finding.advice
        if advice:
            advice = advice.model_copy(update={"changes": [self._lift(change) for change in advice.changes]})
        return finding.model_copy(update={"objects": [self._own(id) for id in finding.objects], "advice": advice})

    def _lift(self, change: Change) -> Change:
        fields = dict(change.fields)
        if placed := fields.get("placed"):
            fields["placed"] = [dict(p) | {"to": self._own(dict(p).get("to", "wall"))} for p in placed]
        return change.model_copy(update={"target": self._own(change.target), "fields": fields})

    def _own(self, id: str) -> str:
        """A thing that advice adds can't take an id that the veil hid."""
        return self._real.get(id) or (f"{id}-new" if id in self._ids else id)

    def _was_said(self, text: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(text.casefold())}s?(?!\w)", self._said))

    def _label(self, thing: Thing, number: int) -> str:
        name = thing.name
        if self._was_said(name) or (name.replace(" ", "").isalpha() and self._ontology.lexicon.lookup(name, Kind)):
            return name
        return thing.kind.label if thing.kind else name if _NOUN.fullmatch(name) else f"object {number}"

    def _id(self, id: str, label: str) -> str:
        slug = "-".join(re.findall(r"[^\W\d_]+", label.lower()))[:40] or "object"
        if re.fullmatch(rf"{slug}(-\d{{1,2}})?", id) or self._was_said(id):
            return id
        free = (f"{slug}-{number}" for number in count(1))
        return next(new for new in free if new not in self._labels and new not in self._ids.values())

    def _term(self, text: str, model: type[Term]) -> str | None:
        mentions = self._ontology.lexicon.link(text, model)
        return mentions[0].terms[0].label if mentions else text if self._was_said(text) else None

    def _colour(self, text: str) -> str | None:
        """Its words if the ontology has them all, as in "dark oak"; else its hex."""
        code, words, lexicon = colour.hex_of(text, self._ontology), text.split(), self._ontology.lexicon
        known = len(words) <= 3 and all(word.isalpha() and stem(word) in lexicon.speller.words for word in words)
        return text if self._was_said(text) or (known and lexicon.link(text, Colour, Material)) else code

    def _photo(self, photo: Photo, number: int) -> Photo:
        regions = tuple(
            r.model_copy(
                update={"label": self._labels[id], "shows": self._ids[id], "color": r.color and self._colour(r.color)}
            )
            for r in photo.regions
            if (id := r.shows or "") in self._ids
        )
        return photo.model_copy(update={"name": f"photo {number}", "regions": regions})

    def _fields(self, part: Part) -> dict[str, Any]:
        """A text field that isn't named here is left out, so a new one is hidden until someone decides."""
        scene, fields = self._scene, dict[str, Any]()
        for name, value in part:
            if name in ("objects", "openings"):
                fields[name] = [self._fields(inner) for inner in value]
            elif name == "photos":
                fields[name] = [self._photo(photo, number) for number, photo in enumerate(value, 1)]
            elif value is None or name in ("units", "hinge", "swing", "faces") or not _has_text(value):
                fields[name] = value
            elif name.endswith("color"):
                fields[name] = self._colour(value)
            elif name.endswith("material") or name == "style":
                fields[name] = self._term(value, Style if name == "style" else Material)
            elif name in ("surveyed", "absent", "wanted"):
                fields[name] = [kind.id for text in value if (kind := self._ontology.kind_of(text))]
        fields["basis"] = {f: b for f, b in part.basis.items() if f in (*type(part).model_fields, *DIMENSIONS)}
        if isinstance(part, Room):
            return fields | {"type" if part.type else "name": scene.type.label} if scene.type else fields
        thing = scene.things[part.id or ""]
        fields |= {"id": self._ids[thing.id], "kind": thing.kind and thing.kind.id}
        if isinstance(part, Item):
            ids = self._ids | {"wall": "wall"}
            fields["placed"] = [{"relation": p.relation, "to": ids[p.to]} for p in part.placed if p.to in ids]
            fields["label"] = self._labels[thing.id]
        return fields


def _has_text(value: object) -> bool:
    return any(map(_has_text, value)) if isinstance(value, tuple) else not isinstance(value, int | float)
