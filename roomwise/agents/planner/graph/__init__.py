"""Reads a question across the graph into a typed query, with no language model.

A question is taken only if it says where to look and its words are accounted for; the rest go to the intent model.
"""

import re
from dataclasses import dataclass, replace
from functools import partial

from pydantic import ValidationError

from roomwise.agents.planner.graph import bounds, idioms, references, scope
from roomwise.agents.planner.graph.reading import Reading, first, head, read
from roomwise.agents.planner.graph.tokens import MAKERS, Names, Token, tokenise
from roomwise.agents.planner.graph.words import ELSEWHERE
from roomwise.agents.planner.parser import Parser
from roomwise.errors import BadInput
from roomwise.kg.query import Filter, Query, vocabulary
from roomwise.kg.query.model import Subject
from roomwise.kg.query.pattern import Lowering
from roomwise.tools.findings import Context
from roomwise.tools.graph.querying import run, store_of

_FITS = re.compile(r"(?i)\s+(?:(?:that|which|to)\s+)?(?:(?:would|will|could|can|might)\s+)?fits?\b([^,;?]*)")
_SEARCHES = re.compile(r"(?i)\b(which|what|how many|list|show|any)\b")
_FOLLOWS = re.compile(r"(?i)\W*(and|only|just|now|which (have|has|are|is|do|does|cost)|how many (are|have|is)|any)\b")
_BEFORE_A_THING = ("a", "an", "no", "any", "with", "have", "has", "without", "many", "how many")
_MOST_WORDS = 40
_MOST_UNKNOWN = 2


@dataclass(frozen=True)
class Search:
    reading: Reading
    fits: str | None  # "beside my sofa", or "" for anywhere in the room
    passed_over: tuple[str, ...]
    is_wide: bool  # it says that it means all the store, and not just the home in hand
    alone: Query | None  # for a follow-up: what its own words ask

    @property
    def is_follow_up(self) -> bool:
        return self.alone is not None


def understand(question: str, context: Context, parser: Parser, last: Query | None) -> Search | None:
    """`last` is the query of the answer just given. Raises Unanswerable if it compares with something unknown."""
    question = idioms.plain(question)
    fits = _FITS.search(question)
    text = _FITS.sub("", question, 1)
    if ELSEWHERE.search(text) or len(text.split()) > _MOST_WORDS:
        return None
    tokens = bounds.fold(tokenise(text, context.scene.ontology, {}))
    has_room = not context.scene.is_blank
    has_name = any(token.role == "unknown" and text[token.start].isupper() for token in tokens[1:])
    has_name = has_name or any(token.text.removesuffix("s") in MAKERS for token in tokens)
    has_style = any(token.role == "value" and token.meaning[0] == "style" for token in tokens)
    hinted = scope.of_rooms(tokens) or scope.of_products(tokens) or first(tokens, "same") or (fits and _is_many(tokens))
    if not tokens or (has_room and not (last or hinted or has_name or has_style)):
        return None  # before the store is read: a question on one room costs the same however many are stored
    store = store_of(context)
    rooms, products = vocabulary.of_rooms(store), vocabulary.of_products(store)
    tokens = _tokens(text, context, parser, rooms | products)
    span = references.clause(tokens)
    own = tokens[: span.start] + tokens[span.stop :] if span else tokens
    setting = scope.Setting(has_room, bool(rooms["room"]), bool(products))
    follows = last is not None and _follows(text, own)
    subject = last.subject if last and follows else scope.subject(text, own, setting)
    if products and not subject and _is_many(own) and (fits or (span and scope.of_products(tokens[span]))):
        subject = "products"
    if not subject or (fits and subject != "products"):
        return None
    tokens, passed_over = _settled(tokens, subject, context)
    if passed_over[_MOST_UNKNOWN:] or (passed_over and (follows or not _is_plainly_a_search(text, tokens))):
        return None
    try:
        reading = read(text, references.resolved(tokens, subject, context.scene, partial(run, context)), subject)
        alone = reading.query if follows else None
        if last and follows:
            among = reading.among and _merged(last, reading.among, text)
            reading = replace(reading, query=_merged(last, reading.query, text), among=among)
        Lowering(context.scene.ontology).pattern(reading.query)
    except (ValidationError, BadInput):  # its words make no query
        return None
    is_wide = bool(first(tokens, "wide")) or "project" in text.lower()
    return Search(reading, fits[1].strip() if fits else None, passed_over, is_wide, alone)


