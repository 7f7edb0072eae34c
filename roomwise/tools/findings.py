"""What a tool gives back. Every number in an answer comes from a Finding."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field

from roomwise.ontology.terms import Severity
from roomwise.rooms.geometry import Vec2
from roomwise.rooms.scene import Scene
from roomwise.units import Units

Polarity = Literal["positive", "neutral", "negative"]
Value = bool | int | float | str | list[str] | list[float] | None


class Swatch(BaseModel):
    hex: str
    name: str
    of: str = Field(description="What has this colour.")
    hue: float | None = Field(description="On the HSV wheel, in degrees. Greys have none.")
    share: float | None = None


class Finding(BaseModel):
    question: str = Field("", description="The sub-question that this answers.")
    tool: str = ""
    text: str
    value: Value = None
    unit: str | None = None
    polarity: Polarity = "neutral"
    objects: list[str] = []
    source: str | None = None
    source_url: str | None = None
    criterion: str | None = None
    severity: Severity | None = Field(None, description="Of a negative finding.")
    score: float | None = Field(None, description="1 within the criterion's range, falling towards 0 outside it.")
    weight: float | None = Field(None, description="The finding's share of the verdict.")
    line: tuple[Vec2, Vec2] | None = Field(None, description="The measurement on the plan.")
    palette: list[Swatch] = []
    assumptions: list[str] = []
    missing: str | None = Field(None, description="What would have to be known; the finding then has no value.")


@dataclass(frozen=True)
class Context:
    """What every tool is handed."""

    scene: Scene
    units: Units = Units()  # noqa: RUF009 (frozen)
