"""A change to a room as a person would put it, before it has ids and coordinates."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from roomwise import limits
from roomwise.rooms.relations import Relation
from roomwise.tools.scene.which import Which

Op = Literal["move", "turn", "swap", "add", "remove", "replace", "set"]
Direction = Literal["left", "right", "forward", "back", "up", "down", "towards", "away", "across", "centre"]
Axis = Literal["width", "depth", "height", "length", "diagonal"]
Metres = Annotated[float, Field(gt=0, le=limits.OBJECT_SPAN_M)]


class Edit(BaseModel):
    """One change. The colour, material, size and light are the new ones, for `add`, `replace` and `set`."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    op: Op
    thing: Which = Field(description="What to change, or to add. `set` also takes wall, floor and ceiling.")
    direction: Direction | None = Field(
        None,
        description="Left and right are as on the plan; forward and back are the thing's own; across is to the other "
        "side of `to`, or of the room; centre is sideways, to line up with it. "
        "With the relation `against`, it says which wall.",
    )
    distance: Metres | None = Field(None, description="Metres. Unset: as far as is sensible.")
    relation: Relation | None = Field(None, description="Where it ends up, with respect to `to`.")
    to: Which | None = Field(None, description="The other side of a direction, relation or swap. Unset: a wall.")
    angle: float | None = Field(None, description="Degrees anticlockwise. Unset: a quarter turn.")
    new: str | None = Field(None, description="What replaces it. Unset: another of its kind.")
    colour: str | None = None
    material: str | None = None
    size: dict[Axis, Metres] = Field({}, description="Metres.")
    grow: dict[Axis, float] = Field({}, description="Metres to add to a side; negative to take off.")
    scale: dict[Axis, Annotated[float, Field(gt=0, le=10)]] = Field({}, description="Factors, for 'a bigger one'.")
    kelvin: float | None = None
    lumens: float | None = None
    count: int | None = Field(None, ge=1, le=12, description="How many to add, or how many of several to change.")
