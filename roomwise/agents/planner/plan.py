"""What the planner hands to the runner."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from roomwise.agents.planner.traits import Traits, traits_of
from roomwise.ontology.terms import Quality
from roomwise.tools.scene.which import Which
from roomwise.units import Units


@dataclass(frozen=True)
class Request:
    question: str  # with its pronouns and gaps filled in
    message: str  # all that the user wrote
    quality: str | None = None  # the one last spoken of
    most: int = 3  # pieces of advice
    history: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class Step:
    """One sub-question, as a call to a tool."""

    tool: str
    arguments: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Claim:
    """Turns a finding into a yes or no: "is it grey?", "is it over 2 m?", "are they the same?"."""

    test: Literal["colour", "material", "thing", "equals", "same", "all", "over", "at-least", "under"]
    value: str | float | Which | None = None


@dataclass(frozen=True)
class Plan:
    intent: str
    steps: tuple[Step, ...] = ()
    claim: Claim | None = None
    quality: Quality | None = None  # what is being judged
    asks: Literal["whether", "why-not"] | None = None  # "is it cosy?", "why isn't it cosy?"
    about: tuple[Which, ...] = ()  # the things that the question names
    denied: bool = False  # "is it not red?", to which a bare yes or no would be unclear
    units: Units | None = None  # if the question names or uses any

    @property
    def traits(self) -> Traits:
        return traits_of(self.intent)
