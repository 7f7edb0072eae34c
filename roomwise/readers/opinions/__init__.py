"""Reads what a text likes and dislikes: the ontology finds the aspects, and DualGCN says how each is felt about."""

import re
import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from pydantic import BaseModel, Field

from roomwise import limits, progress, wording
from roomwise.errors import BadInput, TooLarge
from roomwise.kg.opinions import Opinion
from roomwise.models.encoder import Encoder
from roomwise.models.sentiment import Pair, SentimentModel
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import stem
from roomwise.ontology.terms import Term
from roomwise.readers import sentences
from roomwise.readers.opinions import aspects, stance
from roomwise.readers.opinions.aspects import Target

Polarity = Literal["positive", "neutral", "negative"]

_SURE = {"judging": 0.5, "unsure": 0.9}  # where statements of fact are common, an opinion must be this likely
_REACH = 200  # characters either side of an aspect that are quoted from a very long sentence
_LINE = re.compile(r"(?<!\s)[^\S\n]*+\n\s*+(?=[^a-z])")  # a wrapped line goes on in lower case
_LISTED = re.compile(r",|\band\b|&", re.I)
_IT = re.compile(r".*?\b(?:it|this|everything|the place)\b", re.I)
_RUN_ON = re.compile(r"\S.{0,999}(?:(?<=[,;])\s|$)|\S.{0,999}\s|\S{1,1000}")


class Distribution(BaseModel):
    positive: float
    neutral: float
    negative: float


class Sentiment(BaseModel):
    """How a sentence feels about one aspect, as a model predicts it."""

    aspect: str
    polarity: Polarity
    distribution: Distribution
    sentence: str = Field("", exclude=True)


_loading = threading.Lock()


@lru_cache(maxsize=2)
def _model(encoder: Encoder) -> SentimentModel:
    return SentimentModel.load(encoder)


@lru_cache(maxsize=4096)
def _score(pair: Pair, encoder: Encoder) -> tuple[Polarity, Distribution]:
    with _loading:  # or threads that start together would each load a copy
        model = _model(encoder)
    shares = {name: round(share, 4) for name, share in model.score([pair])[0].items()}
    polarities: tuple[Polarity, ...] = ("positive", "neutral", "negative")
    return max(polarities, key=shares.__getitem__), Distribution(**shares)


def split(text: str) -> list[str]:
    """Sentences. A line of a list is one, and one that runs on for a page is read in parts."""
    lines = _LINE.split(text.encode(errors="replace").decode())
    said = (" ".join(one.split()) for line in lines for one in sentences.split(line))
    printable = ("".join(filter(str.isprintable, one)) for one in said)
    return [part.strip() for one in printable for part in _RUN_ON.findall(one)]


def analyse(text: str, aspect: str | None, ontology: Ontology, encoder: Encoder) -> list[Sentiment]:
    """For each aspect of each sentence; or, if one is named, for each sentence that has it."""
    if len(text) > limits.SENTIMENT_CHARS:
        raise TooLarge(f"The text is longer than {limits.SENTIMENT_CHARS:,} characters. Add it as a file of feedback.")
    if not (said := split(text)):
        raise BadInput("The text is empty.")
    if aspect is None:
        found = [(_name(one, t), one, _pair(one, t)) for one in said for t in aspects.find(one, ontology)]
    else:
        found = [(one[a:b], one, (one, a, b)) for one, a, b in _named(said, aspect)]
    results = []
    for name, sentence, pair in progress.track(found, "Reading opinions"):
        polarity, distribution = _score(pair, encoder)
        results.append(Sentiment(aspect=name, polarity=polarity, distribution=distribution, sentence=sentence))
    return results


def remarks(text: str, ontology: Ontology) -> list[str]:
    """The sentences that may hold an opinion. It needs no model."""
    return [s for s in split(text) if any(stance.tone(s, t, ontology) != "plain" for t in aspects.find(s, ontology))]


