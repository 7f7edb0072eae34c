"""The ontology's classes that only these tools read."""

from typing import Literal

from roomwise.ontology.terms import Term


class Tip(Term):
    """Know-how that a room's boxes can't check. `example` holds the questions that it answers."""

    text: str
    cost: int = 0  # 0 is free; 1 is a cushion, 4 a sofa
    needs: tuple[Literal["paint", "drill", "landlord"], ...] = ()
    room_type: tuple[str, ...] = ()  # empty: any room
    situation: tuple[str, ...] = ()  # words for the particular case that it is about, such as "attic"
    keyword: tuple[str, ...] = ()  # words that call up a general tip beside other advice
    foremost: bool = False  # its case is so particular that it beats any subject named with it
    adds: tuple[str, ...] = ()  # kinds that it says to get
    min: float | None = None  # the length that it gives, in metres
    max: float | None = None


class Gap(Term):
    """A subject that sounds like decorating and that no tip covers, such as cleaning a sofa."""


class Concept(Term):
    """A word of the trade, such as "analogous"."""
