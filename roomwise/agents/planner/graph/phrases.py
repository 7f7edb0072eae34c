"""Gathers tokens into noun phrases, and those into the filters on a subject."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from roomwise.agents.planner.graph.bounds import Bound
from roomwise.agents.planner.graph.tokens import Token
from roomwise.kg.query.fields import FIELDS
from roomwise.kg.query.model import Filter, Subject

NOUNS = ("room", "thing", "product", "surface")
_QUALIFIERS = ("value", "part", "bound", "count", "non")
_OF_ROOMS = ("project", "room", "area", "ceiling", "style", "photos", "file")
_OF_THINGS = ("colour", "material", "text", "lumens", "kelvin")


@dataclass
class Phrase:
    head: Token
    filters: list[Filter] = field(default_factory=list)
    count: Bound | None = None
    negated: bool = False
    joiner: str | None = None  # to the phrase before
    fronted: int = 0  # how many of the filters came before the noun, or are the noun

    @property
    def is_room(self) -> bool:
        return self.head.role == "room"


def side(name: str | None, subject: Subject, kinds: Sequence[str] = ()) -> str:
    """The field that a word for a size means."""
    if subject == "rooms":
        return {None: "area", "size": "area", "depth": "length"}.get(name, name or "")
    if name == "length":
        return "depth" if any("bed" in kind.split() for kind in kinds) else "width"
    return {None: "width", "size": "width", "diagonal": "width"}.get(name, name or "")


def join(filters: list[Filter], new: Filter, joiner: str | None) -> None:
    """ "Blue and green sofas" are of either colour, and "no rug or lamp" denies both."""
    last = filters[-1] if filters and joiner else None
    alike = last and new.field and new.op == "is" and new.field == (last.any[0] if last.any else last).field
    if last and last.negated and (joiner == "or" or alike):
        filters.append(new.model_copy(update={"negated": True}))
    elif last and (joiner == "or" or (alike and not new.negated)):
        filters[-1] = Filter(any=(*(last.any or (last,)), new))
    else:
        filters.append(new)


def gather(tokens: Sequence[Token], subject: Subject, implied: Token | None) -> list[Phrase]:
    """`implied` stands in for a subject that isn't named. A qualifier goes with the noun just after it, or else with
    the last one that it could describe."""
    heads = [implied] * bool(implied) + [token for token in tokens if token.role in NOUNS]
    phrases = {head: Phrase(head) for head in heads if head}
    seen = [phrases[implied]] if implied else []
    negated, joiner, tight = False, None, False
    for at, token in enumerate(tokens):
        ahead = phrases.get(_head_after(tokens, at) or token)
        if token.role in ("or", "and", "comma"):
            later = next((t.role for t in tokens[at:] if t.role in ("or", "and")), "and")
            joiner = later if token.role == "comma" else token.role
        elif token.role in ("not", "non"):
            negated, tight = True, token.role == "non"
        elif token.role in (*_QUALIFIERS, *NOUNS):
            if ahead and ahead not in seen:  # a phrase opens, and takes what was said just before it
                seen.append(ahead)
                ahead.joiner, joiner = joiner, None
                if not tight and not (token.role in _QUALIFIERS and ahead.is_room):
                    ahead.negated, negated = negated, False
            if token.role in NOUNS:
                if token.meaning and token.role != "surface" and ahead:
                    ahead.filters.append(Filter(field="room_type" if ahead.is_room else "kind", value=token.meaning))
                phrases[token].fronted = len(phrases[token].filters)
            elif token.role == "count":
                (ahead or Phrase(token)).count = token.meaning
            else:
                owner = ahead or _owner(token, seen or [*phrases.values()], subject, phrases, seen)
                new = _filter(token, owner, subject).model_copy(update={"negated": negated})
                join(owner.filters, new, joiner)
            negated, joiner, tight = False, None, False
    return seen + [phrase for phrase in phrases.values() if phrase not in seen]


def _head_after(tokens: Sequence[Token], at: int) -> Token | None:
    """The noun that a run of qualifiers ends in. A stored room's or a product's name qualifies no thing."""
    for before, token in zip(tokens[at:], tokens[at + 1 :], strict=False):
        if before.role in NOUNS or (before.role == "bound" and not before.meaning.is_bare):
            return None
        if token.role in NOUNS:
            return token if before.role in _QUALIFIERS or before.role == "rank" else None
        if token.role not in (*_QUALIFIERS, "or", "and", "comma", "rank"):
            return None
    return None


def _owner(
    token: Token, candidates: Sequence[Phrase], subject: Subject, phrases: dict[Token, Phrase], seen: list[Phrase]
) -> Phrase:
    is_bound = token.role == "bound"
    name = token.meaning.field or token.meaning.kind if is_bound else token.meaning[0]
    last = candidates[-1]
    if subject == "products":
        return next((phrase for phrase in reversed(candidates) if not phrase.is_room), last)
    if name in _OF_ROOMS or (is_bound and last.head.role == "surface"):
        return next((phrase for phrase in reversed(candidates) if phrase.is_room), candidates[0])
    if name in _OF_THINGS and last.is_room:
        if subject == "objects":
            return next((phrase for phrase in reversed(candidates) if not phrase.is_room), last)
        if name != "text":  # "rooms with velvet" have something velvet
            phrases[token] = Phrase(Token(token.start, token.end, "thing"))
            seen.append(phrases[token])
            return phrases[token]
    return last


def _filter(token: Token, owner: Phrase, subject: Subject) -> Filter:
    if token.role != "bound":
        name, words = token.meaning
        if words is None:
            return Filter(field=side(name, subject), op="known")
        if owner.head.role == "surface" and name in ("colour", "material"):
            name = owner.head.meaning + name
        elif owner.is_room and name == "colour":
            name = "wall_colour"
        return Filter(field=name, op="contains" if token.role == "part" else "is", value=words)
    bound: Bound = token.meaning
    of: Subject = "products" if subject == "products" else "rooms" if owner.is_room else "objects"
    implied = {"number": "price" if of == "products" else None, "length": "width"}.get(bound.kind, bound.kind)
    name = "area" if bound.kind == "area" else bound.field or implied
    if bound.kind == "number" and of == "products" and name in ("height", "size") and bound.tests[0][1] > 250:
        name = "price"  # "no higher than 300"
    name = side(name, of, [owner.head.meaning or ""])
    unitless = bound.kind == "number" and (about := FIELDS[of].get(name)) and about.unit == "m"
    # With no unit, a width of 160 can only be centimetres.
    tests = [
        Filter(field=name, op=op, value=round(n / (100 if unitless and n > 20 else 1), 6)) for op, n in bound.tests
    ]
    if bound.is_bare and name == "price":
        return tests[0].model_copy(update={"op": "<="})  # "a desk for 300"
    return Filter(all=tuple(tests)) if tests[1:] else tests[0]


def filters(phrases: Sequence[Phrase], main: Phrase, subject: Subject) -> list[Filter]:
    """Things before any room, and joined to the subject, are more subjects. Others are what the room has."""
    found: list[Filter] = []
    past_a_room = False
    for phrase in (main, *(phrase for phrase in phrases if phrase is not main)):
        own, is_thing = phrase.filters, phrase.head.role in ("thing", "product")
        if subject == "products" and not is_thing:
            continue
        if is_thing and phrase is not main and (subject == "rooms" or past_a_room):
            join(found, _has(phrase), phrase.joiner if phrase.joiner == "or" else None)
        elif phrase.negated and own:
            whole = own[0] if len(own) == 1 else Filter(all=tuple(own))
            join(found, whole.model_copy(update={"negated": not whole.negated}), None)
        else:
            for one in own:
                is_noun = one.field in ("kind", "room_type")
                peers = [n for n, old in enumerate(found) if is_noun and (old.any or (old,))[0].field == one.field]
                if peers and phrase.joiner:
                    merged = [found[peers[-1]]]
                    join(merged, one, "or")
                    found[peers[-1] : peers[-1] + 1] = merged
                else:
                    found.append(one)
        past_a_room = past_a_room or (phrase.is_room and phrase.head.start > main.head.start)
    return found


def _has(phrase: Phrase) -> Filter:
    has = tuple(phrase.filters)
    if not phrase.count:
        return Filter(has=has, negated=phrase.negated)
    tests = tuple(Filter(has=has, op=op, value=number) for op, number in phrase.count.tests)
    return (Filter(all=tests) if tests[1:] else tests[0]).model_copy(update={"negated": phrase.negated})
