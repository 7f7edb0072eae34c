"""A noun phrase, and what its words say about the thing that it names."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from roomwise.ontology.lexicon import stem
from roomwise.ontology.terms import Kind, Material, RoomType, Style
from roomwise.quantities import Quantity
from roomwise.readers.description.tokens import Token, name_as_written
from roomwise.readers.description.words import KELVIN, SCARCE, UNCOUNTABLE, Tag
from roomwise.wording import is_plural

# denied: "no rug"; removed: "sold the rug"; mooted: "don't want a rug"; supposed: in a question;
# ignored: in a picture, or somewhere else
Mood = Literal["fact", "denied", "removed", "wanted", "mooted", "supposed", "ignored"]


@dataclass
class Traits:
    colour: str | None = None
    material: str | None = None
    style: str | None = None
    faces: str | None = None
    warmth: float | None = None  # the usual kelvin for a word such as "warm"
    measures: list[Quantity] = field(default_factory=list)

    def add(self, tokens: Sequence[Token]) -> None:
        """The first colour and material stand, except that "black and white" is kept whole."""
        axis = None
        materials: list[Material] = []
        for at, token in enumerate(tokens):
            material = token.get(Material)
            if token.tag is Tag.COLOUR:
                continues = at > 1 and tokens[at - 1].meaning == "and" and tokens[at - 2].text == self.colour
                self.colour = f"{self.colour} and {token.text}" if continues else self.colour or token.text
            elif token.tag is Tag.MATERIAL or (token.tag is Tag.SURFACE and material):
                narrows = material and any(material.is_a(wider.id) for wider in materials)  # "upholstered in velvet"
                self.material = token.text if narrows else self.material or token.text
                materials += [material] if material else []
            elif token.tag is Tag.STYLE and (style := token.get(Style)):
                self.style = self.style or style.label
            elif token.tag is Tag.COMPASS:
                self.faces = self.faces or token.meaning
            elif token.tag is Tag.AXIS:
                axis = token.meaning
            elif quantity := token.quantity:
                named = axis and quantity.axes == (None,) and quantity.kind in ("length", "number")
                self.measures.append(replace(quantity, kind="length", axes=(axis,)) if named else quantity)
            self.warmth = self.warmth or KELVIN.get(token.text.partition(" ")[0])


@dataclass(eq=False)
class Phrase:
    head: Token
    determiner: str | None = None
    count: int | None = None
    mood: Mood = "fact"
    words: tuple[str, ...] = ()  # the modifiers that have no meaning of their own here: "big", "new"
    known: Traits = field(default_factory=Traits)  # said before the noun, so able to pick it out: "the red chair"
    said: Traits = field(default_factory=Traits)  # said after it: "the chair is red"
    found_at: list[tuple[str, "Phrase | None"]] = field(default_factory=list)  # "the chair by the window"
    put_at: list[tuple[str, "Phrase | None"]] = field(default_factory=list)  # "the chair is by the window"
    owner: "Phrase | None" = None  # "a bed with …"
    within: "Phrase | None" = None  # the room that it is said to be in
    same_as: "Phrase | None" = None  # what a pronoun stands for
    becomes: "Phrase | None" = None  # "the desk is a dressing table"
    is_ground: bool = False  # the object of a preposition
    is_identity: bool = False  # the nursery in "it's a nursery"
    is_other: bool = False  # "the other chair"
    distributes: bool = False  # "each bed"
    scarce: bool = False
    only: bool = False  # "there are only two chairs"
    sentence: int = 0
    complete: bool = False  # "the room is empty"

    @classmethod
    def of(cls, modifiers: Sequence[Token], head: Token) -> "Phrase":
        phrase = cls(head, words=tuple(token.text for token in modifiers if token.tag is Tag.WORD))
        phrase.distributes = any(token.text in ("each", "every") for token in (*modifiers, head))
        phrase.scarce = any(token.text in SCARCE for token in modifiers)
        rest = []
        for at, token in enumerate(modifiers):
            number = token.quantity.values[0] if token.quantity and token.quantity.kind == "number" else None
            if token.tag is Tag.DETERMINER:
                phrase.is_other = phrase.definite and token.meaning == "another"
                phrase.determiner = phrase.determiner if phrase.definite else token.meaning
            elif number is None or head.tag is not Tag.THING:
                rest.append(token)
            elif phrase.count is None and number % 1 == 0 and phrase._is_counted_by(token, modifiers[at + 1 :]):
                paired = "pair" in token.text and not phrase.plural  # a pair of curtains is one thing
                phrase.count = 1 if paired else int(number)
        phrase.known.add([*rest, head] if head.tag is Tag.SURFACE else rest)
        return phrase

    def _is_counted_by(self, number: Token, between: Sequence[Token]) -> bool:
        """Not so in "a 3 drawer chest" or "3 seater sofa"."""
        if _plurals(self.head.text) or (number.quantity and number.quantity.values[0] == 1):
            return True
        return not self.determiner and not any(token.tag is Tag.WORD for token in between)

    @property
    def kind(self) -> Kind | None:
        return self.head.get(Kind) if self.head.tag is Tag.THING else None

    @property
    def room_type(self) -> RoomType | None:
        return self.head.get(RoomType) if self.head.tag is Tag.ROOM else None

    @property
    def name(self) -> str:
        term = self.kind or self.room_type
        return name_as_written(self.head.text, term) if term else self.head.text

    @property
    def plural(self) -> bool:
        if self.head.tag is Tag.PRONOUN:
            return self.head.meaning == "they"
        if self.kind and is_plural(self.kind.label):  # curtains are one thing
            return False
        return _plurals(self.head.text) > (_plurals(self.name) if self.kind else 0)

    @property
    def definite(self) -> bool:
        return self.determiner in ("the", "my", "all", "one") or (
            self.head.tag is Tag.PRONOUN and self.head.meaning != "one"
        )

    @property
    def is_class(self) -> bool:
        """Whether the noun is a whole class, such as "furniture" or "lighting", and names no one thing."""
        if self.name in UNCOUNTABLE:
            return self.determiner != "a"
        return bool(self.kind and not self.kind.width and not self.kind.is_a("lighting"))  # "a light" is one thing

    @property
    def places(self) -> list[tuple[str, "Phrase | None"]]:
        return [*self.found_at, *self.put_at]


def _plurals(words: str) -> int:
    return sum(word.endswith("s") and stem(word) != word for word in words.replace("-", " ").split())
