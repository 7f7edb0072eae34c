"""Writes listings and rooms from the ontology and the phrase banks beside this file."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator

from roomwise.models.classifier import Example
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Term

T = TypeVar("T")
Slots = Mapping[str, Sequence[str]]
Labelled = Iterator[tuple[Example, str]]


def _split(text: str) -> list[str]:
    return [part.strip() for part in text.split(";")]


Phrases = Annotated[list[str], BeforeValidator(_split)]


class Bank(BaseModel, extra="forbid"):
    """One label's phrases. Each file's heading says what its fields mean."""

    common: float = 1
    like: str | None = None
    names: Phrases = []
    kinds: Phrases = []
    extras: Phrases = []
    says: Phrases = []
    shows: Phrases = []
    also: Phrases = []


def _toml(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def _names(term: Term) -> list[str]:
    return [term.label, *term.synonyms]


class Writer:
    """`each` is the number of examples for a label that is of ordinary commonness."""

    def __init__(self, ontology: Ontology, seed: int = 0) -> None:
        self._ontology, self._random = ontology, Random(seed)
        self._phrases = {name: _split(text) for name, text in _toml("phrases").items()}
        self._products, self._rooms, self._styles = (
            {label: Bank(**bank) for label, bank in _toml(name).items()} for name in ("products", "rooms", "styles")
        )
        self._colours = [colour.label for colour in ontology.colours.values() if colour.basic or colour.decor]
        self._materials = [material.label for material in ontology.materials.values()]

    def categories(self, each: int) -> Labelled:
        claimed = {name: label for label, bank in self._products.items() for name in bank.names}
        for label, bank in self._products.items():
            kinds = [kind for kind in self._ontology.kinds.values() if self._nearest(kind.lineage) == label]
            known = [name for kind in kinds for name in _names(kind) if claimed.get(name, label) == label]
            usual, plain, says = bank.names or known, self._ontology.kinds[label].label, bank.says or ["is well made"]
            yield from ((Example(name), label) for name in known)
            yield from ((Example(f"{kind.label}\n{kind.definition}"), label) for kind in kinds if kind.definition)
            for _ in range(round(each * bank.common)):
                thing = self._pick(self._pick([usual, usual, known, [plain]]))
                body = [*self._say("claims", 1, 3, thing=[thing, plain], says=says), *self._say("patter", 0, 3)]
                title = self._title(thing, bank) if not bank.says or self._chance(0.93) else self._name()
                named = thing in title.lower()
                text = f"{title}\n{self._prose(body)}" if self._chance(0.65) or not named else title
                yield Example(text, self._say("links", 1, 3) if self._chance(0.3) else ()), label

    def room_types(self, each: int) -> Labelled:
        for label, bank in self._rooms.items():
            names = _names(self._ontology.room_types[label])
            yield from ((Example(name), label) for name in names)
            for _ in range(round(each * bank.common)):
                if bank.shows and self._chance(0.7):
                    yield Example(self._description(bank, names if self._chance(0.2) else ["room"])), label
                else:
                    yield self._furnished(label, bank, names), label

    def styles(self, each: int) -> Labelled:
        """Some examples give nothing away, so that a plain text or a bare list of furniture gets a low confidence."""
        ontology = self._ontology
        furniture = [label for label, bank in self._products.items() for _ in range(int(bank.common) - 1)]
        for label, bank in self._styles.items():
            style = ontology.styles[label]
            own = {
                "colour": [ontology.colours[id].label for id in style.colour] * 40 + self._colours,
                "material": [ontology.materials[id].label for id in style.material] * 40 + self._materials,
                "style": _names(style),
                "shows": bank.shows,
            }
            yield Example(style.definition or style.label), label
            for _ in range(round(each * bank.common)):
                if self._chance(0.45):
                    yield self._styled_product(self._products[self._pick(furniture)], own), label
                else:
                    room = ontology.room_types[self._pick(["living-room", "bedroom", self._pick([*self._rooms])])]
                    ids = [*room.essential, *room.usual, *self._phrases["anywhere"], *self._sample(style.kind, 0, 3)]
                    yield self._styled_room(room.label, [ontology.kinds[id].label for id in ids], own), label

    def contents(self, labels: Sequence[str]) -> Example:
        """A room with no telling name, of which some objects have been left out."""
        kept = self._sample(labels, (len(labels) * 2 + 2) // 3, len(labels))
        return Example(self._pick(["", self._pick(self._phrases["untitled"])]), [f"contains {one}" for one in kept])

    def _description(self, bank: Bank, names: Sequence[str]) -> str:
        shared = self._rooms[bank.like] if bank.like else Bank()
        # Real descriptions may miss what sets a room apart, or name something out of place.
        shows = shared.shows if bank.like and self._chance(0.15) else bank.shows
        stray = self._sample(self._pick([*self._rooms.values()]).shows, 0, 2)
        things = shows + bank.also + shared.shows + shared.also + stray
        body = [
            self._fill(self._pick(self._phrases["sightings"]), thing=shows),
            *self._say("sightings", 1, 3, thing=things),
            *self._say("asides", 0, 3),
        ]
        return " ".join(
            [*self._say("openings", int(self._chance(0.8)), 1, room=names, thing=things), self._prose(body)]
        )

    def _furnished(self, label: str, bank: Bank, names: Sequence[str]) -> Example:
        kinds, room = self._ontology.kinds, self._ontology.room_types[label]
        ids = [id for id in room.essential if self._chance(0.9)] + self._sample(room.telltale, 1, 3)
        ids += self._sample(room.usual, 1, 7) + self._sample(self._phrases["anywhere"], 0, 4)
        # Varieties that give away another type, as a bunk bed does, are left to that type.
        taken = {id for other in self._ontology.room_types.values() if other != room for id in other.telltale}
        varieties = (
            [id, *(one.id for one in kinds.values() if id in one.parents and one.id not in taken)] for id in ids
        )
        labels = [kinds[self._pick(ids) if self._chance(0.4) else ids[0]].label for ids in varieties]
        if self._chance(0.2):
            return Example(f"A room with {', '.join(labels)}." if bank.shows else self._pick(names))
        example = self.contents(labels)
        return example._replace(text=self._pick(names)) if self._chance(0.2) else example

    def _styled_product(self, bank: Bank, own: Slots) -> Example:
        own = {**own, "thing": [self._pick(bank.names)], "says": bank.says}
        body = [line for frames in ("looks", "patter", "claims") for line in self._say(frames, 0, 2, **own)]
        body += self._say("named_looks", 0, int(self._chance(0.5)), **own)
        name = self._fill("{style} {thing}" if self._chance(0.15) else "{thing}", **own)
        return Example(f"{self._title(name, bank, styled=False)}\n{self._prose(body)}")

    def _styled_room(self, name: str, things: Sequence[str], own: Slots) -> Example:
        if self._chance(0.35):
            seen = [*own["shows"], *(self._fill("a {colour} {material} {it}", it=things, **own) for _ in range(5))]
            body = self._say("sightings", 1, 3, thing=seen, **own) + self._say("asides", 0, 2, **own)
            return Example(self._prose(body + self._say("named_looks", 0, 1, thing=[name], **own)))
        looks = self._say("furnishings", 1, 10, thing=things, **own) if self._chance(0.8) else []
        bare = self.contents(self._sample(things, 2, 14))
        return Example(self._pick([name, bare.text]), [*bare.neighbours, *looks])

    def _title(self, thing: str, bank: Bank, styled: bool = True) -> str:
        ranges = [word for word in self._phrases["ranges"] if styled or not self._ontology.lexicon.link(word)]
        parts = [
            (0.8, self._name()),
            (0.35, self._pick(ranges)),
            (0.2, self._fill(self._pick(["{colour}", "{material}", "{material}", "{size}"]))),
            (0.45, self._pick(bank.kinds or [""])),
            (1, thing),
            (0.22, f"with {self._pick(bank.extras)}" if bank.extras else ""),
            (0.2, self._say("tails", 1, 1)[0]),
        ]
        title = " ".join(part for share, part in parts if part and self._chance(share))
        return title.replace(" ", "\n", 1) if self._chance(0.05) else title  # some shops' titles are only a range

    def _nearest(self, lineage: Sequence[str]) -> str | None:
        return next((id for id in lineage if id in self._products), None)

    def _say(self, frames: str, fewest: int, most: int, **slots: Sequence[str]) -> list[str]:
        count = self._random.randint(fewest, most)
        return [self._fill(self._pick(self._phrases[frames]), **slots) for _ in range(count)]

    def _fill(self, frame: str, **slots: Sequence[str]) -> str:
        if "{" not in frame:
            return frame
        choices = {"colour": self._colours, "material": self._materials, "mood": self._phrases["moods"], **slots}
        made: dict[str, Callable[[], str]] = {"name": self._name, "size": self._size}

        def filled(slot: re.Match[str]) -> str:
            return made[slot[1]]() if slot[1] in made else self._fill(self._pick(choices[slot[1]]))

        return re.sub(r"{(\w+)}", filled, frame)

    def _prose(self, sentences: Sequence[str]) -> str:
        return " ".join(self._random.sample(sentences, len(sentences)))

    def _name(self) -> str:
        return "".join(self._sample(self._phrases["syllables"], 2, 3)).title()

    def _size(self) -> str:
        one, other = self._random.randint(12, 96), self._random.randint(12, 60)
        return self._pick([f'{one}"', f"{one * 2}x{other * 2} cm", f'{one}" W x {other}" D'])

    def _sample(self, items: Sequence[str], fewest: int, most: int) -> list[str]:
        return self._random.sample(items, min(self._random.randint(fewest, most), len(items)))

    def _pick(self, items: Sequence[T]) -> T:
        return self._random.choice(items)

    def _chance(self, share: float) -> bool:
        return self._random.random() < share
