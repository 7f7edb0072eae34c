"""Reads where someone wants things to stand: "the bed opposite the window, and the desk away from the door"."""

import re
from collections.abc import Iterator

from roomwise.agents.planner.parse import Parse, Phrase
from roomwise.agents.planner.parser import Parser
from roomwise.errors import BadInput
from roomwise.rooms.scene import Scene
from roomwise.tools.layout.brief import Wish, WishRelation
from roomwise.tools.layout.briefing import movable
from roomwise.tools.registry import Unanswerable
from roomwise.tools.scene.which import meant, named

_RELATIONS: dict[str, WishRelation] = {
    "opposite": "opposite",
    "facing": "facing",
    "beside": "beside",
    "near": "near",
    "under": "under",
    "against": "against",
    "in_front_of": "in_front_of",
    "in_corner": "in_corner",
    "in_middle": "in_middle",
}
_ALONE = ("in_corner", "in_middle")
_AWAY = re.compile(r"\b(?:(?:away|far|farther|further) from|clear of|nowhere near|(?:not )?block(?:s|ing)?)\b", re.I)
_DENIES = re.compile(r"\b(not|never|avoid\w*|without|anywhere but|hate|dislike|dont|cant)\b|n['’]t\b", re.I)
_BREAK = re.compile(r"[.;?!]|,|\b(?:and|but)\b(?<!anywhere but)", re.I)
_DETERMINER = re.compile(r"\s*(?:to |of )?(?:the |my |our |an? |that |this )?(?:\w+ )?", re.I)


def read(parse: Parse, scene: Scene, subject: str | None = None) -> list[Wish]:
    """A wish that names no subject has the one before it, else `subject`, else the room's main piece."""
    things = [p for p in parse.phrases if p.known and p.is_object and not _is_opening(p)]
    wishes, done = [], 0
    for start, end, relation in sorted(_marks(parse)):
        if start < done:
            continue
        to = None if relation in _ALONE else parse.after(end, parse.nouns)
        if relation not in _ALONE and not (to and _DETERMINER.fullmatch(parse.text[end : to.start])):
            continue
        if before := [phrase for phrase in things if done <= phrase.start < start]:
            subject = _id(before[-1], scene)
        elif not subject and (main := movable(scene)):
            subject = main[0].id
        clause = _BREAK.split(parse.text[done:start])[-1]
        done = to.end if to else end
        target = _id(to, scene) if to else "wall"
        if subject and target not in ("floor", "ceiling", subject):
            wishes.append(
                Wish(subject, relation, target, negated=bool(_DENIES.search(clause)) and relation != "away_from")
            )
    return list(dict.fromkeys(wishes))


def required(text: str, parser: Parser, scene: Scene) -> list[Wish]:
    """As `read`, for words that are meant as wishes and nothing else."""
    parts = [part for part in re.split(r"[.;](?!\d)|,", text) if part.strip()]
    if unread := [part.strip() for part in parts if not read(parser.parse(part, scene), scene, "thing")]:
        raise BadInput(f"I can't read the wish '{unread[0][:60]}'. Put it like 'bed opposite the window'.")
    return read(parser.parse(text, scene), scene)


def _marks(parse: Parse) -> Iterator[tuple[int, int, WishRelation]]:
    yield from ((match.start(), match.end(), "away_from") for match in _AWAY.finditer(parse.text))
    for mention, cue in parse.cues("relation"):
        if cue.means in _RELATIONS and mention.text.lower() not in ("around", "round"):
            yield mention.start, mention.end, _RELATIONS[cue.means]
        elif cue.means == "on" and re.match(r" (the|an?) (\w+ )?wall", parse.text[mention.end :]):
            yield mention.start, mention.end, "against"


def _is_opening(phrase: Phrase) -> bool:
    return phrase.which.name in ("door", "window", "opening")


def _id(phrase: Phrase, scene: Scene) -> str:
    """The thing that it means, or the biggest of several; for a plural, or what is yet to be added, the kind."""
    if not phrase.is_object or _is_opening(phrase) or (phrase.which.many and named(scene, phrase.which.name)):
        return phrase.which.name
    try:
        things = meant(scene, phrase.which)
    except Unanswerable:
        return phrase.which.name
    return max(things, key=lambda thing: thing.volume).id
