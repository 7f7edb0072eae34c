"""Splits English prose into sentences."""

import re
from itertools import pairwise

_END = re.compile(r"""(?<![.!?…])[.!?…]++["'”’)\]]*(?=\s)|\n\s*\n""")
_NEVER_LAST = re.compile(r"(?i:\b(?:mrs?|ms|dr|prof|st|mt|e\.g|i\.e|cf|vs|viz|approx|incl))\.$|(?<![\w.])[A-HJ-Z]\.$")
_BEFORE_A_NUMBER = re.compile(r"(?i)\b(?:no|fig|pp?|c|ca|vol|ch|ref|min|max)\.$")
_SOMETIMES_LAST = re.compile(
    r"""(?i)(?:\b(?:etc|in|ft|sq|cm|mm|m|al|co|ltd|inc|esp|(?:\w\.)+\w)\.|\.\.|…|["'”’)\]])$"""
)
_NEXT = re.compile(r"\s*(\S?)")


def spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends, without the space around it."""
    cuts = [0, *(end.end() for end in _END.finditer(text) if _is_end(text, end)), len(text)]
    found = []
    for start, end in pairwise(cuts):
        if words := (piece := text[start:end]).strip():
            start += len(piece) - len(piece.lstrip())
            found.append((start, start + len(words)))
    return found


def split(text: str) -> list[str]:
    return [text[start:end] for start, end in spans(text)]


def _is_end(text: str, end: re.Match[str]) -> bool:
    before = text[max(0, end.end() - 12) : end.end()]
    after = match[1] if (match := _NEXT.match(text, end.end())) else ""
    return end[0].isspace() or not (
        _NEVER_LAST.search(before)
        or (after.isdigit() and _BEFORE_A_NUMBER.search(before))
        or (not after.isupper() and _SOMETIMES_LAST.search(before))
    )
