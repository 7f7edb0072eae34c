"""Reads one clause, such as "move the bed 30 cm towards the window", as edits.

The verb only hints. What follows the thing settles the change: a place moves it, a colour repaints it.
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from roomwise import wording
from roomwise.agents.planner.parse import Parse, Phrase
from roomwise.agents.planner.slots.looks import looks
from roomwise.ontology.lexicon import Mention
from roomwise.ontology.terms import Colour, Cue, Kind, Material
from roomwise.quantities import Quantity
from roomwise.tools.editing import Edit
from roomwise.tools.scene.which import SURFACES, Which

_DEFINITE = {"the", "my", "our", "that", "this", "these", "those", "both", "all"}
_INDEFINITE = {"a", "an", "another", "some", "more", "extra"}
_PRONOUN = re.compile(r"\s*(it|them)\b", re.I)
_AND = re.compile(r"\s*(,\s*(and)?|and|&|plus)\s", re.I)
_TO = re.compile(r"\b(to|into|in|for|with)\s(?!.*\b(to|into|for|with)\s)", re.I | re.S)
_WERE_A = re.compile(
    r"\s*(?:was|were)\s(?=an? (?!bit|little|lot|tad|touch|foot|met|\w+er\b|.*\b(?:colou?r|shade)))", re.I
)
_INSTEAD = re.compile(r"\b(instead of|in place of|rather than)\b", re.I)
_AWAY = re.compile(r"\b(away|further|farther|off|clear of|out of the way)\b|\b(out|back|forwards?)\b.* from\b", re.I)
_OTHER_SIDE = re.compile(r"\b(other|opposite|far) (side|wall|end)\b|\bacross the room\b(?! from)", re.I)
_OUT = re.compile(r"\b(out|away|down|off)\b", re.I)
_ORIGIN = re.compile(r"\s*(from|out of)\b.*?(?=\b(to|into|towards?)\b)", re.I)  # "[from the corner] to the door"
_DEGREES = re.compile(r"\s*(°|deg)", re.I)
_WAYS = {"left": "left", "right": "right", "back": "back", "front": "forward"}


@dataclass(frozen=True)
class Link:
    """A place: "[next to] [the sofa]". With no relation, it is a bare "to" or "from"."""

    words: str
    relation: str | None
    to: Which | None


@dataclass(frozen=True)
class Clause:
    """The stretch of a parse that follows a verb, or that states how things would be."""

    parse: Parse
    start: int
    end: int
    verb: str = ""
    it: Which | None = None  # what the clause before was about

    @property
    def text(self) -> str:
        return self.parse.text[self.start : self.end]

    @cached_property
    def numbers(self) -> list[Quantity]:
        return [q for q in self.parse.numbers if self.start <= q.start < self.end]

    @cached_property
    def phrases(self) -> list[Phrase]:
        inside = (p for p in self.parse.phrases if self.start <= p.head.start < self.end)
        return [replace(p, start=max(p.start, self.start)) for p in inside]

    def cues(self, slot: str, *meanings: str) -> list[tuple[Mention, Cue]]:
        found = (pair for pair in self.parse.cues(slot, *meanings) if self.start <= pair[0].start < self.end)
        return sorted(found, key=lambda pair: pair[0].start)

    def means(self, slot: str) -> str | None:
        return next((cue.means for _, cue in self.cues(slot)), None)

    def part(self, start: int, end: int | None = None) -> "Clause":
        return replace(self, start=start, end=self.end if end is None else end)

    def edits(self) -> list[Edit]:
        if pronoun := _PRONOUN.match(self.text):
            return self._about([self.it or Which()], self.part(self.start + pronoun.end()))
        subjects = self._subjects()
        if not subjects:
            return self._about([Which(name="wall")], self) if self.verb == "paint" else []
        rest = self.part(subjects[-1].end)
        leads = [self.part(start, p.end) for start, p in zip([self.start, *(s.end for s in subjects)], subjects)]  # noqa: B905
        if self._is_new(leads[0], subjects[0]):
            if self.verb == "swap" and subjects[0].which.name in SURFACES:
                return []
            return [edit for lead, p in zip(leads, subjects, strict=True) for edit in self._added(lead, p, rest)]
        edits = self._about([phrase.which for phrase in subjects], rest)
        count = leads[0]._count()
        return [e.model_copy(update={"count": count}) for e in edits] if count else edits

    def _subjects(self) -> list[Phrase]:
        """The first thing named, and those that "and" joins to it."""
        phrases = [p for p in self.phrases if p.which.name or len(self.phrases) == 1]
        if self.verb == "paint":
            phrases = [p for p in phrases if not p.head.get(Colour)]
        subjects = phrases[:1]
        for phrase in phrases[1:]:
            between = self.part(subjects[-1].end, phrase.start)
            if not _AND.match(between.text) or between.cues("relation"):
                break
            subjects.append(phrase)
        return subjects

    def _count(self) -> int | None:
        count = next((q.values[0] for q in self.numbers if q.kind == "number" and len(q.values) == 1), None)
        return int(count) if count else 1 if re.search(r"\bone\b", self.text, re.I) else None

    def _is_new(self, lead: "Clause", phrase: Phrase) -> bool:
        words = set(lead.text.lower().split())
        if phrase.which.name in SURFACES or self.verb not in ("", "add", "put"):
            return False
        if words & _DEFINITE:
            return self.verb == "add" and not self.cues("heading") and not self.cues("relation")
        return self.verb == "add" or bool(words & _INDEFINITE or lead.numbers) or phrase.which.many

    def _added(self, lead: "Clause", phrase: Phrase, rest: "Clause") -> list[Edit]:
        if not phrase.which.name:
            return []
        own = rest.part(rest.start, rest.phrases[0].start if rest.phrases else None)
        fields = looks(own.parse, own.start, own.end) | looks(self.parse, lead.start, lead.end, phrase)
        if (_INSTEAD.search(rest.text) or self.verb == "swap") and rest.phrases:
            return [Edit(op="replace", thing=rest.phrases[0].which, new=phrase.which.name, **fields)]
        kind = phrase.head.get(Kind)
        pair = phrase.which.many and not (kind and wording.is_plural(kind.label))  # "cushions", but not "curtains"
        count = lead._count() or (2 if pair else None)
        thing = Which(name=phrase.which.name if phrase.which.many or not phrase.known else phrase.head.text.lower())
        links = rest._links()
        if links and not links[0].relation and kind and kind.mount == "surface":  # "add cushions to the sofa"
            links[0] = replace(links[0], relation="on")
        return [Edit(op="add", thing=thing, count=count, **fields, **_place(links))]

    def _links(self) -> list[Link]:
        links, done = [], self.start
        for phrase in self.phrases:
            before = self.part(done, phrase.start)
            if origin := _ORIGIN.match(before.text):
                before = before.part(before.start + origin.end())
            if phrase.which.name in ("room", "") or (phrase.head.get(Colour) and not before.text.strip()):
                continue
            relations = [cue.means for _, cue in before.cues("relation")]
            if relations or re.search(r"\b(to|from|off|of|into|in|where|closer|nearer)\b", before.text, re.I):
                spot = next((r for r in relations if r in ("in_corner", "in_middle")), None)
                links.append(Link(before.text.lower(), spot or next(reversed(relations), None), phrase.which))
                done = phrase.end
        spots = self.part(done).cues("relation", "in_corner", "in_middle")
        return links + [Link("to", cue.means, None) for _, cue in spots[:1]]

    def _about(self, things: list[Which], rest: "Clause") -> list[Edit]:
        """Changes to things that the room already has."""
        if self.verb == "swap":
            if len(things) == 2:
                return [Edit(op="swap", thing=things[0], to=things[1])]
            if edits := rest._exchanged(things[0]):
                return edits
        links = rest._links()
        if not (self.verb or links) and _WERE_A.match(rest.text) and (edits := rest._exchanged(things[0], _WERE_A)):
            return edits
        if links and links[0].to and re.search(r"\b(where|in place of)\b", links[0].words):
            return [Edit(op="swap", thing=things[0], to=links[0].to)]
        gone = self.verb == "remove" or (not self.verb and not links and bool(rest.cues("gone")))
        gone = gone or (self.verb == "take" and bool(_OUT.search(self.text)))
        moves = self.verb in ("", "centre", "move", "put", "add", "raise", "lower")
        if links and (gone or _says_which(links, rest, moves)):
            first, *links = links
            things[-1] = things[-1].model_copy(update={"relation": first.relation, "to": first.to})
            rest = rest.part(next((p.end for p in rest.phrases if p.which is first.to), rest.start))
        if gone:
            return [Edit(op="remove", thing=thing) for thing in things]
        return [edit for thing in things if (edit := rest._changed(thing, links))]

    def _exchanged(self, thing: Which, joiner: re.Pattern[str] = _TO) -> list[Edit]:
        """What follows "swap the bed": another thing in the room, a new one, or only a new look."""
        to = joiner.search(self.text)
        if not to or thing.name in SURFACES:
            twins = [thing.model_copy(update={"pick": pick, "many": False}) for pick in (1, 2)]
            return [Edit(op="swap", thing=twins[0], to=twins[1])] if thing.many and not self.text.strip(" .?") else []
        if links := self.part(self.start, self.start + to.start())._links():
            thing = thing.model_copy(update={"relation": links[0].relation, "to": links[0].to})
        new = self.part(self.start + to.end())
        words = re.findall(r"[^\W\d_]+", new.text.lower())
        phrase = next((p for p in new.phrases if p.is_object and not p.head.get(Material)), None)
        if phrase and _DEFINITE.intersection(words[:1]):
            return [Edit(op="swap", thing=thing, to=phrase.which)]
        fields = looks(self.parse, new.start, new.end, phrase, thing)
        if not phrase and fields and words[:1] not in (["a"], ["an"]):
            return [Edit(op="set", thing=thing, **fields)]
        name = phrase.which.name if phrase else None if fields else " ".join(w for w in words if w not in _INDEFINITE)
        return [Edit(op="replace", thing=thing, new=name or None, count=new._count() if phrase else None, **fields)]

    def _changed(self, thing: Which, links: list[Link]) -> Edit | None:
        place = _place(links)
        turning = self.verb in ("turn", "flip")
        if self.verb == "centre":
            return Edit(op="move", thing=thing, direction="centre", to=place.get("to"))
        if thing.name not in SURFACES and not any(q.kind in ("kelvin", "lumens") for q in self.numbers):
            faces = place.get("relation") == "facing" and "toward" not in links[0].words
            degrees = [q.values[0] for q in self.numbers if _DEGREES.match(self.parse.text, q.end)]
            if degrees or (turning and not looks(self.parse, self.start, self.end)) or (faces and self.verb == ""):
                return self._turned(thing, links, degrees)
            if self.verb not in ("paint", "set", "swap") and (move := self._moved(thing, links)):
                return move
            if faces:
                return self._turned(thing, links, [])
        fields = looks(self.parse, self.start, self.end, None, thing)
        if fields or self.verb == "paint":
            return Edit(op="set", thing=thing, **fields)
        return Edit(op="move", thing=thing) if self.verb == "move" and thing.name not in SURFACES else None

    def _turned(self, thing: Which, links: list[Link], degrees: list[float]) -> Edit:
        if links and not degrees:
            away = "away" if _AWAY.search(links[0].words) else None
            return Edit.model_validate(
                {"op": "turn", "thing": thing, "relation": "facing", "to": links[0].to, "direction": away}
            )
        named = self.means("angle") or (180 if self.verb == "flip" or re.search(r"\ba?round\b", self.text) else None)
        bare = [q.values[0] for q in self.numbers if q.kind == "number"]
        sign = self.means("spin") or {"left": 1, "right": -1}.get(self.means("way") or "")
        angle = next(iter(degrees or bare), named or (sign and 90))
        return Edit(op="turn", thing=thing, angle=float(angle) * float(sign or 1) if angle else None)

    def _moved(self, thing: Which, links: list[Link]) -> Edit | None:
        lengths = [q for q in self.numbers if q.kind == "length" and len(q.values) == 1 and not q.axes[0]]
        bare = [q.values[0] / (100 if q.values[0] >= 5 else 1) for q in self.numbers if q.kind == "number"]
        little = self.means("step") or (0.15 if re.search(r"\ba (little|touch)\b", self.text, re.I) else None)
        distance = next(iter([q.values[0] for q in lengths] or bare), little and float(little))
        fields: dict[str, Any] = _place(links)
        words = links[0].words if links else ""
        wall = bool(links and links[0].to and links[0].to.name == "wall")
        if _OTHER_SIDE.search(self.text):
            fields = {"direction": "across", "to": fields.get("to")}
        elif wall and not distance and (side := re.search(r"\b(left|right)(.hand)?\s*$", words)):
            fields = {"direction": side[1], "relation": "against"}
        elif _AWAY.search(words) or (distance and re.search(r"\bfrom\b", words)):
            fields = {"direction": "away", "to": fields["to"]}
        elif re.search(r"\b(towards?|closer|nearer)\b", words) or (lengths and links and not links[0].relation):
            fields = {"direction": "towards", "to": fields["to"]}
        elif not links:
            way = {"raise": "up", "lower": "down"}.get(self.verb) or _WAYS.get(self.means("way") or "")
            words = self.text.lower()
            way = "up" if "higher" in words else "down" if "lower" in words else way
            if not (way := way or self.means("heading")):
                return None
            fields = {"direction": way}
        return Edit(op="move", thing=thing, distance=distance, **fields)


def _says_which(links: list[Link], rest: Clause, moves: bool) -> bool:
    """Whether the first place picks the thing out, as in "move the lamp [on the desk] to the shelf"."""
    first = links[0]
    if not first.to or first.relation in (None, "facing") or re.search(r"\b(was|were|is|are)\b", first.words):
        return len(links) > 1 and first.words.split()[:1] == ["from"]
    after = rest.part(next(p.end for p in rest.phrases if p.which is first.to))
    onward = len(links) > 1 and bool(re.search(r"\b(to|into|onto|towards?|away)\b", links[1].words))
    return not moves or onward or (len(links) == 1 and bool(after.cues("way") or after.cues("heading")))


def _place(links: list[Link]) -> dict[str, Any]:
    """The first place, with the second to say which is meant: "on the table by the window"."""
    if not links:
        return {}
    first, to = links[0], links[0].to
    if to and len(links) > 1 and links[1].relation:
        to = to.model_copy(update={"relation": links[1].relation, "to": links[1].to})
    return {"relation": first.relation or "beside", "to": to}
