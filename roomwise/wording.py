"""Small pieces of English grammar."""

import re
import unicodedata
from collections.abc import Iterable

import inflection

_VOWEL_SOUND = re.compile(
    r"(?!(?i:eu|ewe|one\b|once|uni(?![mn])|u[bfkrstv][aeiou])|U(?:[A-Z]|\b))(?i:[aeiou]|hour|honest|heir|x-)"
    r"|8|1[18](?:\d{3})*(?!\d)"  # eighty, eleven, eighteen thousand
    r"|[FHLMNRSX](?:[A-Z]{1,2})?\b"  # letters said by name: an L-shaped sofa, an LED strip
)


def one_line(text: str) -> str:
    """With single spaces, composed accents, and nothing that a terminal would obey."""
    return " ".join("".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text)).split())


def listing(parts: Iterable[str], word: str = "and") -> str:
    *first, last = [*parts] or [""]
    return f"{', '.join(first)} {word} {last}" if first else last


def plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    return (head + "s" if head.isupper() else inflection.pluralize(head)) + of + rest


def is_plural(noun: str) -> bool:
    return noun.endswith("s") and plural(noun) == noun


def a(noun: str) -> str:
    if is_plural(noun) or ("'s " in noun[:12] and noun[0].isupper()):  # "Grandma's trunk"
        return noun
    return f"an {noun}" if _VOWEL_SOUND.match(noun) else f"a {noun}"


def counted(number: int, noun: str) -> str:
    noun = f"piece of {noun}" if noun == "furniture" else noun
    return a(noun) if number == 1 else f"{number or 'no'} {plural(noun)}"


def tally(number: int, noun: str) -> str:
    """Always in figures: "1 row", "3,694 rows"."""
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def be(noun: str) -> str:
    return "are" if is_plural(noun) else "is"


def rank(number: int) -> str:
    """What goes before a superlative: nothing for the first, "2nd " for the next."""
    return "" if number == 1 else f"{inflection.ordinalize(number)} "