def read(text: str, ontology: Ontology, encoder: Encoder) -> Iterator[tuple[Target, Opinion]]:
    """The likes and dislikes in a text that may well only describe. With no word of judgement, only a fault counts."""
    for sentence in split(text):
        for target in aspects.find(sentence, ontology):
            if (tone := stance.tone(sentence, target, ontology)) != "plain":
                found = _opinion(sentence, target, _pair(sentence, target), encoder, _SURE[tone])
                yield from (pair for pair in found if tone == "judging" or pair[1].polarity == "negative")


def in_review(text: str, ontology: Ontology, encoder: Encoder, prompt: str = "") -> Iterator[tuple[Target, Opinion]]:
    """Those in a text that was written to judge. `prompt` completes a bare answer, such as "The sofa"."""
    for sentence in (one for one in split(text) if not one.endswith("?")):
        for target in aspects.find(sentence, ontology):
            words, start, end = _pair(sentence, target)
            lead = prompt if prompt and stance.tone(sentence, target, ontology) == "plain" else ""
            pair = lead + words, len(lead) + start, len(lead) + end
            yield from _opinion(sentence, target, pair, encoder, _SURE["judging"])


def _opinion(
    sentence: str, target: Target, pair: Pair, encoder: Encoder, least: float
) -> Iterator[tuple[Target, Opinion]]:
    polarity, distribution = _score(pair, encoder)
    if polarity != "neutral" and (confidence := getattr(distribution, polarity)) >= least:
        opinion = Opinion(
            aspect=key(target.term),
            label=target.term.label,
            polarity=polarity,
            confidence=confidence,
            model=_model(encoder).version,
            sentence=_quoted(sentence, *target.words),
            room_type=target.room_type.id if target.room_type else None,
        )
        yield target, opinion


def key(term: Term) -> str:
    """As in `kind:sofa` and `aspect:light`. Every room, whatever its type, is `aspect:room`."""
    return f"aspect:{aspects.ROOM}" if aspects.is_room(term) else f"{type(term).__name__.lower()}:{term.id}"


def _name(sentence: str, target: Target) -> str:
    if not target.implied:
        return sentence[slice(*target.words)]
    room = sentence[slice(*target.room)] if target.room else aspects.ROOM
    return f"{room}'{'' if wording.is_plural(room) else 's'} {target.term.label}"


def _pair(sentence: str, target: Target) -> Pair:
    """The model knows aspects as nouns, so a sign is read as what its own clause says of the room."""
    if not target.implied:
        return sentence, *target.words
    start, end = target.clause
    if target.room and not target.shared:
        return sentence[start:end], target.room[0] - start, target.room[1] - start
    first, last = target.words  # one of a list, as in "clean, quiet and tiny", is read without the others
    start = first - len(_LISTED.split(sentence[start:first])[-1])
    end = last + len(_LISTED.split(sentence[last:end])[0])
    if target.room and start <= target.room[0] and target.room[1] <= end:
        return sentence[start:end], target.room[0] - start, target.room[1] - start
    piece = re.sub(r"(?<=[tT])['’]s\b", " is", sentence[start:end].strip())
    subject = _IT.match(piece)
    return "The room" + (piece[subject.end() :] if subject else f" is {piece}"), 4, 8


def _named(said: Sequence[str], aspect: str) -> list[Pair]:
    wanted = [stem(word) for word in re.findall(r"\w+", aspect)]
    if not wanted or len(aspect) > limits.LABEL_CHARS:
        raise BadInput("Name the aspect in a few words of the text, or leave it out.")
    found = []
    for sentence in said:
        words = list(re.finditer(r"\w+", sentence))
        stems = [stem(word[0]) for word in words]
        if (at := next((n for n in range(len(words)) if stems[n : n + len(wanted)] == wanted), None)) is not None:
            found.append((sentence, words[at].start(), words[at + len(wanted) - 1].end()))
    if not found:
        raise BadInput(f"The aspect {aspect[:60]!r} isn't in the text. Use the text's own words, or leave it out.")
    return found


def _quoted(sentence: str, start: int, end: int) -> str:
    if len(sentence) <= 2 * _REACH:
        return sentence
    before, after = sentence[:start], sentence[end:]
    before = before if len(before) <= _REACH else "…" + before[-_REACH:].partition(" ")[2]
    after = after if len(after) <= _REACH else after[:_REACH].rpartition(" ")[0] + "…"
    return before + sentence[start:end] + after
