"""Writes labelled sentences about interiors, by filling frames with the ontology's terms."""

import random
import re
import tomllib
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import inflection

from roomwise.models.encoder import Span
from roomwise.models.relations import Label
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Term
from roomwise.training.relations.examples import Example

_FOLDER = Path(__file__).parent
_LETTERS = {"p": "partOf", "m": "madeOf", "t": "typicalOf", "g": "goesWith", "u": "usedIn"}
_EITHER = {"x": "mmccjf", "v": "mc", "w": "jjjfmmc"}
_PLURALS = {"j": "k", "q": "p", "z": "r"}
_SLOT = re.compile(r"\b([a-zA-Z]\d)\b")


class Frame(NamedTuple):
    text: str
    relations: dict[tuple[str, str], str]  # by the numbers of its subject's and its object's slots


def frames() -> list[Frame]:
    found, section = [], "none"
    for line in (_FOLDER / "frames.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("#"):
            text, _, own = line.partition(" | ")
            usual = {} if section == "none" else {("1", "2"): section}
            found.append(Frame(text, {(a, b): _LETTERS[r] for a, r, b in map(tuple, own.split())} or usual))
    return found


class _Draft:
    def __init__(self) -> None:
        self.text = ""
        self.slots: list[tuple[Span, int, str]] = []  # with the clause and the number of each

    def name(self, words: str, clause: int, number: str) -> None:
        self.text = re.sub(r"\ba $", "an ", self.text) if words[0] in "aeiou" else self.text
        self.slots.append(((len(self.text), len(self.text) + len(words)), clause, number))
        self.text += words


class Writer:
    def __init__(self, ontology: Ontology, seed: int = 0) -> None:
        self._random, self._frames = random.Random(seed), frames()
        written = tomllib.loads((_FOLDER / "words.toml").read_text(encoding="utf-8"))
        self._words = {k: re.split(r",\s+", v) if isinstance(v, str) else v for k, v in written.items()}
        self._fillers = {
            "k": _names(ontology.kinds.values()) + self._words["pieces"] * 3,
            "m": _names(ontology.materials.values()) + self._words["stuffs"],
            "c": _names(colour for colour in ontology.colours.values() if colour.decor or colour.basic),
            "s": _names(ontology.styles.values()),
            "r": _names(ontology.room_types.values()),
            "p": self._words["parts"],
            "f": self._words["features"],
            "n": self._words["nouns"],
        }

    def examples(self, count: int) -> list[Example]:
        return [self._example() for _ in range(count)]

    def _example(self) -> Example:
        draft, clauses = _Draft(), self._random.choices(self._frames, k=1 + self._chance(0.3))
        if self._chance(0.25):
            draft.text = self._pick("openings") + " "
        for clause, frame in enumerate(clauses):
            draft.text += self._pick("joints") + " " if clause else ""
            self._fill(draft, frame, clause)
            draft.text += self._pick("closings") if self._chance(0.2) and draft.text[-1] != "?" else ""
        draft.text += "" if draft.text[-1] == "?" else self._random.choice([".", ".", ".", ".", "!", ""])
        # Keywords can be any word of a sentence, so some of the frame's own stand as things with no relation.
        words = [word.span() for word in re.finditer(r"\w{5,}", draft.text)]
        free = [(a, b) for a, b in words if all(b <= start or a >= end for (start, end), _, _ in draft.slots)]
        draft.slots += [(span, -1, "") for span in self._random.sample(free, min(len(free), self._chance(0.6)))]
        pairs = []
        for (first, clause, a), (second, other, b) in combinations(sorted(draft.slots), 2):
            relations = clauses[clause].relations if clause == other else {}
            relation = relations.get((a, b)) or relations.get((b, a))
            pairs.append(((first, second), Label(relation, (b, a) in relations and relation != "goesWith")))
        return Example(draft.text, pairs)

    def _fill(self, draft: _Draft, frame: Frame, clause: int) -> None:
        text = re.sub(r"\(([^()]*/[^()]*)\)", lambda choice: self._random.choice(choice[1].split("/")), frame.text)
        if self._chance(0.12):
            text = re.sub(r"(?:\b(?:the|a) k|\b[xmv])(\d)\b(?!')", r"i\1", text, count=1)
        text = re.sub(r"\bthe(?= [kp]\d)", lambda _: self._random.choice(["the"] * 5 + ["this", "our", "a"]), text)
        for index, piece in enumerate(_SLOT.split(" ".join(text.split()))):
            if index % 2 == 0:
                draft.text += piece
                continue
            count = self._random.choice([1, 1, 1, 2, 2, 3, 4]) if piece[0].isupper() else 1
            for item in range(count):
                if item:
                    last = self._random.choice([" and ", " and ", " and ", " or ", ", and ", " as well as "])
                    draft.text += last if item == count - 1 else ", "
                draft.name(self._phrase(draft, piece[0].lower()), clause, piece[1])

    def _phrase(self, draft: _Draft, letter: str) -> str:
        """A slot's words. Some of what describes it goes into the draft first, outside the slot."""
        if letter in "io":
            return "its" if letter == "o" else self._random.choice(["it", "it", "it", "they"])
        letter = self._random.choice(_EITHER.get(letter, letter))
        words = self._random.choice(self._fillers[_PLURALS.get(letter, letter)])
        words = inflection.pluralize(words) if letter in _PLURALS else words
        if letter in "jqf" and draft.text.endswith(("with ", "and ", ", ")) and self._chance(0.15):
            draft.text += self._random.choice(["the ", "a ", "two ", "plenty of ", "a touch of "])
        if letter in "kjpq" and self._chance(0.15):
            words = f"{self._random.choice(self._fillers[self._random.choice('mmc')])} {words}"
        if letter == "s" and self._chance(0.15):
            words += self._random.choice([" style", " design"])
        if letter != "s" and self._chance(0.2):
            if self._chance(0.5):
                return f"{self._pick('adjectives')} {words}"
            draft.text += self._pick("adjectives") + " "
        return words

    def _pick(self, group: str) -> str:
        word: str = self._random.choice(self._words[group])
        return word

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability


def _names(terms: Iterable[Term]) -> list[str]:
    return [name for term in terms for name in (term.label, term.label, *term.synonyms[:1])]
