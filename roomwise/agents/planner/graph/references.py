"""Turns "the same material as my sofa" and "bigger than the study" into the value that is meant."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from roomwise.agents.planner.graph.bounds import Bound
from roomwise.agents.planner.graph.phrases import side
from roomwise.agents.planner.graph.reading import first, read
from roomwise.agents.planner.graph.tokens import Token
from roomwise.kg import derived
from roomwise.kg.query import Filter, Query, Result
from roomwise.kg.query.model import Subject
from roomwise.rooms.model import DIMENSIONS
from roomwise.rooms.scene import Scene
from roomwise.tools.registry import Unanswerable
from roomwise.tools.scene.which import named

Run = Callable[[Query], Result]
_ENDS = ("and", "comma", "op", "bound", "shop")


def resolved(tokens: Sequence[Token], subject: Subject, scene: Scene, run: Run) -> list[Token]:
    """Raises Unanswerable if the other thing, or its value, isn't known."""
    if not (span := clause(tokens)):
        return list(tokens)
    marker, *other = tokens[span]
    field = marker.meaning[1] if marker.role == "op" else other.pop(0).meaning
    outside = [*tokens[: span.start], *tokens[span.stop :]]
    if marker.role == "op":
        field = side(field or ("price" if subject == "products" else None), subject)
    words = " ".join(token.text for token in other).removeprefix("as ")
    if first(other, "total"):  # "than average", among the same things
        query = read("", outside, subject).query.listing().but(measure=field, aggregate="average")
        values = [row["total"] for row in run(query).rows]
    else:
        values = _in_room(other, field, scene) or _stored(other, field, marker.role == "same", subject, run)
    if not values:
        raise Unanswerable(f"I don't know the {field} of {words}.", f"the {field} of {words}")
    if marker.role == "same":
        options = [replace(marker, role="value", meaning=(field, value)) for value in dict.fromkeys(values)][:8]
        new = [token for n, one in enumerate(options) for token in (replace(marker, role="or"), one)[n == 0 :]]
    else:
        op = marker.meaning[0]
        limit = (max if op[0] == ">" else min)(values)
        new = [replace(marker, role="bound", meaning=Bound(((op, limit),), field, "exact"))]
    return [*tokens[: span.start], *new, *tokens[span.stop :]]


def clause(tokens: Sequence[Token]) -> slice | None:
    """Numbers have taken their own operators by now, so one that is left compares with a thing."""
    for at, token in enumerate(tokens[:-1]):
        if (token.role == "op" and token.text.endswith("than")) or (token.role, tokens[at + 1].role) == (
            "same",
            "field",
        ):
            return slice(at, next((n for n in range(at + 1, len(tokens)) if tokens[n].role in _ENDS), len(tokens)))
    return None


def _in_room(other: Sequence[Token], field: str, scene: Scene) -> list[str | float]:
    noun = first(other, "thing")
    if (
        not noun
        or first(other, "room")
        or any(t.role == "value" and t.meaning[0] in ("room", "project") for t in other)
    ):
        return []
    values: list[str | float] = []
    for thing in named(scene, noun.meaning or ""):
        if field == "material" and thing.material:
            values.append(thing.material.label)
        elif field == "colour":
            values += derived.colour_family(scene.ontology, thing.color)
        elif field in DIMENSIONS and thing.size and field not in thing.assumed:
            values.append(thing.size[DIMENSIONS.index(field)])
    if not values and not scene.is_blank:
        raise Unanswerable(f"I don't know the {field} of this room's {noun.text}.", f"the {field} of the {noun.text}")
    return values


def _stored(other: Sequence[Token], field: str, is_text: bool, subject: Subject, run: Run) -> list[str | float]:
    names = {token.meaning[0] for token in other if token.role == "value"}
    of: Subject = "products" if "name" in names else "objects" if first(other, "thing") else subject
    where: tuple[Filter, ...] = read("", other, of).query.where
    if not where:
        return []
    if is_text:
        return [row["name"] for row in run(Query(subject=of, where=where, group_by=field)).rows]
    return [row["value"] for row in run(Query(subject=of, where=where, measure=field)).rows]
