"""A query in words, so that whoever asked can see how they were understood."""

from collections.abc import Sequence

import inflection

from roomwise import wording
from roomwise.kg.query.fields import field
from roomwise.kg.query.model import Filter, Query, Subject
from roomwise.units import Units

_OPS = {"<": "under ", "<=": "at most ", ">": "over ", ">=": "at least ", "is": "", "contains": "including "}


def name(field: str) -> str:
    return inflection.underscore(field).replace("_", " ")


def amount(value: float, subject: Subject, measure: str | None, units: Units) -> str:
    return units.say(value, field(subject, measure).unit if measure else None)


def measured(query: Query, units: Units) -> str:
    if query.measure:
        return "number of " * (query.measure == "photos") + name(query.measure)
    counted = _objects(query.counting or (), units)
    return (
        f"amount of {counted}"
        if counted.endswith(("furniture", "ing", "storage"))
        else f"number of {wording.plural(counted)}"
    )


def terms(query: Query, units: Units) -> str:
    """In brackets after a space, or empty."""
    said = [_filter(one, query.subject, units) for one in query.where if (one.op, one.value) != (">", 0)]
    return f" ({'; '.join(said)})" if said else ""


def extreme(query: Query) -> str:
    words = ("lowest", "highest") if query.measure in ("price", "ceiling") else ("smallest", "greatest")
    return wording.rank(query.skip + 1) + words[query.order == "highest"]


def _filter(one: Filter, subject: Subject, units: Units) -> str:
    if one.has is not None:
        count = f"{_OPS[one.op] or 'exactly '}{one.value:g} × " if isinstance(one.value, float) else ""
        return f"{'without' if one.negated else 'with'} {count}{_objects(one.has, units)}"
    no = "not " * one.negated
    if not one.field:
        return no + (" or " if one.any else " and ").join(_filter(f, subject, units) for f in one.any or one.all)
    if one.op == "known" and one.field == "photos":
        return f"{'without' if one.negated else 'with'} a photo"
    if one.op == "known":
        return f"{name(one.field)} {no}known"
    if isinstance(one.value, float):
        return f"{name(one.field)} {no}{_OPS[one.op]}{amount(one.value, subject, one.field, units)}"
    if one.field in ("kind", "room_type", "colour", "material", "style"):
        return f"{no}{one.value}"
    return f"{name(one.field)} {no}{_OPS[one.op]}“{one.value}”"


def _objects(filters: Sequence[Filter], units: Units) -> str:
    return " ".join(_filter(one, "objects", units) for one in filters) or "objects"
