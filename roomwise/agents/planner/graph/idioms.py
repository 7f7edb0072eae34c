"""Everyday wordings, put as the grammar has them."""

import re

_ROOMS = r"(?:living |dining )?\w*(?:rooms|kitchens|offices|spaces)"
_IDIOMS = (
    (r"\bnothing\b", "no things"),
    (r"\b(?:are|is)(?: still)? empty\b", "have no things"),
    (r"\b(?:are|is)(?: still)? unfurnished\b", "have no furniture"),
    (rf"\bempty ({_ROOMS})\b", r"\1 with no things"),
    (rf"\bunfurnished ({_ROOMS})\b", r"\1 with no furniture"),
    (r"\b(?:piece|item)s? of (?=furniture)", ""),
    (r"\b(?:an? )?(\w+er) (?:alternative|version|option)s? (?:to|of|than) (.*\b(\w+))\W*$", r"\3 \1 than \2"),
    # A priced search "for the study" is for what fits there.
    (
        r"^(\W*(?:find|show|list|which|any)\b.*\d.*) for (the (?:\w+ )?\w*(?:room|kitchen|study))\W*$",
        r"\1 that fit in \2",
    ),
)


def plain(question: str) -> str:
    for pattern, words in _IDIOMS:
        question = re.sub(pattern, words, question, flags=re.I)
    return question
