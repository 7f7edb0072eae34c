"""Learnt sign designs, and how signs did on a walk. Each is kept as a source: listed, exported and removed like one."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeVar

from pydantic import BaseModel, Field, ValidationError

from roomwise.errors import Unavailable
from roomwise.kg import sources
from roomwise.kg.library import Library
from roomwise.kg.nodes import Stored
from roomwise.kg.store import Entry, Store

Index = Literal["confidence", "deviation", "detection_time", "false_rate", "correction_time"]


class Face(BaseModel):
    """What is known of one meaning's sign without walking past it. Lengths are metres, and only ever stated."""

    meaning: str
    contrast: float | None = Field(None, description="Of ink and plate, from 1 to 21. Null if there is no plate.")
    letter_height: float | None = None
    mounting_height: float | None = Field(None, description="From the floor to the letters' baseline.")
    viewing_distance: float | None = Field(None, description="How near a reader can get, along the floor.")
    tactile: bool = False


class Interval(BaseModel):
    """95%, by resampling signs and training seeds."""

    index: Index
    low: float
    high: float


class Indices(BaseModel):
    """Times are seconds."""

    count: int = Field(description="Of signs.")
    confidence: float = Field(description="The mean, in the right meaning. A frame missed or misread counts as 0.")
    deviation: float | None = Field(None, description="Of the signs' mean confidences. Null for a single sign.")
    detection_time: float = Field(description="From coming into view until the detector is sure, or the sign is gone.")
    false_rate: float | None = Field(None, description="The share of detections with another meaning. Null with none.")
    correction_time: float = Field(description="From a wrong reading to the next right one. 0 if none was wrong.")
    recognised: float = Field(description="The share of signs that the detector became sure of.")
    in_view: float = Field(description="For how long a sign was in view.")
    intervals: list[Interval] = []


class MeaningIndices(Indices):
    meaning: str
    gaze: float | None = Field(None, description="The predicted share of gaze that falls on or just round the sign.")


class SignIndices(MeaningIndices):
    seconds: float = Field(description="When it came into view.")


class Confusion(BaseModel):
    meaning: str
    taken_for: str
    share: float = Field(description="Of the detections of `meaning`.")


class Trial(Indices):
    """One design, on one walk."""

    design: str | None = Field(None, description="Null for the shipped detector, whose contrasts are as filmed.")
    video: str | None = Field(None, description="Null if the walk was simulated.")
    faces: list[Face] = []
    meanings: list[MeaningIndices] = []
    signs: list[SignIndices] = []
    confusions: list[Confusion] = Field([], description="The commonest first.")


class Difference(Interval):
    """The first design's index less the second's."""

    estimate: float
    better: str | None = Field(None, description="The design that is clearly better at it.")


class SignResult(Stored):
    """A comparison has two trials, and a walkthrough one."""

    trials: list[Trial] = Field(min_length=1, max_length=2)
    differences: list[Difference] = Field([], description="None for a walkthrough, or with too few signs.")
    winner: str | None = None
    verdict: str


class Artwork(Face):
    png: str  # base 64


class Seed(BaseModel):
    weights: str  # safetensors, in base 64


class SignDesign(Stored):
    faces: list[Artwork] = Field(min_length=1)
    seeds: list[Seed] = Field(min_length=1)


K = TypeVar("K", bound=Stored)

_KINDS: dict[type[Stored], str] = {SignDesign: "sign-design", SignResult: "sign-result"}


def keep(library: Library, name: str, kept: K, summary: str, drawn_from: Sequence[Entry] = ()) -> Entry:
    """In place of the last one of that name, and of what was drawn from that. It goes when any of `drawn_from` does."""
    kind = _KINDS[type(kept)]
    source = sources.Source(type=kind, summary=summary, origin=f"{kind}/{name.casefold()}")
    return library.keep(name, source, kept, drawn_from)


def listed(store: Store, model: type[K]) -> list[Entry]:
    """Their sources, the latest first."""
    entries = (entry for entry, source in sources.listed(store) if source.type == _KINDS[model])
    return sorted(entries, key=lambda entry: entry.version or "", reverse=True)


def read(store: Store, model: type[K], entries: Sequence[Entry]) -> Iterator[tuple[Entry, K]]:
    for entry in entries:
        if record := store.read(_KINDS[model], entry.id):
            try:
                yield entry, model.of(record)
            except ValidationError:
                raise Unavailable(f"'{entry.name}' is damaged, or from another version. Remove it.") from None
