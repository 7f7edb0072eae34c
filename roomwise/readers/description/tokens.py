"""Splits text into tagged tokens: quantities, the ontology's terms and the grammar's own words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from rapidfuzz.distance import OSA

from roomwise import quantities
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import Lexicon, Mention, key
from roomwise.ontology.terms import Colour, Kind, Material, RoomType, Style, Term
from roomwise.quantities import Quantity
from roomwise.readers.description.words import CONTRACTIONS, NOUNS, SHADES, SHELL, UNMARKED, WORDS, Tag

T = TypeVar("T", bound=Term)

_WORD = re.compile(r"#[0-9a-fA-F]{3,6}\b|[^\W\d_]+?(?=n't\b)|n't\b|'[a-z]+|[^\W\d_]+|\n\s*\n|\n|\S", re.IGNORECASE)
_BULLET = re.compile(r"^[ \t]*(?:\d{1,2}[.)] |[-*•–]+(?!\d[\d.,]* ?(?:m\b|x|ft|by)))", re.MULTILINE)
_SHELL = Lexicon((name, Term(id=part[1], label=name)) for part, names in SHELL.items() for name in names)
_SHELL_TAGS = {meaning: tag for tag, meaning in SHELL}
_LONGEST = max(map(len, WORDS))
_PAINT = {Tag.COLOUR, Tag.MATERIAL}


@dataclass(frozen=True)
class Token:
    start: int
    end: int
    tag: Tag
    text: str
    meaning: str = ""  # which word of its class it is: "beside" for "next to"
    mention: Mention | None = None
    quantity: Quantity | None = None

    def get(self, model: type[T]) -> T | None:
        return self.mention.get(model) if self.mention else None


def sentences(text: str, ontology: Ontology) -> Iterator[list[Token]]:
    """Each sentence or line, ending with its stop."""
    text = _BULLET.sub(lambda bullet: " " * len(bullet[0]), text.replace("’", "'").replace("_", " ")) + "\n"
    sentence: list[Token] = []
    for token in _tokens(text, ontology):
        sentence.append(token)
        if token.tag is Tag.STOP:
            yield _colours_joined(_in_context(sentence))
            sentence = []


def _tokens(text: str, ontology: Ontology) -> Iterator[Token]:
    """Of the readings that start at one place, the longest wins, and then the first offered."""
    mentions = [*_mentions(text, ontology)]
    at_start = {mention.start: mention for mention in mentions}
    readings = [
        *(
            Token(q.start, q.end, Tag.QUANTITY, text[q.start : q.end].lower(), quantity=q)
            for q in quantities.find(text)
        ),
        *_grammar_words(text),
        *(
            Token(m.start, m.end, _SHELL_TAGS[m.terms[0].id], m.text.lower(), m.terms[0].id, at_start.get(m.start))
            for m in _SHELL.link(text)
        ),
        *(Token(m.start, m.end, _tag(m), m.text.lower(), mention=m) for m in mentions),
        *(
            Token(word.start(), word.end(), Tag.COLOUR if word[0][0] == "#" else Tag.WORD, word[0].lower())
            for word in _WORD.finditer(text)
            if word[0][-1].isalnum() and word[0].lower() not in UNMARKED
        ),
    ]
    reached = 0
    for token in sorted(readings, key=lambda token: (token.start, -token.end)):
        if token.start >= reached:
            reached = token.end
            yield token


def _mentions(text: str, ontology: Ontology) -> Iterator[Mention]:
    """The ontology's terms, with a name such as "wooden floor" cut back to its material, as the floor is a noun."""
    for mention in ontology.lexicon.link(text, Kind, RoomType, Material, Colour, Style):
        first, _, last = mention.text.rpartition(" ")
        if first and mention.get(Material) and _SHELL.lookup(last, Term):
            inner = ontology.lexicon.link(first, Material)
            yield Mention(mention.start, mention.start + len(first), first, inner[0].terms if inner else mention.terms)
        else:
            yield mention


def _tag(mention: Mention) -> Tag:
    order = ((Kind, Tag.THING), (RoomType, Tag.ROOM), (Material, Tag.MATERIAL), (Colour, Tag.COLOUR))
    return next((tag for model, tag in order if mention.get(model)), Tag.STYLE)


def _grammar_words(text: str) -> Iterator[Token]:
    words: list[tuple[int, int, str]] = []
    for match in _WORD.finditer(text):
        (start, end), word = match.span(), match[0].lower()
        if word in UNMARKED:
            ending = next(e for e in CONTRACTIONS if word.endswith(e.replace("'", "")))
            middle = end - len(ending) + 1
            words += [(start, middle, word[: middle - start]), (middle, end, CONTRACTIONS[ending])]
        elif word != "-" or text[start - 1].isspace():  # a hyphen only joins; a dash separates
            words.append((start, end, "\n" if word.isspace() else CONTRACTIONS.get(word, word)))
    for first, (start, _, _) in enumerate(words):
        for last in range(first, min(first + _LONGEST, len(words))):
            if known := WORDS.get(tuple(word for _, _, word in words[first : last + 1])):
                end = words[last][1]
                yield Token(start, end, known[0], text[start:end].lower(), known[1])


