"""The one typed query. It is also the arguments of the tool that runs it."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from roomwise import limits

Subject = Literal["rooms", "objects", "products"]
Op = Literal["is", "contains", "<", "<=", ">", ">=", "known"]
Aggregate = Literal["count", "sum", "average", "min", "max"]
FieldName = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,63}$")]
Words = Annotated[str, Field(min_length=1, max_length=limits.LABEL_CHARS)]


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Filter(_Model):
    """A test of one `field`; or of what the room `has`; or `any` or `all` of several."""

    field: FieldName | None = Field(
        None,
        description="kind, name, text, colour, material, style, width, depth, height, price; room, room_type, project, "
        "area, ceiling, photos, file, wall_colour, floor_material; catalogue, or a catalogue's column.",
    )
    op: Op = "is"
    value: float | Words | None = Field(None, description="In SI units. With `has`, a count; unset: at least one.")
    has: "tuple[Filter, ...] | None" = Field(None, description="The room's objects that pass these.")
    any: "tuple[Filter, ...]" = ()
    all: "tuple[Filter, ...]" = ()
    negated: bool = False

    @model_validator(mode="after")
    def _is_one_test(self) -> Self:
        if [bool(self.field), self.has is not None, bool(self.any), bool(self.all)].count(True) != 1:
            raise ValueError("a filter takes one of field, has, any and all")
        if self.field and self.value is None and self.op != "known":
            raise ValueError(f"the filter on {self.field} needs a value")
        if isinstance(self.value, str) and (self.op[0] in "<>" or self.has is not None):
            raise ValueError("a comparison needs a number")
        if self.has is not None and self.op in ("contains", "known"):
            raise ValueError("has takes a comparison")
        _no_nesting(self.has or ())
        return self


class Query(_Model):
    subject: Subject
    where: tuple[Filter, ...] = ()
    measure: FieldName | None = Field(None, description="The numeric field to show, rank by or aggregate.")
    counting: tuple[Filter, ...] | None = Field(None, description="Measure rooms by their objects that pass these.")
    aggregate: Aggregate | None = None
    group_by: FieldName | None = None
    order: Literal["lowest", "highest"] | None = Field(None, description="Which comes first.")
    limit: int | None = Field(None, ge=1, le=limits.GRAPH_ROWS)
    skip: int = Field(0, ge=0, le=limits.GRAPH_ROWS, description="1 for the second largest.")

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        _no_nesting(self.counting or ())
        filters = [*walk((*self.where, *(self.counting or ())))]
        if len(filters) > limits.GRAPH_FILTERS:
            raise ValueError(f"a query takes up to {limits.GRAPH_FILTERS} filters")
        if self.subject == "products" and any(one.has is not None for one in filters):
            raise ValueError("products have no objects")
        if self.counting is not None and (self.subject != "rooms" or self.measure):
            raise ValueError("counting measures rooms, in place of measure")
        counts = self.aggregate == "count" or (self.group_by and not self.aggregate)
        if (self.aggregate or self.order) and not (counts or self.is_measured):
            raise ValueError("say what to measure")
        return self

    @property
    def is_measured(self) -> bool:
        return bool(self.measure) or self.counting is not None

    def but(self, **fields: object) -> "Query":
        return self.model_copy(update=fields)

    def listing(self) -> "Query":
        """The things that an aggregate is taken over."""
        return self.but(aggregate=None, group_by=None, order=None, limit=None, skip=0)


def walk(filters: Sequence[Filter]) -> Iterator[Filter]:
    for one in filters:
        yield one
        yield from walk((*(one.has or ()), *one.any, *one.all))


def _no_nesting(filters: Sequence[Filter]) -> None:
    if any(one.has is not None for one in walk(filters)):
        raise ValueError("an object has no objects of its own")