def _tokens(text: str, context: Context, parser: Parser, names: Names) -> list[Token]:
    """Only words that are no stored name are taken for slips."""
    ontology = context.scene.ontology
    for token in reversed(tokenise(text, ontology, names)):
        if token.role == "unknown":
            text = text[: token.start] + parser.speller.mend(text[token.start : token.end]) + text[token.end :]
    return bounds.fold(tokenise(text, ontology, names))


def _is_many(tokens: list[Token]) -> bool:
    noun = head(tokens)
    return bool(noun and noun.role in ("thing", "product") and noun.meaning and noun.text.endswith("s")) and not any(
        token.role in ("count", "own") or token.text in ("the", "many", "how many") for token in tokens
    )


def _follows(text: str, tokens: list[Token]) -> bool:
    if first(tokens, "those"):
        return True
    noun = head(tokens)
    if first(tokens, "instead") or text.lower().startswith("and "):
        return not _SEARCHES.search(text.lower().replace("what about", "")) or not noun
    if _FOLLOWS.match(text):
        return not scope.of_rooms(tokens) and (not noun or "have" in text or "has" in text)
    return not noun and bool(first(tokens, "rank", "bound", "total")) and not first(tokens, "field", "value", "shop")


def _settled(tokens: list[Token], subject: Subject, context: Context) -> tuple[list[Token], tuple[str, ...]]:
    """A strange word is sought in names if some name holds it, or if it stands where a thing would."""
    settled: list[Token] = []
    passed_over: list[str] = []
    idle = ("unknown", "filler", "comma", "own")
    opening = next((t.start for t in tokens if t.role not in idle or t.text in ("what", "which")), 0)
    for at, token in enumerate(tokens):
        after, last = tokens[at + 1 : at + 2], tokens[at - 1] if at else token
        qualifies = bool(first(after, "thing", "product", "value"))
        if token.role != "unknown":
            settled.append(token)
        elif token.start < opening and not qualifies and first(tokens, "thing", "product", "room"):
            continue  # a preamble
        else:
            word = token.text.removesuffix("s") if len(token.text) > 3 else token.text
            sought = replace(token, role="value", meaning=("text", word))
            among: Subject = "products" if subject == "products" else "objects"
            query = Query(subject=among, where=(Filter(field="text", value=word[:60]),), aggregate="count")
            is_noun = (last.text in _BEFORE_A_THING or last.role == "count") and not qualifies
            is_noun = is_noun and (subject != "products" or not first(tokens[:at], "thing"))
            if last.role == "called":
                settled.append(sought)
            elif is_noun or (len(word) > 3 and len(passed_over) <= _MOST_UNKNOWN and run(context, query).rows):
                settled += [sought] if qualifies or subject != "rooms" else [sought, replace(token, role="thing")]
            else:
                passed_over.append(token.text)
    return settled, tuple(passed_over)


def _is_plainly_a_search(text: str, tokens: list[Token]) -> bool:
    """Such a question is answered even if a word of it has to be passed over."""
    noun = head(tokens)
    of_rooms = noun is not None and noun.role == "room" and bool(_SEARCHES.search(text[: noun.start]))
    # Without a figure to meet or to give, a vague wish for a product is better served by semantic search.
    is_exact = first(tokens, "bound", "rank", "total") and (scope.of_products(tokens) or first(tokens, "wide"))
    return of_rooms or bool(noun and is_exact)


def _merged(old: Query, new: Query, text: str) -> Query:
    """A follow-up narrows the last query. A new value for a field takes the place of the old one."""

    def slot(one: Filter) -> object:
        inner = (one.any or one.all or (one,))[0]
        return (inner.field, inner.op[0] if inner.op[0] in "<>" else "", inner.has is not None)

    swaps = bool(re.match(r"(?i)\W*(and\b|(what|how) about)", text))
    replaced = {slot(one) for one in new.where if swaps}
    where = (*(one for one in old.where if slot(one) not in replaced), *new.where)
    asks_anew = new.aggregate or new.order or new.group_by or new.is_measured or not swaps
    return Query.model_validate(dict(new if asks_anew else old) | {"where": where})
