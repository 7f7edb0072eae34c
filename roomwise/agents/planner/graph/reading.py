"""From a question's tokens to the query: its subject, its filters, and what is wanted of the matches."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from roomwise.agents.planner.graph import phrases as grammar
from roomwise.agents.planner.graph.phrases import NOUNS, Phrase
from roomwise.agents.planner.graph.tokens import Token
from roomwise.errors import BadInput
from roomwise.kg.query.fields import FIELDS
from roomwise.kg.query.model import Filter, Query, Subject

_YES_OR_NO = re.compile(
    r"\W*(?:(?:and|so|ok)\W+)?(?:is|are|do|does|did|has|have|any|can (?:I|we))\b(?! you)"
    r"(?!.*\b(?:which|what|how)\b)",
    re.I,
)
_SHARE = re.compile("percent|proportion|share|fraction|%")
_SKIPPED = ("value", "part", "own", "wide", "count", "rank")


@dataclass(frozen=True)
class Reading:
    query: Query
    # Or "any"; "all", when the query finds the exceptions; "groups", their number; "lacking", the groups with no
    # match; "range", the two ends of a measure; or "share", of those that `among` counts.
    wants: str = "rows"
    then: str | None = None  # the field to give for whatever the ranking finds: "how wide is the cheapest?"
    among: Query | None = None


def first(tokens: Sequence[Token], *roles: str) -> Token | None:
    return next((token for token in tokens if token.role in roles), None)


def before(tokens: Sequence[Token], noun: Token) -> list[str]:
    """The words ahead of a noun, nearest first, without its qualifiers."""
    return [t.text for t in reversed(tokens[: tokens.index(noun)]) if t.role not in _SKIPPED]


def is_common(tokens: Sequence[Token]) -> bool:
    return any(token.role == "rank" and re.search("common|rarest", token.text) for token in tokens)


def head(tokens: Sequence[Token]) -> Token | None:
    """The noun that is asked about. A room that only says where, as in "bedroom lamps", gives way to a thing."""
    nouns = [token for token in tokens if token.role in NOUNS]
    if asked := [n for n in nouns if n.role == "room" and before(tokens, n)[:1] in (["which"], ["what"])]:
        return asked[0]
    for noun, after in zip(nouns, [*nouns[1:], None], strict=False):
        if noun.role == "surface":
            continue
        words = [word for word in before(tokens, noun) if word not in ("the", "all", "any", "every")]
        between = [t.role for t in tokens if after and noun.end <= t.start < after.start]
        is_place = words[:1] in (["in"], ["across"]) and {"total", "comma", "rank"} & set(between)
        if noun.role != "room" or noun.text.startswith("where") or not (after and after.role == "thing"):
            return noun
        if between and not is_place:
            return noun
    return None


def read(text: str, tokens: Sequence[Token], subject: Subject) -> Reading:
    noun = head([token for token in tokens if subject != "products" or token.role != "room"])
    if noun and (noun.role == "room") != (subject == "rooms"):
        noun = None
    implied = None if noun else Token(0, 0, "room" if subject == "rooms" else "thing")
    phrases = grammar.gather(tokens, subject, implied)
    main = next(phrase for phrase in phrases if phrase.head is (noun or implied))
    rank = next((t for t in tokens if t.role == "rank" and t.meaning[1]), None) or first(tokens, "rank", "sort")
    group = _group(tokens, subject)
    if group and main.negated and subject != "products":
        if group != "project" or rank:
            raise BadInput("A group of what isn't there can't be formed.")
        main.negated = False
        found = tuple(grammar.filters(phrases, main, subject))
        return Reading(Query(subject=subject, where=found, group_by=group), "lacking")
    if not group and is_common(tokens):
        group = "room_type" if subject == "rooms" else "kind"
    totals = [token.meaning for token in tokens if token.role == "total"]
    total = next((name for name in ("average", "count", "max", "min", "sum") if name in totals), None)
    measures = [token for token in tokens if token.role == "measure"]
    ranked = _ranked(tokens, rank, phrases) if rank else None
    fields: dict[str, Any] = {}
    then = None

    averaged = total == "average" and "count" in totals  # "chairs per room"
    fewest = rank and rank.meaning == ("lowest", None) and group in ("room", "project")
    if subject == "objects" and (averaged or fewest) and not measures:  # rooms with none must count too
        subject, group, ranked = "rooms", None if group == "room" else group, main
        phrases.append(main := Phrase(Token(0, 0, "room")))
    elif subject == "rooms" and total and total != "count" and "count" in totals:
        ranked = next((phrase for phrase in phrases if phrase.head.role == "thing"), None)
    if subject == "rooms" and ranked and ranked.head.role == "thing":
        if rank and rank.meaning[1]:  # the room with the widest desk is found among desks
            subject, group, main = "objects", group or "room", ranked
        else:
            fields["counting"] = tuple(ranked.filters)
            phrases = [phrase for phrase in phrases if phrase is not ranked]
    kinds = [main.head.meaning or ""]
    named = grammar.side(measures[0].meaning, subject, kinds) if measures else None

    if rank:
        order, implies = rank.meaning
        own = next((m for m in measures if _is_ranked_by(tokens, rank, m)), None)
        if own or implies:
            fields["measure"] = grammar.side(own.meaning if own else implies, subject, kinds)
        elif subject == "rooms" and not (group or "counting" in fields):
            fields |= {"measure": "area"} if rank.role == "sort" else {"counting": ()}
        many = _how_many(tokens, main) if rank.role == "rank" else None
        fields |= {"order": order, "limit": many, "skip": nth.meaning if (nth := first(tokens, "nth")) else 0}
        if group:
            extreme = "max" if order == "highest" else "min"
            whole = "sum" if not noun and fields.get("measure") == "area" else extreme
            aggregate = total if total in ("sum", "average") else "sum" if "counting" in fields else whole
            fields["aggregate"] = aggregate if fields.keys() & {"measure", "counting"} else "count"
        elif measures and (measures[0] is not own or (_leads(own, noun) and "which" not in text.lower())):
            then = named
        elif measures[1:]:
            then = grammar.side(measures[1].meaning, subject, kinds)
    elif total == "count" or (total == "sum" and not named and "counting" not in fields and subject != "products"):
        fields["aggregate"] = "count"
    elif total:
        default = {"rooms": "area", "objects": "width", "products": "price"}[subject]
        fields |= {"aggregate": total} | ({} if "counting" in fields else {"measure": named or default})
    elif named:
        fields["measure"] = named
        is_whole = (
            subject == "rooms" and named == "area" and (not noun or group or measures[0].text.startswith("how m"))
        )
        fields |= {"aggregate": "sum"} if is_whole else {}

    where = grammar.filters(phrases, main, subject)
    given = [f for n, f in enumerate(where) if n < main.fronted or f.field in ("project", "room_type")]
    wants, among = "rows", None
    if not group and any(token.role == "total" and _SHARE.match(token.text) for token in tokens):
        wants, among = "share", Query(subject=subject, where=tuple(given), aggregate="count")
    elif (
        fields.keys() == {"measure"} and not group and re.search(r"(?i)(?<!the )(?<!our )\brange\b|\brange of\b", text)
    ):
        wants, fields["order"] = "range", "lowest"
    elif group and total == "count" and not rank and _is_counted(tokens, group):
        wants = "groups"
    elif _YES_OR_NO.match(text) and not (total or rank):
        wants = "any"
        claimed = tuple(f for f in where if f not in given)
        if claimed and noun and {"all", "every", "each"} & set(before(tokens, noun)[:3]):
            wants, where, group = "all", [*given, Filter(all=claimed, negated=True)], None
    return Reading(Query(subject=subject, where=tuple(where), group_by=group, **fields), wants, then, among)


def _group(tokens: Sequence[Token], subject: Subject) -> str | None:
    """A field that is named without one of its values: "which brand", but not "the Maple project"."""
    given = {token.meaning[0] for token in tokens if token.role in ("value", "part")}
    for at, token in enumerate(tokens):
        words = before(tokens, token)
        if token.role == "room" and subject == "objects" and words[:1] in (["per"], ["each"], ["by"]):
            return "room"
        if token.role == "field" and (token.meaning not in given or words[:1] in (["which"], ["per"], ["by"])):
            spans = first(tokens[max(at - 3, 0) : at], "wide") or {"all", "any"} & set(words[:2]) or words[:1] == ["in"]
            if token.meaning == "project" and (spans or words[:1] == ["every"]) and first(tokens, *NOUNS):
                continue  # "across all projects"
            if subject == "rooms" and token.meaning in ("colour", "material"):
                return f"{surface.meaning if (surface := first(tokens, 'surface')) else 'wall_'}{token.meaning}"
            return "kind" if token.meaning == "category" and token.meaning not in FIELDS[subject] else token.meaning
    return None


def _is_counted(tokens: Sequence[Token], group: str) -> bool:
    """ "How many brands?", as against "how many sofas by brand?"."""
    counter = next(token for token in tokens if token.role == "total" and token.meaning == "count")
    counted = first(tokens[tokens.index(counter) :], "field", *NOUNS)
    return bool(counted and counted.role == "field")


def _ranked(tokens: Sequence[Token], rank: Token, phrases: Sequence[Phrase]) -> Phrase | None:
    """The phrase that a superlative stands before."""
    for token in tokens[tokens.index(rank) + 1 :]:
        if token.role in NOUNS:
            return next(phrase for phrase in phrases if phrase.head is token)
        if token.role not in ("value", "count", "total") and token.text != "of":
            break
    return None


def _is_ranked_by(tokens: Sequence[Token], rank: Token, measure: Token) -> bool:
    """As in "the lowest ceiling" and "the largest total area", or "whose ceiling is highest"."""
    between = [token for token in tokens if rank.end <= token.start < measure.start]
    if measure.start < rank.start:
        return (measure.meaning, rank.meaning[1]) == ("ceiling", "height") or not (
            rank.meaning[1] or "how" in measure.text
        )
    return rank.role == "sort" or (between[-1:] and between[-1].text == "by") or all(t.role == "total" for t in between)


def _leads(measure: Token, noun: Token | None) -> bool:
    return not noun or measure.start < noun.start


def _how_many(tokens: Sequence[Token], main: Phrase) -> int:
    counts = (token for token in tokens if token.role == "count" and token.meaning.is_bare)
    number = next((t.meaning.tests[0][1] for t in counts if not main.head.end or t.start < main.head.start), None)
    return int(number) if number else 1
