"""Joins each number to its operator and field: "no wider than 48 inches", "3 or more", "between 100 and 150"."""

from dataclasses import dataclass, replace
from itertools import pairwise

from roomwise.agents.planner.graph.tokens import Token, tokenise
from roomwise.kg.query.model import Op
from roomwise.ontology import Ontology
from roomwise.quantities import Quantity

_NOUNS = ("thing", "room", "product", "value", "non", "unknown")
_LIMITS: dict[str, Op] = {"max": "<=", "min": ">="}
_GLUE = ("of", "is", "are", "at", "a", "in", "for", "that", "s")
_HEDGES = ("about", "around", "roughly")
_LEAST_PRICE = 10  # a bare number below this counts something


@dataclass(frozen=True)
class Bound:
    """With no `field`, what it bounds goes by `kind` and by what is asked about."""

    tests: tuple[tuple[Op, float], ...]
    field: str | None
    kind: str  # a quantity's
    is_bare: bool = False  # no operator was said

    @property
    def is_price(self) -> bool:
        """By its own words; or else, as in "under 300", for want of a unit."""
        is_plain = self.kind == "number" and not self.is_bare and self.tests[-1][1] >= _LEAST_PRICE
        return self.field == "price" or (is_plain and not self.field)


def fold(tokens: list[Token]) -> list[Token]:
    """Numbers become tokens with the role `bound`, or `count` if they say how many."""
    money = {id(t) for a, b in pairwise(tokens) for t in (a, b) if "money" in (a.role, b.role)}
    rest, done = [token for token in tokens if token.role != "money"], list[Token]()
    while rest:
        token = rest.pop(0)
        if token.role == "number":
            done += _bounds(token, done, rest, "price" if id(token) in money else None)
        else:
            done.append(token)
    return done


def price_cap(text: str, ontology: Ontology) -> tuple[float | None, str]:
    """The 200 of "a desk under £200", but not of "under 200 cm"; and the text without it."""
    tokens = fold(tokenise(text, ontology, {}))
    for at, token in enumerate(tokens):
        if token.role == "bound" and token.meaning.is_price and token.meaning.tests[-1][0][0] == "<":
            start = tokens[at - 1].end if at else 0  # its other words were folded away
            rest = text[tokens[at + 1].start :] if tokens[at + 1 :] else ""
            return token.meaning.tests[-1][1], f"{text[:start]} {rest}".strip()
    return None, text


def _bounds(token: Token, before: list[Token], after: list[Token], field: str | None) -> list[Token]:
    """Takes the words that belong to the number off the ends of `before` and `after`."""
    quantity: Quantity = token.meaning
    op: Op | None = None
    high = None
    if before and before[-1].text in _HEDGES:
        before.pop()
    if _take(before, -1, "between") and after[1:] and after[1].role == "number":
        high = after[1].meaning
        del after[:2]
    elif after and after[0].role == "number" and after[0].start == token.end + 1 and not quantity.system:  # "100-200"
        high = after.pop(0).meaning
    for said in (_take(after, 0, "after"), _take(before, -1, "op")):
        op, field = (said.meaning[0], field or said.meaning[1]) if said else (op, field)
    for side, end in ((before, -1), (after, 0)):
        if not op and side and side[end].role == "total" and side[end].meaning in _LIMITS:
            op = _LIMITS[side.pop(end).meaning]
    glue = 0
    while glue < min(len(before), 3) and before[-1 - glue].text in _GLUE:
        glue += 1
    if glue < len(before) and before[-1 - glue].role == "measure" and not before[-1 - glue].text.startswith("how"):
        field = before[-1 - glue].meaning
        del before[-1 - glue :]
    elif after and (op or high or quantity.system):
        if after[0].text in ("in", "of") and after[1:] and after[1].role == "measure":
            after.pop(0)
        field = named.meaning if (named := _take(after, 0, "measure")) else field
        op = said.meaning[0] if (said := _take(after, 0, "after")) else op
    if high:
        scale = 1.0 if quantity.system else _scale(high, token)
        tests: tuple[tuple[Op, float], ...] = ((">=", quantity.values[0] * scale), ("<=", high.values[0]))
        bounds = [Bound(tests, high.axes[0] or field, high.kind)]
    else:
        axes = (*quantity.axes, None, None) if any(quantity.axes) or not quantity.values[1:] else ("width", "depth")
        pairs = zip(quantity.values, axes, strict=False)
        bounds = [Bound(((op or "is", value),), axis or field, quantity.kind, not op) for value, axis in pairs]
    names_things = bool(after) and after[0].role in _NOUNS and quantity.kind == "number"
    counts = not bounds[0].field and quantity.kind == "number" and (names_things or not (op or high))
    return [replace(token, role="count" if counts else "bound", meaning=bound) for bound in bounds]


def _take(tokens: list[Token], end: int, role: str) -> Token | None:
    return tokens.pop(end) if tokens and tokens[end].role == role else None


def _scale(high: Quantity, low: Token) -> float:
    """In "between 120 and 160 cm", the first number borrows the unit of the second."""
    if not high.system:
        return 1.0
    sizes = (1.0, 0.01, 0.001) if high.system == "metric" else (0.3048, 0.0254)
    scales = [size**2 if high.kind == "area" else size for size in sizes]
    return next((scale for scale in scales if low.meaning.values[0] * scale <= high.values[0]), 1.0)
