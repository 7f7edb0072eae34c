"""Cuts a question into tokens: the grammar's words, the ontology's terms, stored names and numbers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import inflection

from roomwise import quantities
from roomwise.agents.planner.graph.words import FILLERS, GRAMMAR
from roomwise.kg.query.fields import FIELDS
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import Mention, key
from roomwise.ontology.terms import Colour, Kind, Material, RoomType, Style
from roomwise.readers import figures

Names = Mapping[str, Sequence[str]]  # for each field, its stored values

_WORD = re.compile(r"[^\W_]+")
_QUOTED = re.compile(r"[\"“]([^\"“”\d][^\"“”]{0,99})[\"”]")
_THOUSANDS = re.compile(r"(?i)(?<![\w.,])(\d\d?(?:[.,]\d\d?)?)k\b")
_LONGEST_NAME = 7
MAKERS = ("brand", "maker", "manufacturer", "supplier", "vendor", "designer")
_LOOKS = ((Material, "material"), (Style, "style"), (Colour, "colour"))


@dataclass(frozen=True)
class Token:
    """Beside the roles in `words.py`: `value` (a field and its words), `number`, `filler` and `unknown`."""

    start: int
    end: int
    role: str
    meaning: Any = None
    text: str = ""


def tokenise(text: str, ontology: Ontology, names: Names) -> list[Token]:
    """The longest reading of a stretch wins; of two as long, the first that is found."""
    found = [Token(*m.span(), "value", ("text", m[1])) for m in _QUOTED.finditer(text)]
    found += (Token(*m.span(), role, meaning) for pattern, role, meaning in GRAMMAR for m in pattern.finditer(text))
    found += _numbers(text)
    stored = list(_stored(text, names))
    found += (token for token in stored if _is_proper(token, text))
    mentions = ontology.lexicon.link(text, Kind, RoomType, Material, Style, Colour, typos=False)
    found += (_term(mention, after, text) for mention, after in zip(mentions, [*mentions[1:], None], strict=False))
    found += (Token(*m.span(), "filler") for m in _WORD.finditer(text) if m[0].lower() in FILLERS)
    found += stored
    found += (Token(*m.span(), "unknown") for m in _WORD.finditer(text))
    chosen: list[Token] = []
    for token in sorted(found, key=lambda token: token.start - token.end):
        if not any(token.start < other.end and other.start < token.end for other in chosen):
            if token.role == "field" and token.meaning == "who":
                maker = next((name for name in MAKERS if name in names), None)
                token = replace(token, role="field" if maker else "filler", meaning=maker)
            chosen.append(replace(token, text=text[token.start : token.end].lower()))
    return _with_blanks(sorted(chosen, key=lambda token: token.start))


def _with_blanks(tokens: list[Token]) -> list[Token]:
    """In "with no price" or "without a brand", the field stands for any value of it."""
    words = [token for token in tokens if token.text not in ("a", "an", "any", "have")]
    blanks = {
        token: replace(token, role="value", meaning=(token.meaning, None))
        for before, token, after in zip(words, words[1:], [*words[2:], None], strict=False)
        if before.role == "not" and token.role in ("field", "measure")
        if not after or after.role in ("filler", "and", "comma", "shop")
    }
    return [blanks.get(token, token) for token in tokens]


def _term(mention: Mention, after: Mention | None, text: str) -> Token:
    """The "glass" of "glass table" is a material."""
    look = next(((field, term.label) for model, field in _LOOKS if (term := mention.get(model))), None)
    kind, type = mention.get(Kind), mention.get(RoomType)
    qualifies = after is not None and not text[mention.end : after.start].strip()
    if look and (qualifies or not (kind or type) or (look[0] == "material" and not mention.text.endswith("s"))):
        return Token(mention.start, mention.end, "value", look)
    if kind:
        return Token(mention.start, mention.end, "thing", kind.label)
    return Token(mention.start, mention.end, "room", type and type.label)


def _numbers(text: str) -> Iterator[Token]:
    # The "in" of "under 300 in oak" is no inch, and the "k" of "under 1k" no kelvin.
    masked = re.sub(r"(?i)(?<=\d )in(?= (?!wide|deep|tall|high|long|or\b|and\b)\w)", "__", text)
    thousands = {found.start(): found for found in _THOUSANDS.finditer(text)}
    for quantity in quantities.find(_THOUSANDS.sub(r"\1 ", masked)):
        if found := thousands.get(quantity.start):
            quantity = replace(quantity, end=found.end(), values=(float(found[1].replace(",", ".")) * 1000,))
        if quantity.kind == "kelvin" and "kelvin" not in text.lower():
            quantity = replace(quantity, kind="number")
        if quantity.kind == "number" and (amount := figures.price(text[quantity.start : quantity.end])):
            quantity = replace(quantity, values=(amount,))  # as a catalogue writes it: 1.200
        yield Token(quantity.start, quantity.end, "number", quantity)


def _stored(text: str, names: Names) -> Iterator[Token]:
    known: dict[str, tuple[str, Any]] = {}
    for field, values in reversed([*names.items()]):
        known |= {key(value): ("value", (field, value)) for value in values if key(value) not in ("yes", "no")}
    for field in names.keys() - {"room", "project", "name", "category"}:
        known[key(inflection.underscore(field))] = ("field" if names[field] else "measure", field)
    for field in ("project", *MAKERS):  # "Maple" will do for "Maple Street", and a surname for a designer
        for value in names.get(field, ()):
            short = value.removeprefix("The ").split()[-1 if field == "designer" else 0]
            if len(short) > 3:
                known.setdefault(key(short), ("part", (field, short)))
    words = list(_WORD.finditer(text))
    for first, word in enumerate(words):
        for last in words[first : first + _LONGEST_NAME]:
            name = key(text[word.start() : last.end()])
            if name in known and not name.isdigit():
                yield Token(word.start(), last.end(), *known[name])


def _is_proper(token: Token, text: str) -> bool:
    """Whether a stored name beats the ordinary word: "the Maple project" isn't made of maple."""
    if token.role == "value" and key(text[token.end :]).startswith(key(inflection.underscore(token.meaning[0]))):
        return token.meaning[0] not in FIELDS["objects"] or token.meaning[0] == "project"  # "the Lounge department"
    if token.role == "field" or token.meaning[0] not in ("project", "name", *MAKERS):
        return False
    is_capital = token.start > 0 and text[token.start].isupper() and not text.isupper() and not text.istitle()
    return is_capital or bool(re.match(r"(?i)(['’]s)? (project|house|flat|job|rooms)\b", text[token.end :]))
