"""The server's health, and what a client needs to offer choices."""

from pathlib import Path

from flask import Response, jsonify
from pydantic import BaseModel, Field

from roomwise.ontology.terms import Kind, Term
from roomwise.server import spec
from roomwise.server.routes.rooms import Rooms
from roomwise.server.spec import workspace

api = spec.blueprint("about", "The server and its ontology.")

_EXAMPLES = Path(__file__).parent.parent / "examples"


class Health(BaseModel):
    status: str = "ok"


class Word(BaseModel):
    id: str
    label: str
    synonyms: tuple[str, ...]
    hex: str | None = Field(None, description="Of a colour or material.")


class KindWord(Word):
    size: tuple[float, float, float] = Field(description="A typical width, depth and height.")
    mount: str
    elevation: float | None = Field(description="The typical height of its underside, if it hangs on a wall.")


class Vocabulary(BaseModel):
    kinds: list[KindWord]
    room_types: list[Word]
    materials: list[Word]
    colours: list[Word]
    styles: list[Word]
    qualities: list[Word]


@api.get("/health", responses={200: Health})
def check_health() -> Response:
    """Whether the server and its store are ready
    It needs no token."""
    workspace().ontology  # noqa: B018 (it asks the store)
    return spec.reply(Health())


@api.get("/vocabulary", responses={200: Vocabulary})
def get_vocabulary() -> Response:
    """List the ontology's words for things, rooms, materials, colours, styles and qualities"""
    ontology = workspace().ontology
    kinds = [kind for kind in ontology.kinds.values() if kind.width and kind.depth and kind.height]
    words = {name: [*map(_word, getattr(ontology, name).values())] for name in Vocabulary.model_fields}
    return spec.reply(Vocabulary.model_validate(words | {"kinds": [*map(_kind, kinds)]}))


@api.get("/examples", responses={200: {"content": {"application/json": {"schema": spec.ref(Rooms)}}}})
def list_examples() -> Response:
    """List some example rooms
    They aren't stored: send one to `POST /rooms`."""
    return jsonify(rooms=[workspace().read(path)[0].to_file() for path in sorted(_EXAMPLES.glob("*.json"))])


def _word(term: Term) -> dict[str, object]:
    return term.model_dump(include={*KindWord.model_fields})


def _kind(kind: Kind) -> dict[str, object]:
    return _word(kind) | {"size": (kind.width, kind.depth, kind.height)}
