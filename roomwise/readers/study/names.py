"""Knows a participant, a video or a dimension by its name, whatever the case, spacing and leading zeros."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

VIDEO_SUFFIX = re.compile(r"\.(mp4|m4v|mov|avi|mkv|webm|wmv|mpe?g|flv|ogv|xvd)\b", re.IGNORECASE)

_WORD = re.compile(r"[^\W\d_]+|\d+")
_TITLES = ("", "p", "pp", "s", "id", "sub", "subj", "subject", "participant", "user")  # before a person's number
_TITLED = re.compile(rf"(?<![^\W_])({'|'.join(_TITLES[1:])})[ _-]?\d")
_WORDS = 40  # of a text, the last that are searched


def key(text: str) -> str:
    return "".join(_spelt(word) for word in _WORD.findall(folded(text)))


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _spelt(word: str) -> str:
    return f"<{word.lstrip('0')}>" if word.isdigit() else word


def _stem(path: str) -> str:
    return VIDEO_SUFFIX.split(re.split(r"[/\\]", path)[-1])[0] if VIDEO_SUFFIX.search(path) else path


class Mention(NamedTuple):
    name: str
    start: int
    end: int
    size: int  # without the spaces and marks


class Names:
    def __init__(self, aliases: Mapping[str, Iterable[str]]) -> None:
        """An alias that two names share stands for neither."""
        owners = defaultdict(set)
        for name, others in aliases.items():
            for other in others:
                owners[key(other)].add(name)
        self._names = {alias: min(names) for alias, names in owners.items() if len(names) == 1}
        self._names |= {key(name): name for name in aliases}

    def exactly(self, text: str) -> str | None:
        """A video's folder and suffix don't count."""
        return self._names.get(key(_stem(text)))

    def mentions(self, text: str) -> list[Mention]:
        """Runs of whole words that are names. "loft2" doesn't mention "loft"."""
        words = [*_WORD.finditer(plain := folded(text))][-_WORDS:]
        found = []
        for first, opening in enumerate(words):
            spelt = ""
            for word in words[first:]:
                spelt += _spelt(word[0])
                if spelt in self._names and not plain[word.end() : word.end() + 1].isdigit():
                    found.append(Mention(self._names[spelt], opening.start(), word.end(), len(spelt)))
        return found

    def within(self, text: str) -> str | None:
        """The longest name in it, unless that is a bare number, or another name stands apart from it."""
        if suffix := VIDEO_SUFFIX.search(text):  # a file's name, which must be all there
            end = len(folded(text[: suffix.start()]).rstrip(" )]"))
            found = [mention for mention in self.mentions(text[: suffix.start()]) if mention.end == end]
        else:
            found = [mention for mention in self.mentions(text) if not mention.name.isdigit()]
        if not (best := max(found, key=lambda mention: mention.size, default=None)):
            return None
        rivals = {one.name for one in found if one.end <= best.start or one.start >= best.end}
        return None if rivals - {best.name} else best.name


class People(Names):
    """P01, 1 and "User 1" are one person."""

    def __init__(self, people: Iterable[str]) -> None:
        numbers = {name: re.fullmatch(rf"(?:{'|'.join(_TITLES)})<(\d*)>", key(name)) for name in people}
        super().__init__({name: [f"{title}0{n[1]}" for title in _TITLES] if n else [] for name, n in numbers.items()})

    def mentions(self, text: str, bare: bool = True) -> list[Mention]:
        """A bare number is nobody in "trial2", nor beside a number with a title, as in "P09 loft 2"."""
        plain = folded(text)
        bare = bare and not _TITLED.search(plain)
        return [
            one
            for one in super().mentions(text)
            if not plain[one.start : one.end].isdigit() or (bare and not plain[: one.start][-1:].isalpha())
        ]


def pair(text: str, first: Names, second: Names) -> tuple[str, str] | None:
    """One name of each, in separate words, as in "P02_1": the reading that uses most of the text, if only one does."""
    readings = defaultdict(set)
    for one in first.mentions(text):
        for other in second.mentions(text):
            if one.end <= other.start or other.end <= one.start:
                readings[one.size + other.size].add((one.name, other.name))
    return min(best) if readings and len(best := readings[max(readings)]) == 1 else None
