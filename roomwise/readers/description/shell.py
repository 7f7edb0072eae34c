"""Writes what a text says of the room itself: its type, size, walls, floor and ceiling."""

from collections.abc import Sequence
from dataclasses import replace

from roomwise.ontology.terms import RoomType
from roomwise.quantities import Quantity
from roomwise.readers.description import sizes
from roomwise.readers.description.draft import Draft
from roomwise.readers.description.phrases import Phrase, Traits
from roomwise.units import system_of


class Shell:
    def __init__(self, draft: Draft, phrases: Sequence[Phrase]) -> None:
        self.draft = draft
        self.room = draft.room
        self.sides: dict[str | None, Quantity] = {}  # "4 m long" waits here for "3 m wide"
        ontology = draft.ontology
        self.type = ontology.room_type_of(self.room["type"]) or ontology.room_type_of(self.room["name"])
        named = [p for p in phrases if p.room_type and (p.mood == "fact" or p.determiner == "my")]
        if self.type:  # only "it's a nursery" changes a type that is known
            named = [p for p in named if p.is_identity]
        if named := sorted(named, key=lambda phrase: phrase.is_ground):
            first, *others = named
            joined = others and others[0].head.start == first.head.start + len(first.head.text) + 1
            self.type = (others[0] if joined else first).room_type  # an attic bedroom is a bedroom
            self.room.set("type", self.type.id if self.type else None)

    def is_this(self, phrase: Phrase) -> bool:
        """Whether a phrase names this room or a part of it, such as its dining area, and not another room."""
        other: RoomType | None = phrase.room_type
        if phrase.determiner == "another":
            return False
        if not other or not self.type or phrase.head.text.endswith(("area", "nook", "corner")):
            return True
        return other.is_a(self.type.id) or self.type.is_a(other.id) or (self.type.is_a("studio") and other.habitable)

    def describe_room(self, traits: Traits) -> None:
        self.room.set("style", traits.style)
        if not self.room["wall_color"]:  # "a blue bedroom" most often has blue walls
            self.room.set("wall_color", traits.colour, assumed=True)
        for quantity in traits.measures:
            self.measure(quantity)

    def describe_surface(self, surface: str, traits: Traits) -> None:
        self.room.set(f"{surface}_color", traits.colour)
        if surface != "ceiling":
            self.room.set(f"{surface}_material", traits.material)
        for quantity in traits.measures:
            if surface == "floor":
                self.measure(quantity)
            elif quantity.axes == ("height",) or (surface == "ceiling" and len(quantity.values) == 1):
                self.set_height(quantity)

    def measure(self, quantity: Quantity) -> None:
        if quantity.kind == "area":
            area = sizes.of_floor(quantity, self.type, None)[0][0]
            self.room.set("area", None if self.room["outline"] else area)
        if quantity.kind != "length":
            return
        axes = [*quantity.axes]
        if len(axes) == 3 and "height" not in axes:
            axes[2] = "height"
        floor = [(axis, value) for axis, value in zip(axes, quantity.values, strict=True) if axis != "height"]
        self.set_floor(replace(quantity, values=tuple(v for _, v in floor), axes=tuple(a for a, _ in floor)))
        if "height" in axes:
            self.set_height(replace(quantity, values=(quantity.values[axes.index("height")],)))

    def set_floor(self, quantity: Quantity) -> None:
        if not quantity.values:
            return
        if len(quantity.values) == 1 and quantity.axes[0]:
            self.sides[quantity.axes[0]] = quantity
        given = [quantity] if len(quantity.values) > 1 else [*self.sides.values()][:2]
        if sum(len(q.values) for q in given) == 2 and not any(q.system for q in given):
            given = [replace(quantity, values=tuple(value for q in given for value in q.values))]
        read = [sizes.of_floor(q, self.type, self.draft.system) for q in given]
        sides = [side for values, _ in read for side in values]
        guess = next((unit for _, unit in read if unit), None)
        xs, ys = zip(*self.room["outline"] or [(0.0, 0.0)], strict=True)
        old = [max(xs) - min(xs), max(ys) - min(ys)]
        if len(sides) == 1 and len(xs) == 4:  # one side of a known rectangle
            changed = old.index(max(old) if "length" in self.sides else min(old))
            sides = [sides[0] if axis == changed else old[axis] for axis in (0, 1)]
        if len(sides) != 2:
            return
        if (sides[0] - sides[1]) * (old[0] - old[1]) < 0:  # keep the long side where the furniture expects it
            sides.reverse()
        x0, y0 = min(xs), min(ys)
        x1, y1 = round(x0 + sides[0], 4), round(y0 + sides[1], 4)
        self.room.set("outline", ((x0, y0), (x1, y0), (x1, y1), (x0, y1)))
        self.room.fields["area"] = None
        self.draft.system = self.draft.system or (system_of(guess) if guess else None)

    def set_height(self, quantity: Quantity) -> None:
        if quantity.kind == "length" or (quantity.kind == "number" and sizes.ceiling_units(quantity)):
            self.room.set("height", round(sizes.of_ceiling(quantity), 4))
