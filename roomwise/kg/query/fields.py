"""Where each field of a query is in the graph."""

from dataclasses import dataclass

import inflection

from roomwise.errors import BadInput
from roomwise.kg.products import COLUMN
from roomwise.kg.query.model import Subject
from roomwise.ontology.terms import Colour, Kind, Material, RoomType, Style, Term
from roomwise.ontology.triples import PROV, RDFS, RW


@dataclass(frozen=True)
class Field:
    stated: tuple[str, ...]  # the predicates of its own words or number; the first is the one shown
    of_room: bool = False
    unit: str | None = None
    term: type[Term] | None = None  # what its words mean, if the ontology knows them
    family: str | None = None  # the predicate that lists those terms' ids; kinds and types are classes instead

    @property
    def grouped(self) -> str:
        """The predicate to group by: nobody groups by hex codes."""
        if self.term in (Kind, RoomType):
            return RW + "categoryName"
        return self.family if self.family and self.term is Colour else self.stated[0]


def _looks(prefix: str, of_room: bool) -> dict[str, Field]:
    def rw(name: str) -> str:
        return RW + inflection.camelize(prefix + name, False)

    return {
        prefix + "colour": Field((rw("color"),), of_room, term=Colour, family=rw("colour_family")),
        prefix + "material": Field((rw("material"),), of_room, term=Material, family=rw("material_family")),
    }


SOURCE = PROV + "wasDerivedFrom"
_LABEL, _SIDES = RDFS + "label", ("width", "depth", "height")
_ROOM = {
    "room": Field((RW + "name",), True),
    "room_type": Field((RW + "type", RW + "name"), True, term=RoomType),
    "project": Field((RW + "project",), True),
    "area": Field((RW + "floorArea",), True, "m2"),
    "ceiling": Field((RW + "knownHeight",), True, "m"),
    "style": Field((RW + "style",), True, term=Style, family=RW + "styleFamily"),
    "photos": Field((RW + "photoCount",), True),
    "file": Field((SOURCE,), True),
    "partial": Field((RW + "partial",), True),  # its source doesn't list everything
    **_looks("wall_", True),
    **_looks("floor_", True),
}
_THING = {"name": Field((_LABEL,)), "kind": Field((_LABEL,), term=Kind), **_looks("", False)}
_TEXT = (_LABEL, RW + "description", RW + "category")
FIELDS: dict[Subject, dict[str, Field]] = {
    "rooms": _ROOM
    | {"name": _ROOM["room"], "text": _ROOM["room"], "kind": _ROOM["room_type"], "height": _ROOM["ceiling"]}
    | {"width": Field((RW + "knownWidth",), True, "m"), "length": Field((RW + "knownLength",), True, "m")},
    "objects": _ROOM
    | _THING
    | {side: Field((f"{RW}known{side.title()}",), unit="m") for side in _SIDES}
    | {
        "text": _THING["name"],
        "lumens": Field((RW + "lumens",), unit="lm"),
        "kelvin": Field((RW + "kelvin",), unit="K"),
    },
    "products": _THING
    | {side: Field((RW + side,), unit="m") for side in _SIDES}
    | {name: Field((RW + name,)) for name in ("price", "currency", "category", "id", "description")}
    | {"text": Field(_TEXT), "kind": Field(_TEXT, term=Kind), "catalogue": Field((SOURCE,))}
    | {"style": Field((RW + "style",), term=Style, family=RW + "styleFamily")},
}


def field(subject: Subject, name: str) -> Field:
    """A name that a product doesn't have is taken for a column of its catalogue."""
    if known := FIELDS[subject].get(name.replace("color", "colour")):
        return known
    if subject == "products":
        return Field((COLUMN + inflection.camelize(name, False),))
    raise BadInput(f"Stored {subject} have no '{name}'. Choose from: {', '.join(FIELDS[subject])}.")
