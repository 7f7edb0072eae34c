"""Picks out the things that a phrase such as "the red chair by the window" means."""

from collections.abc import Callable, Hashable
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, model_validator

from roomwise import wording
from roomwise.ontology.lexicon import key
from roomwise.ontology.terms import Kind
from roomwise.rooms import colour
from roomwise.rooms.geometry import Box, distance
from roomwise.rooms.relations import Relation, holds
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.registry import Unanswerable
from roomwise.tools.scene.amounts import Attribute, amount
from roomwise.tools.scene.naming import RELATIONS, refer, the_photos

T = TypeVar("T")

SURFACES = ("room", "wall", "floor", "ceiling")


class Which(BaseModel):
    """Some of the room's things. A plain string is taken as `name`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str = Field("", description="A kind, label or id; or room, wall, floor, ceiling. Empty: every object.")
    colour: str | None = None
    material: str | None = None
    relation: Relation | None = None
    to: "Which | None" = Field(None, description="The other side of `relation`. Unset: the walls.")
    pick: Literal["largest", "smallest", "tallest", "lowest"] | int | None = Field(
        None, description="One of several, by size or number."
    )
    within: float | None = Field(None, description="Metres: how near `near` is.")
    bound: tuple[Attribute, Literal["over", "under"], float] | None = Field(None, description="In SI units.")
    negated: bool = Field(False, description="Those that lack the colour, material, place or size.")
    also: tuple[str, ...] = Field((), description="More names, as in 'tables and chairs'.")
    but: tuple[str, ...] = Field((), description="Names of things to leave out.")
    many: bool = Field(False, description="Meant as a plural, so several matches are no ambiguity.")

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value

    def noun(self, scene: Scene) -> str:
        """In the singular, without its article or place."""
        thing, kind = scene.things.get(self.name), scene.ontology.kind_called(self.name)
        name = thing.name if thing else kind.label if kind else self.name or "object"
        return " ".join(filter(None, (self.colour, self.material, "TV" if name == "tv" else name)))

    def place(self, scene: Scene) -> str:
        """With a leading space, or empty."""
        if not self.relation:
            return ""
        anchor = (
            "" if self.relation in ("in_corner", "in_middle") else f" the {(self.to or Which(name='wall')).noun(scene)}"
        )
        return f" {RELATIONS[self.relation]}{anchor}"


def named(scene: Scene, name: str) -> list[Thing]:
    if not name:
        return [thing for thing in scene.objects if not thing.is_a("building-part")]
    if name in scene.things:
        return [scene.things[name]]
    kind, wanted = scene.ontology.kind_called(name), key(name)
    labelled = [t for t in scene.things.values() if t.item and wanted in _endings(t.item.label)]
    if not kind:
        return labelled
    return [t for t in scene.things.values() if t.is_a(kind.id) or (not t.kind and t in labelled)]


def _endings(label: str) -> set[str]:
    words = label.split()
    return {key(" ".join(words[start:])) for start in range(len(words))}


def vaguer(scene: Scene, which: Which) -> list[Thing]:
    """Things that might be what is asked for: a scan's "table" may be a desk, and any chair "the comfy chair"."""
    kind = scene.ontology.kind_of(which.name)
    if not kind:
        return []
    general = [t for t in scene.objects if t.kind and t.kind.id in kind.lineage[1:] and _could_be(t, kind)]
    return scene.of(kind.id) or general


def _could_be(thing: Thing, kind: Kind) -> bool:
    if not (thing.size and kind.size):
        return False
    typical = (*sorted(kind.size[:2]), kind.size[2])
    ratios = [own / usual for own, usual in zip((*sorted(thing.size[:2]), thing.size[2]), typical, strict=True)]
    return bool(thing.assumed) or (
        all(0.7 < ratio < 1.5 for ratio in ratios[:2]) and (0.7 < ratios[2] < 1.4 or kind.is_a("bed"))
    )


def passes(scene: Scene, thing: Thing, which: Which) -> bool | None:
    """Whether the thing has the colour, material and place asked for; None where one of them isn't known."""
    tests: list[bool | None] = []
    if which.colour:
        tests.append(colour.is_called(thing.color, which.colour, scene.ontology) if thing.color else None)
    if which.material:
        tests.append(
            made_of(scene, thing.item.material, which.material) if thing.item and thing.item.material else None
        )
    if which.bound:
        attribute, side, limit = which.bound
        value = amount(scene, thing, attribute)
        tests.append(None if value is None else value > limit if side == "over" else value < limit)
    if which.relation and which.within and which.to and which.to.name not in SURFACES:
        others = [other for other in meant(scene, which.to) if other is not thing]
        gaps = [distance(thing.box.footprint, other.box.footprint) for other in others if thing.box and other.box]
        tests.append(min(gaps) <= which.within if gaps else None if others else False)
    elif which.relation:
        if which.to is None or which.to.name in ("wall", "room"):
            tests.append(holds(scene, thing, which.relation, None))
        elif which.to.name in ("floor", "ceiling"):
            raised = thing.box.bottom - scene.bottom > 0.1 if thing.box else None
            hung = thing.mount == "ceiling"
            tests.append(hung if which.to.name == "ceiling" else None if raised is None else not raised)
        else:
            each = [holds(scene, thing, which.relation, o) for o in meant(scene, which.to) if o is not thing]
            tests.append(True if any(each) else None if None in each else False)
    return which.negated if False in tests else None if None in tests else not (which.negated and tests)


