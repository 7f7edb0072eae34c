"""Whether a question is about the whole graph, and if so about its rooms, their objects or its products."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from roomwise.agents.planner.graph.reading import before, first, head, is_common
from roomwise.agents.planner.graph.tokens import Token
from roomwise.kg.query.fields import FIELDS
from roomwise.kg.query.model import Subject

_ASKS = re.compile(
    r"(?i)\?|\b(which|whats?|ho?w|list|show|find|count|where|who|tell|give|need|wants?|look\w*|after|see)\b"
)
_STATES = re.compile(r"(?i)\W*(I|we|there|it|my|our|the|an?|this|they|also|both)\b")
_WHICH_HAVE = re.compile(r"(?i)\W*(and )?(which|how many)( ones| of (them|those|these))? (have|contain|lack)\b")
_WONDERS = re.compile(r"(?i)\b(for|to|would|could|can|look|do you)\b")
_PICKS = ("which", "what", "any", "every", "each", "per", "average", "mean", "avg")


@dataclass(frozen=True)
class Setting:
    has_room: bool  # a room is under discussion
    has_rooms: bool  # in the store
    has_products: bool


def of_rooms(tokens: Sequence[Token]) -> bool:
    """Whether it speaks of more rooms than one."""
    for at, token in enumerate(tokens):
        if (token.role == "wide" and first(tokens[at:], "room", "field", "every")) or token.meaning == "project":
            return True
        if token.role in ("value", "part") and token.meaning[0] == "project":
            return True
        if token.role == "room" and "where" not in token.text:
            words = [word for word in before(tokens, token) if word != "of"]
            opener = [t.role for t in tokens[:at] if t.role != "value"][-1:]
            ranked = opener == ["rank"] and not first(tokens[at + 1 : at + 2], "thing", "measure", "surface")
            averaged = {"average", "count"} <= {t.meaning for t in tokens if t.role == "total"}
            is_any = words[:2] == ["a", "there"] or (words[:1] == ["a"] and averaged)
            if token.text.endswith("s") or ranked or (words and words[0] in _PICKS) or is_any:
                return True
    return False


def of_products(tokens: Sequence[Token]) -> bool:
    for token in tokens:
        name = token.meaning
        if token.role in ("value", "part"):
            name = name[0]
        elif token.role in ("rank", "sort") or (token.role == "op" and token.text.endswith("than")):
            name = name[1]
        elif token.role == "bound":
            name = name.field or ("price" if name.is_price and not first(tokens, "room") else None)
        elif token.role not in ("measure", "field"):
            name = None
        is_column = name and name not in (*FIELDS["objects"], "size", "length", "diagonal")
        if token.role in ("shop", "product") or is_column or name == "name":
            return True
    return False


def subject(text: str, tokens: Sequence[Token], setting: Setting) -> Subject | None:
    noun = head(tokens)
    is_command = bool(first(tokens, "rank", "total")) and not re.search(r"\b(is|are|has|have)\b", text)
    if _STATES.match(text) and not _ASKS.search(text) and not is_command:
        return None
    if of_products(tokens) and not (noun and noun.role == "room" and of_rooms(tokens)):
        is_named = any(token.text.startswith("catalog") for token in tokens)
        is_own = noun and not is_named and setting.has_room and before(tokens, noun)[:1] in (["the"], ["this"])
        is_own = is_own and not first(tokens, "rank", "total", "bound", "shop", "product", "part")
        names = any(t.role in ("value", "part", "field") and of_products([t]) for t in tokens)
        says_what = is_named or ((noun or names) and not first(tokens, "room", "surface"))
        return "products" if (setting.has_products or is_named) and says_what and not is_own else None
    if noun and noun.text == "room" and all(token is noun or token.role == "filler" for token in tokens):
        return None  # "what room am I looking at?"
    if of_rooms(tokens) or (_WHICH_HAVE.match(text) and not setting.has_room):
        return "objects" if noun and noun.role == "thing" and not _WHICH_HAVE.match(text) else "rooms"
    return None if _WONDERS.search(text) or first(tokens, "field") else _unplaced(tokens, noun, setting)


def _unplaced(tokens: Sequence[Token], noun: Token | None, setting: Setting) -> Subject | None:
    """It names no place to look. With a room in hand that is the place, except that only products have a style."""
    values = [token.meaning[0] for token in tokens if token.role in ("value", "part")]
    if not noun or "room" in values or first(tokens, "unknown"):
        return None
    if "where" in noun.text:
        return "rooms" if setting.has_rooms and not setting.has_room and first(tokens, "thing", "value") else None
    if first(tokens, "room", "surface"):
        return None
    if {"photos", "file"} & {*values}:
        return "objects" if setting.has_rooms and not setting.has_room else None
    own, total = first(tokens, "own"), first(tokens, "total")
    is_single = before(tokens, noun)[:1] in (["a"], ["an"], ["the"]) and not noun.text.endswith("s")
    is_mine = (own and own.text == "my") or (setting.has_room and (own or is_single))
    if "style" in values:
        return "products" if setting.has_products and not is_mine else None
    narrowed = values or first(tokens, "bound")
    asks = first(tokens, "rank") or (total and (total.meaning == "count" or own or narrowed))
    is_search = narrowed and (not is_single or tokens[0].text in ("is", "do", "show", "find"))
    if setting.has_room or not (asks or is_search or (not is_single and tokens[0].text in ("list", "show"))):
        return None
    is_ours = (own and not (narrowed and own.text.startswith("we"))) or (total and not narrowed) or is_common(tokens)
    if setting.has_rooms and (is_ours or not setting.has_products):
        return "objects"
    return "products" if setting.has_products else None