def _in_context(sentence: list[Token]) -> list[Token]:
    """Settles each word that has several readings, by its neighbours."""
    settled: list[Token] = []
    for token, following in zip(sentence, [*sentence[1:], sentence[-1]], strict=True):
        before = next((t for t in reversed(settled) if t.tag is not Tag.FILLER), sentence[-1])
        if token.text == "its" and following.tag not in NOUNS - {Tag.PRONOUN} and before.tag is not Tag.PLACE:
            settled += [replace(token, tag=Tag.PRONOUN, meaning="it"), replace(token, tag=Tag.BE, meaning="is")]
        else:
            settled.append(_reading(before, token, following))
    return settled


def _reading(before: Token, token: Token, following: Token) -> Token:
    qualifies = following.tag in {*NOUNS, *_PAINT, Tag.ATTRIBUTE} - {Tag.PRONOUN}
    if pronoun := _as_pronoun(before, token, following):
        return replace(token, tag=Tag.PRONOUN, meaning=pronoun, quantity=None)
    if token.text == "that" and qualifies and before.tag not in NOUNS:
        return replace(token, tag=Tag.DETERMINER, meaning="the")
    if token.text == "'s" and before.tag is not Tag.PRONOUN and following.tag in (Tag.AXIS, Tag.ATTRIBUTE):
        return replace(token, tag=Tag.FILLER)  # "the bed's width"
    if _is_plain_word(before, token, following, qualifies):
        return replace(token, tag=Tag.WORD)
    if token.get(Colour) and token.tag is Tag.MATERIAL and following.text.startswith("colo"):
        return replace(token, tag=Tag.COLOUR)
    describes = before.tag is Tag.BE and not token.text.endswith("s")  # "the floor is carpet"
    describes |= qualifies and token.tag is not Tag.SURFACE and following.tag is not Tag.COLOUR
    if token.tag in NOUNS and describes and (token.get(Material) or token.get(Colour)):
        return replace(token, tag=Tag.MATERIAL if token.get(Material) else Tag.COLOUR)
    return token


def _as_pronoun(before: Token, token: Token, following: Token) -> str | None:
    match token.text, following.tag:
        case "this", Tag.BE:
            return "it"
        case ("these" | "both", Tag.BE) | ("each" | "both", Tag.STOP | Tag.AND | Tag.OF):
            return "they"
        case "one", Tag.STOP | Tag.BUT if before.tag is not Tag.BE:  # "we want one"
            return "one"
        case "one" | "other", Tag.BE | Tag.PLACE:
            return "other"
    return None


def _is_plain_word(before: Token, token: Token, following: Token, qualifies: bool) -> bool:
    """Whether a known word is used here in some other sense."""
    if token.text in SHADES:  # "a light" is a thing, unlike "light blue" and "lots of light"
        counted = before.tag in {Tag.DETERMINER, Tag.QUANTITY, Tag.THING, Tag.NOT, *_PAINT} and before.meaning != "some"
        leads = before.tag is Tag.STOP and following.tag in (Tag.PLACE, Tag.BE)
        return qualifies or not (token.tag is Tag.PLACE or (token.tag is Tag.THING and (counted or leads)))
    match token.tag:
        case Tag.COLOUR if token.mention:
            return not (_trusted(token) or before.text == "painted" or following.text.startswith("colo"))
        case Tag.THING if _is(token, "door"):  # an oven door leads nowhere
            return before.end + 1 == token.start and _is(before, "storage", "appliance", "shower")
        case Tag.BE if token.text == "painted":
            return before.tag not in (Tag.SURFACE, Tag.THING)
        case Tag.BE if token.text == "'s":  # a possessive
            return before.tag is Tag.WORD
        case Tag.PLACE | Tag.ELSEWHERE if token.meaning != "in":  # "my upstairs room", "south facing", "round table"
            return before.tag in (Tag.DETERMINER, Tag.COMPASS) or (token.text == "round" and qualifies)
        case Tag.COMPLETE if token.meaning == "empty":  # "an empty shelf", "feels empty"
            return (qualifies and following.tag is not Tag.ROOM) or before.tag is Tag.WORD
    return False


def _is(token: Token, *kinds: str) -> bool:
    return bool((kind := token.get(Kind)) and kind.is_a(*kinds))


def _trusted(token: Token) -> bool:
    """Survey names such as "desert" or "dirt" are ordinary words, but "sea green" can only be a colour."""
    colour = token.get(Colour)
    return bool(colour and (colour.basic or colour.decor or " " in colour.label))


def _colours_joined(sentence: list[Token]) -> list[Token]:
    """Makes one token of "very dark green", "blue-grey" and "pale oak"."""
    joined: list[Token] = []
    for token in sentence:
        if token.tag in _PAINT and token.mention and (name := _mended(token)):
            token = replace(token, text=name)
        while token.tag in _PAINT and joined and token.start - joined[-1].end < 2:
            last = joined[-1]
            shade = last.tag is Tag.WORD and (last.text in SHADES or (last.text.endswith("ish") and last.mention))
            if not (shade or last.tag is token.tag is Tag.COLOUR):
                break
            token = replace(token, start=joined.pop().start, text=f"{last.text} {token.text}")
        joined.append(token)
    return joined


def _mended(token: Token) -> str | None:
    term = token.get(Material if token.tag is Tag.MATERIAL else Colour)
    return name_as_written(token.text, term) if term else None


def name_as_written(text: str, term: Term) -> str:
    """The one of the term's names that the user meant, without their plural or typo."""
    names = [name.lower() for name in (term.label, *term.synonyms)]
    return min(names, key=lambda name: (key(name) != key(text), OSA.distance(name, text.removesuffix("s"))))
