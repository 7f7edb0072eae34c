"""Reads what a description says may not be done to the room."""

import re

_NO = r"\b(?:no|not|never|can'?t|cannot|don'?t|doesn'?t|won'?t|isn'?t|aren'?t|unable)\b(?: \w+){0,4} "
_BANS = {
    "works": re.compile(
        rf"(?<!not )(?<!not a )\b(?:rent(?:s|ed|ing|al|ers?)?|landlord|tenants?|dorm)\b|{_NO}(?:drill\w*|holes|nails)\b"
    ),
    "paint": re.compile(
        rf"{_NO}(?:re)?paint(?:ing)?\b(?! (?:on|above|over|yet)\b)|\b(?:can'?t|cannot) be (?:re)?painted"
        r"|\bpaint(?:ing)? (?:is not|isn'?t|not) (?:allowed|an option|possible)|\bwalls (?:have to |must )?stay"
    ),
}
_MAY_PAINT = re.compile(r"(?<!not )\b(?:can|may|allowed to|lets? (?:us|me)) (?:re)?paint\b")


def bans(text: str) -> tuple[str, ...]:
    text = text.lower().replace("’", "'")
    return () if _MAY_PAINT.search(text) else tuple(sorted(ban for ban, words in _BANS.items() if words.search(text)))
