"""Finds the comments in a table or a text, with who made each, when and on what."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import inflection

from roomwise import limits
from roomwise.readers.tables import Table, cleaned

# For each field, the words of its headings, from the surest to the least sure.
_HEADINGS = {
    "date": "date datum fecha timestamp time when submitted created posted day",
    "text": "feedback comment review remark opinion testimonial response answer verbatim complaint thought"
    " liked disliked like dislike pro con positive negative kommentar commentaire comentario avis bewertung think said",
    "project": "project projekt projet proyecto property hotel home house site job listing building",
    "room": "room zimmer raum chambre piece habitacion suite space area location unit",
    "author": "author reviewer guest client customer respondent user username visitor tenant who from by name",
}
_NOT_TEXT = frozenset(["id", "no", "number", "count", "score", "rating", "star", "url", "link"])
_NOT_A_NAME = frozenset(["id", "count", "score", "rating", "star", "url", "link", "email", "size", "price", "rate"])
_BULLET = re.compile(r"\s*(?:[-*•–>]+|\d{1,4}[.)])\s+")
_SPEAKER = re.compile(r"((?:[^\W_][\w.'’-]*+ ?){1,4})(?:\(([^()]{1,40})\))?:(?:\s+|$)")
_HEADING = re.compile(r"#+\s+(.+)")


@dataclass(frozen=True)
class Comment:
    text: str
    place: str
    room: str | None = None
    project: str | None = None
    author: str | None = None
    date: str | None = None
    label: str | None = None  # what stands before a colon in a text: a room or a person
    prompt: str = ""  # what its heading puts before it: "I liked "


@dataclass(frozen=True)
class Columns:
    texts: list[int]
    others: dict[str, int]
    headed: bool  # a heading says that the text is feedback


def _words(heading: str) -> list[str]:
    spaced = inflection.underscore(inflection.transliterate(heading))
    return [word.removesuffix("s") for word in re.findall(r"[a-z]+", spaced)]


def _length(cells: list[str]) -> float:
    """In words, on average, of those that aren't empty."""
    filled = [len(re.findall(r"[^\W\d_]{2,}", cell)) for cell in cells[:500] if cell]
    return sum(filled) / max(len(filled), 1)


def columns(table: Table) -> Columns:
    """The text is under each heading such as "comment"; or else it is the wordiest column."""
    words = [_words(heading) for heading in table.header]
    lengths = [_length(table.column(index)) for index in range(len(words))]
    dated, textual = (set(_HEADINGS[field].split()) for field in ("date", "text"))
    texts = [
        index
        for index, heading in enumerate(words)
        if textual.intersection(heading)
        and lengths[index] >= (4 if (_NOT_TEXT | dated | {"name", "author", "by"}).intersection(heading) else 1.5)
    ]
    headed, wordiest = bool(texts), max(range(len(words)), key=lengths.__getitem__)
    texts = texts or [wordiest] * (lengths[wordiest] >= 2)
    others: dict[str, int] = {}
    for field in ("date", "project", "room", "author"):
        free = [i for i, w in enumerate(words) if i not in (*texts, *others.values()) and lengths[i] < 6]
        free = [i for i in free if not _NOT_A_NAME.intersection(words[i]) or words[i] == ["room", "id"]]
        free.sort(key=lambda index: ("type" in words[index], len(words[index])))
        if (found := next((i for w in _HEADINGS[field].split() for i in free if w in words[i]), None)) is not None:
            others[field] = found
    if typed := [i for i, heading in enumerate(words) if heading in (["room", "type"], ["type", "of", "room"])]:
        others["type"] = typed[0]
    return Columns(texts, others, headed)


def _prompt(heading: str) -> str:
    words = set(_words(heading))
    denied = bool(words & {"not", "t", "didnt", "dont", "least"})
    likes = bool(words & {"like", "liked", "love", "loved", "pro", "positive"})
    dislikes = bool(words & {"dislike", "disliked", "con", "negative", "complaint"})
    return "" if likes == dislikes else "I loved " if likes and not denied else "I hated "


def in_table(table: Table, found: Columns, faults: list[tuple[int, str]]) -> Iterator[Comment]:
    if len(table.header) == 1 and len(table.header[0].split()) > 3 and not table.header[0].endswith("?"):
        yield Comment(table.header[0], table.place(table.rows[0].line - 1 if table.rows else 1))  # it has no header
    prompts = {index: _prompt(table.header[index]) for index in found.texts}
    for line, cells in table.rows:
        if not (texts := [index for index in found.texts if any(map(str.isalpha, cells[index]))]):
            faults.append((line, "it has no comment"))
        facts = {field: " ".join(cells[at].split())[: limits.LABEL_CHARS] or None for field, at in found.others.items()}
        label = facts.pop("type", None)
        yield from (Comment(cells[at], table.place(line), label=label, prompt=prompts[at], **facts) for at in texts)


def in_text(whole: str) -> Iterator[Comment]:
    """One for each line, with those that are wrapped joined again. A heading labels the lines under it."""
    blocks: list[tuple[int, str]] = []
    wrapped = False
    for number, line in enumerate(cleaned(whole).splitlines(), 1):
        if wrapped and re.match(r"\s*[a-z]", line):
            blocks[-1] = (blocks[-1][0], f"{blocks[-1][1]} {line.strip()}")
        elif line.strip():
            blocks.append((number, line.strip()))
        wrapped = len(line) > 50 and not line.rstrip().endswith((".", "!", "?", '"', "”"))
    heading = None
    for number, line in blocks:
        line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
        speaker = _SPEAKER.match(line) if line[:1].isupper() else None
        text = line[speaker.end() :] if speaker else line
        if title := _HEADING.fullmatch(line) or (None if text else speaker):
            heading = title[1].strip()[: limits.LABEL_CHARS]
        else:
            label, date = (speaker[1].strip()[: limits.LABEL_CHARS], speaker[2]) if speaker else (None, None)
            yield Comment(text.strip('"“”'), f"line {number}", room=heading, label=label, date=date)
