"""What a tool gives back. Every number in an answer comes from a Finding."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from pydantic import BaseModel, Field

from roomwise.kg.library import Library
from roomwise.kg.opinions import Notebook
from roomwise.kg.products import Product
from roomwise.models.encoder import Encoder
from roomwise.ontology.terms import Severity
from roomwise.rooms import colour
from roomwise.rooms.changes import Change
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


def swatch(code: str, name: str, of: str, share: float | None = None) -> Swatch:
    hue = colour.hue(code)
    return Swatch(hex=code, name=name, of=of, hue=None if hue is None else round(hue, 1), share=share)


class Effect(BaseModel):
    """What a change does to one criterion."""

    criterion: str
    question: str
    before: float | None = Field(description="Null if it couldn't be measured, or didn't apply.")
    after: float | None
    unit: str | None = None


class Offer(BaseModel):
    """A product from one of the user's catalogues."""

    text: str
    product: Product
    changes: list[Change] = Field([], description="With advice: those that add it to the room, at its own size.")


class Advice(BaseModel):
    text: str
    changes: list[Change] = Field([], description="Empty for a tip that the room's data can't express or check.")
    effects: list[Effect] = Field([], description="Measured on a copy of the room; the first is the one aimed at.")
    cost: int = Field(0, description="0 is free; 1 is a cushion, 4 a sofa.")
    palette: list[Swatch] = []
    source: str | None = None
    products: list[Offer] = Field([], description="Those of the user's catalogues that fit.")
    pros: list[str] = Field([], description="Of a layout: the reasons for it.")
    cons: list[str] = Field([], description="Of a layout: its drawbacks.")
    replaces: str | None = Field(
        None, description="Of a layout: a digest of the arrangement that it replaces, and so rules the others out."
    )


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
    options: list[str] = Field([], description="The ids of the things that an ambiguous phrase could mean.")
    advice: Advice | None = Field(None, description="A tool's proposal. An Answer moves it to its own `advice`.")
    products: list[Offer] = []
    confidence: float | None = Field(None, description="Of a guess: how often ones like it are right.")
    relevance: float | None = Field(None, description="Of a search's result; higher is nearer.")
    query: str | None = Field(None, description="The SPARQL or Cypher that found it.")
    cites: list[str] = Field([], description="The ids of other stored rooms and files that it draws on.")
    missing: str | None = Field(None, description="What would have to be known; the finding then has no value.")


class Constraints(BaseModel, frozen=True):
    """What advice must respect."""

    renting: bool = False  # no painting, flooring, drilling or wiring
    no_paint: bool = False
    budget: int | None = Field(None, description="The dearest `cost` allowed: 0 buys nothing, 1 or 2 is cheap.")
    keep: frozenset[str] = Field(frozenset(), description="Ids of things not to move, remove or recolour.")
    unwanted: frozenset[str] = Field(frozenset(), description="Kinds not to add, and colours not to suggest.")


@dataclass(frozen=True)
class Context:
    """What every tool is handed. With no room, the scene is a blank one."""

    scene: Scene
    units: Units = field(default_factory=Units)
    constraints: Constraints = field(default_factory=Constraints)
    encoder: Encoder = field(default_factory=Encoder)
    library: Library | None = None  # the rest of the graph, to read
    notebook: Notebook | None = None  # in a chat: its opinions, with those of this turn

    def after(self, changes: Iterable[Change]) -> Self:
        return replace(self, scene=self.scene.after(changes))
