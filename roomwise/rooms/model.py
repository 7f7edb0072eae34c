"""The room file: metres, z up, yaw in degrees anticlockwise. docs/room-file.md describes it."""

import json
import math
import re
from collections import Counter
from hashlib import sha256
from typing import Annotated, Any, Literal, Self

import shapely
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from roomwise import limits
from roomwise.errors import refusal
from roomwise.units import System
from roomwise.wording import one_line

Basis = Literal["stated", "measured", "predicted", "assumed"]
Relation = Literal["on", "under", "above", "beside", "in_front_of", "behind", "facing", "against", "in_corner"]
DIMENSIONS = ("width", "depth", "height")
UNNAMED = "object"  # the label of a thing that a scan shows, but that couldn't be named
LABELLED = "roomwise classify"  # the source of a field that was filled from a label, and is no part of the room itself


def _one_line(text: str) -> str:
    if tidy := one_line(text):
        return tidy
    raise ValueError("must not be blank")


def _colour(text: str) -> str:
    if re.fullmatch(r"#?[0-9a-f]{6}|#[0-9a-f]{3}", text, re.IGNORECASE):
        digits = text.lstrip("#").lower()
        return "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))
    if text.startswith("#"):
        raise ValueError(f"'{text}' is not a colour: write it like #8e1d1f, or give a name")
    return text


def _length(most: float) -> AfterValidator:
    def check(metres: float) -> float:
        if metres < 0:
            raise ValueError(f"a size can't be negative ({metres:g})")
        if metres > most:
            raise ValueError(f"{metres:g} m is absurdly large (the limit is {most:g} m); sizes are in metres")
        return metres

    return AfterValidator(check)


_AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
Text = Annotated[str, Field(min_length=1, max_length=limits.LABEL_CHARS), AfterValidator(_one_line)]
TextSet = Annotated[tuple[Text, ...], AfterValidator(lambda texts: tuple(sorted(set(texts))))]
Remark = Annotated[str, Field(min_length=1, max_length=limits.QUESTION_CHARS), AfterValidator(_one_line)]
Remarks = Annotated[
    tuple[Remark, ...], Field(max_length=limits.REMARKS), AfterValidator(lambda texts: tuple(sorted(set(texts))))
]
ColourText = Annotated[Text, AfterValidator(_colour)]
Coordinate = Annotated[float, Field(ge=-limits.COORDINATE_M, le=limits.COORDINATE_M)]
Length = Annotated[float, _length(limits.OBJECT_SPAN_M)]
Point = tuple[Coordinate, Coordinate]
Share = Annotated[float, Field(ge=0, le=1)]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Part(Model):
    """The room, an object or an opening: something with facts, each of which has a basis and a source."""

    id: Text | None = None
    basis: dict[Text, Basis] = Field({}, description="How each field that wasn't stated is known.")
    sources: dict[Text, Text] = Field({}, description="Where a field came from, if not from the room's `source`.")

    def basis_of(self, field: str) -> Basis:
        """`width`, `depth` and `height` follow `size` unless they have a basis of their own."""
        return self.basis.get(field) or (self.basis.get("size") if field in DIMENSIONS else None) or "stated"

    def unlabelled(self) -> Self:
        if not (fields := {field for field, source in self.sources.items() if source == LABELLED}):
            return self
        basis, sources = ({f: v for f, v in about.items() if f not in fields} for about in (self.basis, self.sources))
        cleared = dict.fromkeys(fields & {"type", "style", "kind", "material"} & type(self).model_fields.keys())
        return self.model_copy(update=cleared | {"basis": basis, "sources": sources})


class Placement(Model):
    """Where something was said to be, when its coordinates aren't known."""

    relation: Relation
    to: Text = Field("wall", description="An object's or opening's id, or `wall`.")


class Item(Part):
    """A piece of furniture or a fitting."""

    label: Text
    kind: Text | None = Field(None, description="The ontology's kind, where the label doesn't give it.")
    center: tuple[Coordinate, Coordinate, Coordinate] | None = Field(
        None, description="x, y and z of its middle; z is up."
    )
    size: tuple[Length, Length, Length] | None = Field(None, description="Width, depth, height.")
    yaw: float | None = Field(
        None, description="Degrees anticlockwise. At 0 the width runs along x and the front faces +y."
    )
    color: ColourText | None = None
    material: Text | None = None
    pinned: bool = False
    lumens: float | None = Field(None, ge=0, le=200_000)
    kelvin: float | None = Field(None, ge=1_000, le=12_000)
    placed: tuple[Placement, ...] = ()

    @model_validator(mode="after")
    def _has_extent(self) -> Self:
        if self.size and self.size.count(0) > 1:
            raise ValueError(f"the size of '{self.label}' is zero")
        return self


