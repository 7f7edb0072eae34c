"""Requests to look something up in the user's own catalogues, documents and rooms."""

import re
from collections.abc import Sequence
from typing import Any

from roomwise.agents.planner.graph.bounds import price_cap
from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.plan import Plan
from roomwise.agents.planner.slots.base import builds, step
from roomwise.ontology import Ontology

_SCOPES = {
    "products": r"catalog(?:ue)?s?|products?|(?:price|product|stock) lists?|spreadsheets?",
    "passages": r"notes?|doc(?:ument)?s?|pdfs?|articles?|papers?|passages?",
    "objects": r"rooms|furniture I (?:own|have)",
    "all": r"library|files|everything|graph",
}
_PLACE = re.compile(
    r"(?:\b(?:in|from|through|among|across|within) )?\b(?:all )?(?:of )?"
    r"(?:(?:my|our|the|your) (?:\w+ )?|(?=everything))"
    rf"(?:{'|'.join(f'(?P<{scope}>{words})' for scope, words in _SCOPES.items())})\b(?!['’])",
    re.IGNORECASE,
)
_ORDER = re.compile(r"\W*(?:(?:please|can you|could you)\s+)*(?:search|look up|look through)\b", re.IGNORECASE)
_VAGUE = re.compile(r"\b(?:find|show|got|look for|suggest)\b.{0,8}\b(?:some|any)thing\b", re.IGNORECASE)
_FRAME = re.compile(
    r"\A(?:\W*\b(?:please|can|could|you|search|look|up|through|find|show|check|browse|me|for|is|are|there|do|does|did"
    r"|i|we|have|has|got|need|want|what|where|which|say|says|said|write|wrote|mentions?|talks?|about|on|any|suggest"
    r"|anything(?= (?:about|on)\b))\b)*\W*",
    re.IGNORECASE,
)


@builds("search")
def search(parse: Parse) -> Plan | None:
    """It takes an order to search, a place to look in, or "find something…"."""
    place = _PLACE.search(parse.text)
    if not (place or _ORDER.match(parse.text) or _VAGUE.search(parse.text)):
        return None
    within = [place.lastgroup] if place and place.lastgroup and place.lastgroup != "all" else []
    if not place and _VAGUE.search(parse.text):
        within = ["products", "objects"]
    query = " ".join(_FRAME.sub("", _PLACE.sub(" ", parse.text, count=1)).split()).strip(" ?.!")
    return step("search", **arguments(query, within, parse.ontology)) if query else None


def arguments(query: str, within: Sequence[str], ontology: Ontology) -> dict[str, Any]:
    """A price cap is taken out of the words, where products are searched."""
    cap, rest = price_cap(query, ontology) if not within or "products" in within else (None, query)
    return {"query": rest or query, "within": within, "max_price": cap}
