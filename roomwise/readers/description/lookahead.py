"""The grammar's choices that depend on the words still to come."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from roomwise.ontology.lexicon import stem
from roomwise.ontology.terms import Kind
from roomwise.readers.description.phrases import Phrase
from roomwise.readers.description.tokens import Token
from roomwise.readers.description.words import AUXILIARIES, MODIFIERS, NOUNS, TRAITS, Tag

Tokens = Sequence[Token]

_REACH = 40  # no phrase is longer, and a bound keeps a text with no full stops from taking quadratic time


def question_start(tokens: Tokens) -> float:
    """Where in the text the sentence turns into a question or a supposition; infinity if it never does."""
    marked = tokens[-1].text == "?"
    for at, token in enumerate(tokens[:-1]):
        opens_clause = at == 0 or tokens[at - 1].tag in (Tag.AND, Tag.BUT)
        following = tokens[at + 1]
        inverted = token.text in AUXILIARIES and (
            (opens_clause and marked)
            or (following.tag is Tag.OPENER and (at == 0 or tokens[at - 1].tag is not Tag.OPENER))
            or (at == 0 and (following.meaning in ("the", "my", "it") or token.text in ("which", "would", "will")))
        )
        relative = token.text in ("where", "what") and not opens_clause  # "what looks like a desk"
        if inverted or (token.tag is Tag.ASK and (marked or not relative)):
            return token.start
    return tokens[0].start if marked else math.inf


def is_compound(tokens: Tokens, at: int, modifiers: Tokens) -> bool:
    """Whether a noun only qualifies the next one: so in "the sofa cushions", but not in "bed desk wardrobe"."""
    first, second = tokens[at : at + 2]
    if Tag.PRONOUN in (first.tag, second.tag) or second.tag not in NOUNS or stem(first.text) != first.text.casefold():
        return False
    if second.tag is Tag.ROOM or first.tag is Tag.BULB:
        return first.tag is not Tag.ROOM and not second.mention  # "desk space"
    if first.tag is Tag.ROOM:
        return bool(modifiers) and tokens[at + 2].tag not in NOUNS and not any(t.quantity for t in modifiers)
    one, other = first.get(Kind), second.get(Kind)
    if first.tag is Tag.SURFACE or not one or not other:
        return first.tag is Tag.SURFACE and not any(token.tag in TRAITS for token in modifiers[-1:])
    if one == other:  # "a 3 seater sofa"
        return True
    if (one.is_a("furniture") and other.is_a("furniture")) or tokens[at + 2].tag in NOUNS:
        return False
    return any(token.tag is Tag.DETERMINER for token in modifiers) or has_verb(tokens, at + 1)


def joins_modifiers(tokens: Tokens, at: int, modifiers: Tokens, predicate: bool) -> bool:
    """Whether a word sits inside one run of modifiers: "a big, grey sofa", "a black and white rug"."""
    if tokens[at].tag is not Tag.AND or not modifiers or tokens[at + 1].tag not in MODIFIERS - {Tag.DETERMINER}:
        return False
    run = _run(tokens, at + 1)
    noun_follows = tokens[at + 1 + len(run)].tag in NOUNS - {Tag.PRONOUN}
    if modifiers[-1].tag is run[0].tag is Tag.COLOUR and tokens[at].meaning == "and":
        return not (predicate and noun_follows)
    opened = modifiers[0].tag is Tag.DETERMINER and not run[0].quantity
    return opened and (modifiers[-1].tag is not Tag.WORD or (tokens[at].meaning == "," and noun_follows))


def trailing(tokens: Tokens, at: int, modifiers: Tokens, is_complement: bool) -> int:
    """How many of the modifiers between two nouns belong to the first: "bed 160x200 grey rug" gives it one."""
    if not modifiers or modifiers[0].tag is Tag.DETERMINER:
        return 0
    traits = [index for index, token in enumerate(modifiers) if token.tag in TRAITS]
    if not traits:
        return 0
    after = _run(tokens, at + 1)
    closing = tokens[at + 1 + len(after)]
    noun_first = tokens[0].tag in NOUNS and tokens[-2].tag in TRAITS - {Tag.QUANTITY}  # "walls white floor oak"
    if (is_complement and closing.tag is Tag.BE) or (noun_first and after):
        return len(modifiers)
    sizes = [*takewhile(lambda token: token.quantity and token.quantity.kind != "number", modifiers)]
    if sizes and (quantity := sizes[0].quantity):
        leads = len(quantity.values) == 1 and quantity.kind == "length" and not any(quantity.axes)  # "55 inch TV"
        return 0 if leads and not is_complement else 1
    return traits[0] + 1 if is_complement and not modifiers[traits[0]].quantity else 0


def is_unknown_noun(words: Tokens, following: Token, is_complement: bool, follows_noun: bool) -> bool:
    """Whether these words name something that the ontology lacks, so that "a black cat" colours nothing."""
    if words[-1].tag is not Tag.WORD:
        return False
    if words[0].tag is Tag.DETERMINER:
        return True
    return (
        not is_complement
        and not follows_noun
        and (following.tag is not Tag.AND or len(words) > 1)
        and (following.tag is Tag.BE or any(token.tag in TRAITS for token in words))
    )


def has_verb(tokens: Tokens, at: int) -> bool:
    return tokens[at + 1].tag in (Tag.BE, Tag.HAVE)


def ends_in_or(tokens: Tokens, at: int) -> bool:
    """Whether the comma list that this noun is in closes with "or"."""
    listed = takewhile(lambda t: t.tag in {*NOUNS, *MODIFIERS, Tag.AND}, tokens[at : at + _REACH])
    return next((token.meaning for token in listed if token.tag is Tag.AND and token.meaning != ","), None) == "or"


def is_second_ground(tokens: Tokens, phrase: Phrase, has_verb: bool) -> bool:
    """So for the desk in "between the bed and the desk"."""
    at = bisect_left(tokens, phrase.head.start, key=lambda token: token.start)
    before = [token for token in tokens[max(at - _REACH, 0) : at] if token.tag in (Tag.PLACE, Tag.AND)]
    return len(before) > 1 and before[-2].text.endswith("between") and not has_verb


def is_the_photograph(tokens: Tokens, at: int, phrase: Phrase, earlier: Sequence[Phrase]) -> bool:
    """Whether "picture" is the one being described, not one on the wall: "a picture of a kitchen", "in the photo"."""
    rest = dropwhile(lambda token: token.tag in {*MODIFIERS, Tag.BE, Tag.OF}, tokens[at + 1 :])
    if phrase.determiner == "the":
        hung = any(other.kind == phrase.kind for other in earlier) or tokens[at + 1].meaning in ("on", "above")
        return not hung and (tokens[at + 1].tag is not Tag.BE or next(rest).tag not in (Tag.STOP, Tag.PLACE))
    return tokens[at + 1].tag is Tag.OF and (next(rest).tag is Tag.ROOM or not earlier)


def is_unqualified(tokens: Tokens, word: Token) -> bool:
    """Whether "nothing" is said of the whole room, unlike in "nothing on the walls" or "nothing special"."""
    following, *rest = [token for token in tokens if token.start >= word.end]
    if following.meaning == "in":
        return not any(token.tag is Tag.THING for token in rest[:2])
    return following.tag in (Tag.STOP, Tag.AND, Tag.BUT, Tag.ROOM, Tag.QUANTITY, Tag.OPENER, Tag.WITH)


def surface_after(tokens: Tokens, word: Token) -> int | None:
    """Where the surface is, if `word` begins a phrase such as "on the floor"."""
    if word.meaning != "on":
        return None
    at = tokens.index(word) + 1
    at += len(_run(tokens, at))
    return at if tokens[at].tag is Tag.SURFACE else None


def before_quantity(tokens: Tokens, word: Token) -> list[Token]:
    at = next((index for index, token in enumerate(tokens) if token.quantity), None)
    return [*tokens] if at is None else [*tokens[:at], word, *tokens[at:]]


def _run(tokens: Tokens, at: int) -> list[Token]:
    return [*takewhile(lambda token: token.tag in MODIFIERS, tokens[at:])]