class Opening(Part):
    """A door, a window, or a gap in the wall with neither. One that was only described has no ends."""

    kind: Annotated[Literal["door", "window", "opening"], _AnyCase]
    start: Point | None = None
    end: Point | None = None
    width: Length | None = Field(None, description="For an opening with no `start` and `end`.")
    sill: Length | None = None
    height: Length | None = None
    hinge: Annotated[Literal["start", "end"] | None, _AnyCase] = None
    swing: Annotated[Literal["in", "out", "none"] | None, _AnyCase] = None
    glazed: bool = Field(False, description="A door that lets daylight in.")
    faces: Annotated[Literal["north", "east", "south", "west"] | None, _AnyCase] = None

    @model_validator(mode="after")
    def _has_two_ends(self) -> Self:
        if (self.start is None) != (self.end is None) or (self.start and self.start == self.end):
            raise ValueError(f"a {self.kind} needs a start and a different end, or neither")
        return self

    @property
    def span(self) -> float | None:
        return math.dist(self.start, self.end) if self.start and self.end else self.width


class Region(Model):
    """Where a photo shows something."""

    label: Text
    box: tuple[Share, Share, Share, Share] = Field(description="Left, top, right, bottom, as shares of the photo.")
    confidence: Share
    color: ColourText | None = None
    shows: Text | None = Field(None, description="The id of the object or opening, which may since have been removed.")
    attention: Share | None = Field(None, description="Its predicted share of gaze, less that of smaller things on it.")


class Spot(Model):
    """A place in a picture that is predicted to draw the eye."""

    x: Share
    y: Share = Field(description="From the top.")
    attention: Share = Field(description="The share of gaze that falls near it.")
    region: int | None = Field(None, ge=0, description="The index of the smallest region that it lies in.")
    label: Text | None = Field(None, description="What it looks like, if it lies in no region.")

    @property
    def place(self) -> str:
        row, column = (min(int(3 * share), 2) for share in (self.y, self.x))
        return f"{('top', '', 'bottom')[row]} {('left', '', 'right')[column]}".strip() or "middle"


class Rating(Model):
    dimension: Text
    score: Share = Field(description="An ordinary room scores 0.5.")


class Photo(Model):
    """What was seen in a photo. Its pixels are stored apart."""

    id: str = Field(pattern="^[0-9a-f]{16}$", description="A digest of the picture.")
    name: Text
    width: int = Field(gt=0, le=limits.PICTURE_PIXELS, description="In pixels, upright.")
    height: int = Field(gt=0, le=limits.PICTURE_PIXELS)
    regions: tuple[Region, ...] = Field((), max_length=limits.REGIONS_PER_PHOTO)
    spots: tuple[Spot, ...] = Field((), max_length=limits.REGIONS_PER_PHOTO, description="Strongest first.")
    ratings: tuple[Rating, ...] = Field((), max_length=limits.REGIONS_PER_PHOTO)


def _simple_polygon(points: tuple[Point, ...]) -> tuple[Point, ...]:
    if len(set(points)) < 3:
        raise ValueError("an outline needs at least three corners")
    polygon = shapely.Polygon(points)
    if polygon.convex_hull.area < 0.01:
        raise ValueError("the outline encloses no floor; coordinates are in metres")
    if not polygon.is_valid:
        raise ValueError("the outline crosses itself; list the corners in order round the room")
    x0, y0, x1, y1 = polygon.bounds
    if (span := max(x1 - x0, y1 - y0)) > limits.ROOM_SPAN_M:
        raise ValueError(f"a room {span:g} m across is absurdly large; coordinates are in metres")
    return points


Outline = Annotated[tuple[Point, ...], Field(max_length=limits.OUTLINE_POINTS), AfterValidator(_simple_polygon)]


