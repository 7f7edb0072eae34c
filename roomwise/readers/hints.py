"""What a person knows about a point cloud or mesh. Each hint takes the place of a guess."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationError, model_validator

from roomwise import limits
from roomwise.errors import refusal
from roomwise.rooms.model import Model
from roomwise.units import LengthUnit

_Tidy = BeforeValidator(lambda text: text.strip().lower().removeprefix("+") if isinstance(text, str) else text)


class Hints(Model):
    up: Annotated[Literal["x", "y", "z", "-x", "-y", "-z"] | None, _Tidy] = Field(
        None, description="The axis of a point cloud or mesh that points up: x, y, z, -x, -y or -z."
    )
    scan_units: Annotated[LengthUnit | None, _Tidy] = Field(
        None, description="The units of a point cloud or mesh: m, cm, mm, ft or in."
    )
    scan_height: float | None = Field(
        None,
        ge=1,
        le=limits.ROOM_HEIGHT_M,
        description="The real height of its walls, in metres. The whole scan is scaled to match, so give no units.",
    )

    @model_validator(mode="after")
    def _one_scale(self) -> Self:
        if self.scan_units and self.scan_height:
            raise ValueError("give a scan's units or its height, not both")
        return self

    @classmethod
    def of(cls, given: dict[str, Any]) -> Self:
        """Leaves out what is blank. Raises BadInput."""
        try:
            return cls.model_validate({name: value for name, value in given.items() if value not in (None, "")})
        except ValidationError as error:
            raise refusal(error) from None


NO_HINTS = Hints()
