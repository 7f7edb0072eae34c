"""Tells an article or notes from the description of one room."""

import re

from roomwise import limits
from roomwise.readers import sentences

_ROOM = r"(?:\w*room|kitchen|lounge|office|study|nursery|studio|hall\w*)"
_PARTICULAR = re.compile(
    r"\d\s*(?:[x×]|by)\s*\d|\d\s*(?:m|cm|mm|ft|feet|foot|met(?:re|er)s?|sq\w*|inch(?:es)?|m2|m²|['′″\"])(?!\w)"
    r"|\bthere(?:'s|’s| is| are) (?!\w+ness)|\b(?:i|we)(?: have|'ve got|’ve got) (?:an?|two|three|\d)"
    rf"|\b(?:my|our|the|this) (?:\w+ ){{0,2}}{_ROOM} (?:is|has|measures)\b"
    r"|^(?:it|the room) has\b|\bwalls? (?:are|is)\b|\bfloor is\b|^(?:my|our) (?:\w+ ){1,2}(?:is|are|has)\b"
    rf"|\b(?:this|it)(?: is|'s|’s) an? (?:\w+,? ){{0,3}}{_ROOM}\b"
    r"|\b(?:on|to|at) (?:the|its) (?:\w+ )?(?:left|right)\b|\bin (?:front of|the (?:middle|cent\w+))\b"
    r"|\b(?:above|next to) the\b"
    r"|\b(?:against|under|by|opposite|facing|faces|on|along) the (?:\w+ )?(?:wall|window|door)\b|\bin the corner\b",
    re.I,
)
_GENERAL = re.compile(
    r"\b(?:go(?:es)?|pairs?|works?|sits?|clash(?:es)?|teams?|looks?) (?:\w+ ){0,2}(?:with|alongside)\b"
    r"|\b(?:typical|usual|traditional|common|general)ly\b|\b(?:typical|characteristic|part) of\b|\bused in\b"
    r"|\b(?:often|tends?|never|avoid|should|hallmarks?|staples?|complements?|suits?|ideal|you|your|clients?|designers?)\b"
    r"|^(?:an? \w+(?: \w+)? is|\w+s are) (?:made|built|upholstered|woven)\b",
    re.I,
)


def is_particular(sentence: str) -> bool:
    return bool(_PARTICULAR.search(sentence))


def is_general(sentence: str) -> bool:
    return bool(_GENERAL.search(sentence))


def is_document(text: str) -> bool:
    """A description gives sizes and says what is where. A document speaks of things in general, or of other things."""
    if len(text) > limits.DESCRIPTION_CHARS:
        return True
    said = sentences.split(re.sub(r"(?m)^[^\S\n]*+(?:[-*•#]+|\d+[.)])\s+", "\n\n", text))
    particular = sum(map(is_particular, said))
    general = sum(map(is_general, said))
    prose = sum(len(sentence.split()) > 5 for sentence in said)
    return general > particular or prose > 3 + 4 * particular