class Guess(Model):
    """Something that had to be guessed in reading the room's file, such as a scan's units."""

    about: Text = Field(description="Such as scale, up, tilt, outline, extent, ceiling or names.")
    text: Remark
    assumes: Remark | None = Field(None, description="What answers that rest on it say that they assume.")


class Room(Part):
    """A room file."""

    name: Text = "room"
    type: Text | None = None
    project: Text | None = Field(None, description="Groups the rooms of one home or client.")
    source: Text | None = Field(None, description="The file or text that the room was read from.")
    units: System | None = Field(None, description="How to word answers. The file itself is always in metres.")
    outline: Outline | None = Field(None, description="Along the inner face of the walls.")
    area: float | None = Field(None, gt=0, le=limits.ROOM_SPAN_M**2, description="For a room with no outline.")
    height: Annotated[float, Field(gt=0), _length(limits.ROOM_HEIGHT_M)] | None = None
    style: Text | None = None
    wall_color: ColourText | None = None
    floor_color: ColourText | None = None
    ceiling_color: ColourText | None = None
    wall_material: Text | None = None
    floor_material: Text | None = None
    openings: tuple[Opening, ...] = Field((), max_length=limits.OPENINGS_PER_ROOM)
    objects: tuple[Item, ...] = Field((), max_length=limits.OBJECTS_PER_ROOM)
    photos: tuple[Photo, ...] = Field((), max_length=limits.PHOTOS_PER_ROOM)
    surveyed: TextSet | None = Field(None, description="The kinds that the source lists fully; unset: all.")
    absent: TextSet = Field((), description="Kinds that the room is known to lack.")
    wanted: TextSet = Field((), description="Kinds that are wished for but not owned.")
    banned: TextSet = Field((), description="What advice may not suggest: paint, or works that need a landlord.")
    remarks: Remarks = Field((), description="What people say of it, a sentence each. They count in verdicts.")
    guesses: tuple[Guess, ...] = Field((), max_length=limits.REMARKS)

    @model_validator(mode="after")
    def _number_parts(self) -> Self:
        """Gives each object and opening that lacks one an id such as `bed-1`."""
        taken = Counter(["room", "wall", *(part.id for part in self.parts if part.id)])
        if repeated := [id for id, count in taken.items() if count > 1]:
            raise ValueError(f"the id '{repeated[0]}' is used twice, or is reserved")
        last: Counter[str] = Counter()

        def numbered(part: Item | Opening) -> Item | Opening:
            if part.id:
                return part
            slug = "-".join(re.findall(r"[^\W_]+", part.label.lower() if isinstance(part, Item) else part.kind))
            slug = slug[:40] or "object"
            while (id := f"{slug}-{last[slug] + 1}") in taken:
                last[slug] += 1
            taken[id] += 1
            return part.model_copy(update={"id": id})

        self.__dict__.update(objects=tuple(map(numbered, self.objects)), openings=tuple(map(numbered, self.openings)))
        return self

    @property
    def parts(self) -> tuple[Item | Opening, ...]:
        return (*self.objects, *self.openings)

    @property
    def floor_area(self) -> float | None:
        return shapely.Polygon(self.outline).area if self.outline else self.area

    def unlabelled(self) -> Self:
        return super().unlabelled().model_copy(update={"objects": tuple(item.unlabelled() for item in self.objects)})

    @property
    def digest(self) -> str:
        """Differs whenever the room does."""
        return sha256(json.dumps(self.unlabelled().to_file(), sort_keys=True).encode()).hexdigest()[:20]

    @property
    def arrangement(self) -> str:
        """A digest that differs whenever anything stands elsewhere."""
        places = sorted((item.id or "", item.center, item.size, (item.yaw or 0.0) % 360) for item in self.objects)
        openings = sorted((opening.id or "", opening.start, opening.end) for opening in self.openings)
        return sha256(json.dumps([self.outline, openings, places]).encode()).hexdigest()[:20]

    @classmethod
    def of(cls, data: Any) -> Self:
        """Validates a room file's contents. Raises BadInput, naming the cause."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise refusal(error) from None

    def to_file(self) -> dict[str, Any]:
        """The room file, as JSON data, without the fields that say nothing."""
        said = self.model_dump(mode="json", exclude_defaults=True)
        return {"name": self.name, **said, "openings": said.get("openings", []), "objects": said.get("objects", [])}
