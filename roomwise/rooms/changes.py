"""A change is the one way that a room is edited."""

from collections.abc import Iterable
from typing import Any, Literal, TypeVar

from pydantic import Field

from roomwise.errors import BadInput
from roomwise.rooms import scaling
from roomwise.rooms.model import DIMENSIONS, Model, Part, Room, Text

P = TypeVar("P", bound=Part)

_ABOUT_FACTS = {"id", "basis", "sources", "source", "objects", "openings", "photos", "guesses"}


class Change(Model):
    op: Literal["set", "add", "remove"] = Field(
        description="`add` needs a `label` for an object, or a `kind` for an opening."
    )
    target: Text = Field("room", description="An object's or opening's id, such as `sofa-1`, or `room`.")
    fields: dict[str, Any] = Field({}, description="Fields of the room file; null clears one.")


def apply(room: Room, changes: Iterable[Change], source: str = "edit") -> Room:
    """The room after all the changes. Raises BadInput, and the room is as it was, if one can't be made."""
    changes = list(changes)
    for change in changes:
        if (change.op, change.target) == ("set", "room") and isinstance(change.fields.get("height"), int | float):
            room = scaling.at_height(room, change.fields["height"])
    data = room.model_dump(exclude_defaults=True)
    groups = {key: list(data.get(key, ())) for key in ("objects", "openings")}
    for change in changes:
        if change.op == "add":
            named = {} if change.target == "room" else {"id": change.target}
            is_opening = "label" not in change.fields and "kind" in change.fields
            groups["openings" if is_opening else "objects"].append(named | change.fields)
        elif change.target == "room" and change.op == "set":
            if fixed := {"id", "objects", "openings"} & change.fields.keys():
                raise BadInput(f"A room's {min(fixed)} can't be set; add, set or remove objects one by one.")
            data = _updated(data, change.fields)
        else:
            group, index = _locate(groups.values(), change.target)
            group[index : index + 1] = [_updated(group[index], change.fields)] if change.op == "set" else []
    return revise(room, Room.of(data | groups), source)


def _updated(part: dict[str, Any], fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in (part | fields).items() if value is not None}


def _locate(groups: Iterable[list[dict[str, Any]]], id: str) -> tuple[list[dict[str, Any]], int]:
    for group in groups:
        for index, part in enumerate(group):
            if part.get("id") == id:
                return group, index
    raise BadInput(f"The room has no object or opening with the id '{id}'.")


def revise(old: Room, new: Room, source: str = "edit") -> Room:
    """`new`, with each fact that differs from `old` credited to `source`, and its old basis dropped.

    What is unchanged keeps its basis, so saving a room that was just read changes nothing.
    """
    before = {part.id: part for part in old.parts}
    ids = {"wall", *(part.id for part in new.parts)}
    objects = [_revised(before.get(item.id), item, source) for item in new.objects]
    return _revised(old, new, source).model_copy(
        update={
            "id": old.id,
            "source": old.source,
            "objects": tuple(
                i.model_copy(update={"placed": tuple(p for p in i.placed if p.to in ids)}) for i in objects
            ),
            "openings": tuple(_revised(before.get(opening.id), opening, source) for opening in new.openings),
        }
    )


def _revised(old: Part | None, new: P, source: str) -> P:
    if old == new:
        return new
    old = old if type(old) is type(new) else None
    now = _facts(new)
    was = _facts(old) if old else {}
    changed = {field for field in now | was if now.get(field) != was.get(field)}
    if "height" in changed and "center" in was and was["center"][:2] == now.get("center", ())[:2]:
        changed.discard("center")  # a taller thing's middle is higher, but nobody has said where it stands
    basis, sources = (old.basis if old else {}) | new.basis, (old.sources if old else {}) | new.sources
    if "size" in basis and not changed.isdisjoint(DIMENSIONS):
        basis = dict.fromkeys(DIMENSIONS, basis.pop("size")) | basis  # the untouched sides keep theirs
    if old:
        basis = {f: b for f, b in basis.items() if f not in changed or b != old.basis_of(f)}
    sources = {f: s for f, s in (sources | dict.fromkeys(changed, source)).items() if f in now or f not in changed}
    stale = {"kind": None} if old and "label" in changed and "kind" not in changed else {}
    return new.model_copy(update={"basis": basis, "sources": dict(sorted(sources.items())), **stale})


def _facts(part: Part) -> dict[str, Any]:
    facts = part.model_dump(exclude=_ABOUT_FACTS, exclude_defaults=True)
    return dict(zip(DIMENSIONS, facts.pop("size", ()), strict=False)) | facts


def between(old: Room, new: Room) -> list[Change]:
    """The changes that turn one room into the other."""

    def differences(one: Part, other: Part) -> dict[str, Any]:
        was, now = (p.model_dump(mode="json", exclude={"id", "sources", "objects", "openings"}) for p in (one, other))
        return {field: value for field, value in now.items() if value != was.get(field)}

    before, after = ({part.id or "": part for part in room.parts} for room in (old, new))
    changes = [Change(op="remove", target=id) for id in before if id not in after]
    for id, part in (("room", new), *after.items()):
        was = old if part is new else before.get(id)
        if was is None:
            fields = part.model_dump(mode="json", exclude_defaults=True, exclude={"id"})
            changes.append(Change(op="add", target=id, fields=fields))
        elif fields := differences(was, part):
            changes.append(Change(op="set", target=id, fields=fields))
    return changes
