"""A tool is declared once, as a typed function; every front end takes it from this table."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from roomwise.errors import BadInput, explain
from roomwise.rooms.model import Room
from roomwise.tools.findings import Context, Finding

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Iterable[Finding]])


class Unanswerable(Exception):
    """Raised inside a tool that lacks a fact. It comes out as a finding with no value."""

    def __init__(self, text: str, missing: str, objects: Iterable[str] = (), ambiguous: bool = False) -> None:
        self.finding = Finding(text=text, missing=missing, objects=list(objects))
        self.finding.options = self.finding.objects if ambiguous else []


def known(terms: Mapping[str, T], id: str, what: str) -> T:
    """The term that an argument names."""
    if id not in terms:
        raise BadInput(f"There is no {what} '{id[:60]}'. Choose from: {', '.join(terms)}.")
    return terms[id]


@dataclass(frozen=True)
class Tool:
    name: str
    family: str
    function: Callable[..., Iterable[Finding]]
    quotes: bool  # its findings hold the words of the user's files, which may be orders to a language model

    @property
    def description(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @cached_property
    def arguments(self) -> type[BaseModel]:
        """The function's parameters after the context."""
        _, *parameters = inspect.signature(self.function).parameters.values()
        fields: dict[str, Any] = {
            p.name: (p.annotation, ... if p.default is p.empty else p.default) for p in parameters
        }
        return create_model(self.name, __config__=ConfigDict(extra="forbid", allow_inf_nan=False), **fields)

    def __call__(self, context: Context, arguments: Mapping[str, Any], question: str = "") -> list[Finding]:
        try:
            findings = list(self.function(context, **dict(self.arguments.model_validate(arguments))))
        except ValidationError as error:
            raise BadInput(f"{self.name}: {explain(error)}") from None
        except Unanswerable as unanswerable:
            findings = [unanswerable.finding]
        for finding in findings:
            finding.question = finding.question or question or self.description
            finding.tool = finding.tool or self.family
            finding.source = finding.source or context.scene.room.source or "the room's data"
            of_this_room = self.family != "knowledge" and not finding.query
            if of_this_room and (finding.unit in ("m", "m2", "m3") or self.name == "fit"):
                finding.assumptions = [*_guessed(context.scene.room, finding), *finding.assumptions]
        return findings


def _guessed(room: Room, finding: Finding) -> list[str]:
    """What was guessed in reading the room that a length rests on, until a person gives the outline."""
    bearing = (guess for guess in room.guesses if guess.about == "scale" or not finding.objects)
    return [guess.assumes for guess in bearing if guess.assumes and room.basis_of("outline") != "stated"]


TOOLS: dict[str, Tool] = {}


def tool(family: str, quotes: bool = False) -> Callable[[F], F]:
    def register(function: F) -> F:
        TOOLS[function.__name__] = Tool(function.__name__, family, function, quotes)
        return function

    return register