def made_of(scene: Scene, stated: str, wanted: str) -> bool:
    have, want = scene.ontology.material_of(stated), scene.ontology.material_of(wanted)
    return have.is_a(want.id) if have and want else key(wanted) in key(stated)


def select(scene: Scene, which: Which) -> tuple[list[Thing], list[Thing]]:
    """The things that match, and those that might, if more were known."""
    left_out = {thing for name in which.but for thing in named(scene, name)}
    things = (thing for name in (which.name, *which.also) for thing in named(scene, name))
    verdicts = {thing: passes(scene, thing, which) for thing in things if thing not in left_out}
    return [t for t, v in verdicts.items() if v], [t for t, v in verdicts.items() if v is None]


def meant(scene: Scene, which: Which) -> list[Thing]:
    """What "the …" refers to. Raises Unanswerable if the room has no such thing."""
    sure, unsure = select(scene, which)
    things = sure or unsure or [t for t in vaguer(scene, which) if passes(scene, t, which) is not False]
    if not things:
        raise Unanswerable(absence(scene, which), wording.a(which.noun(scene)))
    if not which.many and which.name:
        # "The table" is the one called a table, before a coffee table, before a desk. An armchair is called a chair.
        wanted = key(which.name)
        closeness = {t: (key(t.name) == wanted, key(t.name).endswith(wanted)) for t in things}
        things = [t for t in things if closeness[t] == max(closeness.values())]
    if isinstance(which.pick, int):
        if not 0 < which.pick <= len(things):
            count = wording.counted(len(things), which.noun(scene))
            raise Unanswerable(f"The room has only {count}.", f"which {which.noun(scene)} you mean")
        return [things[which.pick - 1]]
    if which.pick:
        by_height = which.pick in ("tallest", "lowest")
        extreme = max if which.pick in ("largest", "tallest") else min
        return [extreme(things, key=lambda thing: thing.size[2] if by_height and thing.size else thing.volume)]
    return things


def the(scene: Scene, which: Which, same: Callable[[Thing], Hashable] = id) -> list[Thing]:
    """As `meant`, but a singular that could be several things, which differ by `same`, is asked about."""
    things = meant(scene, which)
    if not which.many and len({same(thing) for thing in things}) > 1:
        options = wording.listing((refer(scene, thing) for thing in things[:6]), "or")
        noun = which.noun(scene)
        raise Unanswerable(
            f"Which {noun} do you mean: {options}?", f"which {noun} you mean", (t.id for t in things), ambiguous=True
        )
    return things


def nth(ranked: list[T], rank: int) -> list[T]:
    """From that place in the ranking on."""
    if not 0 < rank <= len(ranked):
        raise Unanswerable(f"I know of only {len(ranked)} to rank.", "the other furniture")
    return ranked[rank - 1 :]


def absence(scene: Scene, which: Which) -> str:
    noun = which.noun(scene) + which.place(scene)
    if is_certain(scene, which):
        return f"There {'are' if wording.is_plural(noun) else 'is'} no {noun} in this room."
    if scene.room.photos:
        return f"I can't see any {noun} in {the_photos(scene)}, though I may have missed it, or it may be out of view."
    if scene.room.guesses:
        return f"I found no {noun} in the scan, though I may have missed it, or been unable to name it."
    why = "You haven't mentioned one" if scene.room.surveyed == () else "This room's data doesn't list such things"
    return f"I don't know of any {noun} here. {why}."


def is_certain(scene: Scene, which: Which) -> bool:
    """Whether the room's data would list every thing of this name."""
    kind = scene.ontology.kind_of(which.name)
    return scene.lists_all(kind) if kind else scene.room.surveyed is None


def box_of(scene: Scene, thing: Thing) -> Box:
    if not thing.box:
        where = f"where {refer(scene, thing)} {wording.be(thing.name)}"
        raise Unanswerable(f"I don't know {where}, so I can't measure that.", where, [thing.id])
    return thing.box
