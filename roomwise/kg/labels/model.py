"""A label, the node that it is for, and the run that gave it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Literal, NamedTuple

import pyoxigraph as ox
from pydantic import BaseModel, Field

from roomwise.ontology.terms import Branch
from roomwise.ontology.triples import RW, XSD

CATEGORY, TYPE, STYLE = RW + "category", RW + "type", RW + "style"
SURE = 0.7  # a label with less confidence is marked for review
TEXT = XSD + "string"

Family = Literal["products", "graph", "rooms", "objects"]


def digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:12]


class Value(NamedTuple):
    text: str
    form: str = TEXT  # a datatype, a language such as "@en", or "" for an IRI

    @classmethod
    def of(cls, term: ox.Literal | ox.NamedNode) -> "Value":
        if isinstance(term, ox.NamedNode):
            return cls(term.value, "")
        return cls(term.value, f"@{term.language}" if term.language else term.datatype.value)

    @property
    def term(self) -> ox.Literal | ox.NamedNode:
        if self.form.startswith("@"):
            return ox.Literal(self.text, language=self.form[1:])
        return ox.Literal(self.text, datatype=ox.NamedNode(self.form)) if self.form else ox.NamedNode(self.text)


class Clue(NamedTuple):
    """Something near a node, in words. One that starts with a new line is prose, and part of the node's text."""

    path: tuple[str, ...]  # the predicates that lead to it
    text: str
    iri: str | None = None


@dataclass
class Node:
    """A node as seen for one property, of which nothing but `values` tells."""

    iri: str
    name: str
    owner: str  # the id of its room or source
    family: Family
    title: str
    clues: Sequence[Clue]
    values: Sequence[Value]  # those that are stated
    id: str | None = None  # its own, in its catalogue or room
    known: Branch | None = None  # the kind or type that its words give away

    @cached_property
    def digest(self) -> str:
        """Differs whenever a model might see it differently."""
        return digest((self.family, self.title, [clue.text for clue in self.clues]))


class Label(BaseModel):
    name: str
    property: str
    value: str = Field(description="Text, or an IRI.")
    confidence: float = Field(description="Calibrated. 1 for a person's own.")
    basis: Literal["predicted", "stated"] = "predicted"
    review: bool = Field(False, description="It is doubtful, so a person should look at it.")
    node: str = Field(description="The IRI of what it labels.")
    id: str | None = Field(None, description="A product's own id, or an object's.")
    model: str | None = None
    version: str | None = None
    run: str | None = None


class Guess(NamedTuple):
    """A person's correction has no model, version or run."""

    value: Value
    property: str  # as it was asked for
    confidence: float = 1.0
    review: bool = False
    model: str | None = None
    version: str | None = None
    run: str | None = None


class Held(NamedTuple):
    """A node's label for one property. Under it lie those that it superseded, for when its run is taken back."""

    node: str
    name: str
    id: str | None
    digest: str
    guesses: tuple[Guess, ...]

    @classmethod
    def on(cls, node: Node, guesses: Sequence[Guess]) -> "Held":
        return cls(node.iri, node.name, node.id, node.digest, tuple(guesses))

    @property
    def guess(self) -> Guess:
        return self.guesses[0]

    @property
    def label(self) -> Label:
        guess = self.guess
        said = guess._asdict() | {"value": guess.value.text, "basis": "predicted" if guess.model else "stated"}
        return Label(name=self.name, node=self.node, id=self.id, **said)
