"""Merges parsed phrases into a room."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from roomwise.errors import BadInput
from roomwise.ontology.terms import Kind
from roomwise.readers.description import sizes
from roomwise.readers.description.draft import OPENINGS, Draft, Record
from roomwise.readers.description.phrases import Phrase, Traits
from roomwise.readers.description.reference import Ambiguous, matches, namesakes
from roomwise.readers.description.shell import Shell
from roomwise.readers.description.things import MOST_LISTED, describe_bulb, describe_thing, rename
from roomwise.readers.description.words import Tag
from roomwise.rooms.model import Relation

_SOME = 2  # the fewest that a plural can mean


class Merge:
    def __init__(self, draft: Draft, phrases: Sequence[Phrase]) -> None:
        self.draft = draft
        self.phrases = phrases
        self.shell = Shell(draft, phrases)
        self.records: dict[Phrase, list[Record]] = {}
        self.listed: dict[int, set[Record]] = defaultdict(set)  # by sentence
        self.singled_out: list[Record] = []  # by "one … the other"

    def run(self) -> None:
        measures = [q for phrase in self.phrases for q in (*phrase.known.measures, *phrase.said.measures)]
        self.draft.system = self.draft.system or next((q.system for q in measures if q.system), None)
        # "Warm bulbs" and "the furniture is oak" go last, to reach the things that are named after them.
        for phrase in sorted(self.phrases, key=lambda p: p.mood == "fact" and (p.head.tag is Tag.BULB or p.is_class)):
            self.resolve(phrase)

    def resolve(self, phrase: Phrase) -> list[Record]:
        """Merges the phrase, once, and gives the records that it stands for."""
        if phrase not in self.records:
            self.records[phrase] = []
            if phrase.mood != "ignored" and not (phrase.within and not self.shell.is_this(phrase.within)):
                self.records[phrase] = self.merge(phrase)
                self.listed[phrase.sentence].update(self.records[phrase])
        return self.records[phrase]

    def merge(self, phrase: Phrase) -> list[Record]:
        named = phrase.same_as or phrase
        if not phrase.head.text and phrase.mood == "fact":  # a fragment such as "Style: scandi"
            self.draft.room.set("style", phrase.said.style)
        if named.kind:
            return self.thing(phrase, named.kind) if not _is_a_part(phrase) else []
        if phrase.mood != "fact" and not (phrase.mood == "supposed" and phrase.determiner == "my"):
            return []
        for traits in (phrase.known, phrase.said):
            if named.head.tag is Tag.BULB:
                for record in self.lamps(named):
                    describe_bulb(record, traits)
            elif named.head.tag is Tag.SURFACE and not _is_one_wall(named):
                self.shell.describe_surface(named.head.meaning, traits)
            elif named.head.tag is Tag.PRONOUN:  # with nothing before it, "it" may be the room, but "it's grey" isn't
                self.room(phrase, replace(traits, colour=None))
            elif named.head.tag is Tag.ROOM and self.shell.is_this(named):
                self.room(phrase, traits)
        return []

    def room(self, phrase: Phrase, traits: Traits) -> None:
        self.shell.describe_room(traits)
        if phrase.complete:
            self.draft.room.fields["surveyed"] = None
        if traits.faces:  # a room faces the way that its window does
            windows = self.of("window") or self.draft.add(
                self.draft.ontology.kinds["window"], "window", 1, phrase.head.start
            )
            for window in windows:
                window.set("faces", window["faces"] or traits.faces)

    def of(self, kind: str) -> list[Record]:
        return [record for record in self.draft.parts if record.kind and record.kind.is_a(kind)]

    def lamps(self, bulb: Phrase) -> list[Record]:
        named = [other for other in (bulb.owner, *(ground for _, ground in bulb.places)) if other]
        lamps = [record for other in named for record in self.resolve(other) if record in self.of("lighting")]
        return lamps or self.of("lighting")

    def thing(self, phrase: Phrase, kind: Kind) -> list[Record]:
        if phrase.count is not None and phrase.count < 0:
            raise BadInput(f"The number of {phrase.head.text} can't be negative.")
        if phrase.mood == "removed" or phrase.count == 0 or (phrase.mood == "denied" and not phrase.definite):
            self.remove(phrase, kind)
            return []
        if phrase.mood == "wanted" and not phrase.definite:
            self.draft.note("wanted", kind)
            return []
        if (phrase.mood == "mooted" and not phrase.definite) or (
            phrase.mood == "supposed" and not self.is_presupposed(phrase)
        ):
            return []
        self.give_room_its_due(phrase, kind)
        records = self.antecedents(phrase) if phrase.same_as else self.identify(phrase, kind)
        for record in records:
            if phrase.becomes:
                rename(record, phrase.becomes)
            for traits in (self.news(phrase, record), phrase.said, phrase.becomes and phrase.becomes.known):
                if traits:
                    describe_thing(record, traits, self.draft)
        self.records[phrase] = records
        if phrase.mood == "fact":
            self.place(records, phrase)
        return records

    def is_presupposed(self, phrase: Phrase) -> bool:
        """Whether a question takes the thing for granted. "Where is my piano?" adds none to a fully known room."""
        return phrase.determiner == "my" and (self.draft.room["surveyed"] is not None or phrase.known != Traits())

    def news(self, phrase: Phrase, record: Record) -> Traits:
        """Adjectives that only picked the thing out replace nothing: a navy chair stays navy when called blue."""
        known = phrase.known
        return replace(
            known,
            colour=None if record["color"] and record.basis_of("color") != "predicted" else known.colour,
            material=None if record["material"] else known.material,
        )

    def give_room_its_due(self, phrase: Phrase, kind: Kind) -> None:
        """In "A bedroom with a bed. It's 4 x 3 m", the size is too large for the bed, so it is the room's."""
        for quantity in [*phrase.said.measures]:
            loose = phrase.same_as is not None or (not phrase.definite and phrase.owner and not phrase.owner.kind)
            unclaimed = not self.draft.room["height" if quantity.axes == ("height",) else "outline"]
            fits_room = len(quantity.values) > 1 or (any(quantity.axes) and not phrase.head.text)
            if quantity.kind == "area" or (
                loose and unclaimed and fits_room and not sizes.suits(quantity, kind) and sizes.is_roomy(quantity)
            ):
                phrase.said.measures.remove(quantity)
                self.shell.measure(quantity)

    def antecedents(self, pronoun: Phrase) -> list[Record]:
        records = self.resolve(pronoun.same_as) if pronoun.same_as else []
        return self.next_of(records) if pronoun.head.meaning == "other" else records

    def next_of(self, records: list[Record]) -> list[Record]:
        chosen = [record for record in records if record not in self.singled_out][:1]
        self.singled_out += chosen
        return chosen

    def identify(self, phrase: Phrase, kind: Kind) -> list[Record]:
        """The records that the phrase names, adding those that the room lacks."""
        # "A chair and a chair" are two: a new thing is never one that its own sentence has named.
        listed = set() if phrase.definite or phrase.is_class else self.listed[phrase.sentence]
        candidates = namesakes(phrase, kind, [record for record in self.draft.parts if record not in listed])
        places = self.grounds(phrase.found_at if phrase.definite else phrase.places)
        found = matches(phrase, places, candidates, self.draft)
        if phrase.is_class:
            return found if phrase.definite or kind.is_a("lighting") else []
        count = phrase.count or _count_said(phrase)
        for _, ground in phrase.places:
            if ground and not phrase.definite and ground.distributes:  # "a lamp on each"
                count = (count or 1) * len(self.resolve(ground)) or None
        if phrase.definite and len(candidates) == 1 and not phrase.plural and places and not phrase.known.colour:
            found = candidates
        if phrase.definite and found and not (phrase.plural and count):
            return self.choose(phrase, found)
        if not found and candidates and phrase.mood == "supposed":
            return []
        singles_out = not phrase.plural and len(found) > 1 and (places or phrase.known != Traits())
        if not phrase.definite and (phrase.determiner == "another" or "new" in phrase.words or singles_out):
            found = self.next_of(found) if singles_out and phrase.count == 1 else []
        if not phrase.definite:  # "a floor lamp, a lamp on the desk" are two
            found = [r for r in found if r.kind == kind or not (places or r.new)]
        return self.make_up(phrase, kind, found, count)

    def choose(self, phrase: Phrase, found: list[Record]) -> list[Record]:
        if phrase.determiner == "one" or phrase.is_other:
            return self.next_of(sorted(found, key=lambda record: bool(record["color"]) + bool(record["material"])))
        if len(found) == 1 or phrase.plural or phrase.determiner == "all":
            return found
        if fresh := [record for record in found if record.new]:  # the text's own are told apart by order alone
            return self.next_of(fresh) if phrase.places and len(fresh) > 1 else fresh[-1:]
        changes = phrase.said != Traits() or self.grounds(phrase.put_at) or phrase.becomes or phrase.mood == "removed"
        if changes or any(other.same_as is phrase and not other.is_ground for other in self.phrases):
            words = (phrase.known.colour, phrase.known.material, phrase.name)
            raise Ambiguous(" ".join(["the", *filter(None, words)]), [record["id"] for record in found])
        return []

    def make_up(self, phrase: Phrase, kind: Kind, found: list[Record], count: int | None) -> list[Record]:
        """Adds records until there are as many as the phrase says."""
        wanted = count or (max(_SOME, len(found)) if phrase.plural else 1)
        if count and (phrase.only or all(record.basis_of("count") == "assumed" for record in found)):
            self.draft.remove(found[count:])
        added = self.draft.add(kind, phrase.name, max(wanted - len(found), 0), phrase.head.start)
        for record in found[:wanted]:
            if record.kind and record.kind != kind and kind.is_a(record.kind.id):
                rename(record, phrase)
        for record in (*found, *added) if count else added:
            if phrase.plural and (not count or record.basis_of("count") == "assumed"):
                record.mark("count", assumed=not count)
        if added:
            self.draft.unnote("absent", kind)
            if not any(other.mood == "wanted" and other.kind == kind for other in self.records):
                self.draft.unnote("wanted", kind)
        return [*found, *added][:wanted]

    def remove(self, phrase: Phrase, kind: Kind) -> None:
        if phrase.determiner == "another":
            return
        family = [record for record in self.draft.parts if record.kind and record.kind.is_a(kind.id)]
        named = namesakes(phrase, kind, family) if not phrase.is_class else family
        places = [(relation, ground) for relation, ground in self.grounds(phrase.places) if ground]
        restricted = phrase.known != Traits() or any(ground.kind and ground.kind.is_a("thing") for _, ground in places)
        if phrase.same_as:
            named = self.antecedents(phrase)
        elif restricted:
            named = matches(phrase, places, named, self.draft, certain=not phrase.definite)
        if phrase.definite and named and not phrase.same_as:
            named = self.choose(phrase, named)
        self.draft.remove(
            named[: phrase.count or (1 if phrase.mood == "removed" and phrase.determiner == "a" else None)]
        )
        if not self.of(kind.id) and (phrase.definite or not restricted):
            self.draft.note("absent", kind)

    def grounds(self, places: Sequence[tuple[str, Phrase | None]]) -> list[tuple[str, Record | None]]:
        """The places that a room file can hold. The wall, and a corner, have no record."""
        found: list[tuple[str, Record | None]] = []
        for relation, ground in places:
            if relation not in get_args(Relation):
                continue
            if not ground or ground.head.meaning == "wall":
                found.append((relation, None))
            elif len(records := self.resolve(ground)) == 1 or (records and relation == "beside"):
                found += [(relation, record) for record in records[:2]]
        return found

    def place(self, records: list[Record], phrase: Phrase) -> None:
        places = self.grounds(phrase.places)
        for index, record in enumerate(records):
            for relation, ground in phrase.places:
                several = self.resolve(ground) if ground else []
                if len(several) > 1 and relation == "on":  # "lamps on the nightstands": one on each
                    record.places.append((relation, several[index % len(several)]))
                if ground and ground.head.meaning == "wall" and "label" not in record.fields:
                    record.set("faces", ground.known.faces)
            record.places += [(relation, ground) for relation, ground in places if ground is not record]


def _count_said(phrase: Phrase) -> int | None:
    """The count in "Windows: 2" or "chairs x4"."""
    for quantity in phrase.said.measures:
        if quantity.kind == "number" and not phrase.definite and quantity.values[0] in range(1, MOST_LISTED + 1):
            phrase.said.measures.remove(quantity)
            return int(quantity.values[0])
    return None


def _is_a_part(phrase: Phrase) -> bool:
    """So for the doors in "a wardrobe with sliding doors", and the drawers of a desk."""
    owner = phrase.owner and (phrase.owner.same_as or phrase.owner).kind
    if not owner or not phrase.kind or phrase.places or not owner.is_a("thing", "door"):
        return False
    return phrase.kind.is_a(*OPENINGS) or (phrase.kind.is_a("storage") and phrase.head.text.endswith("s"))


def _is_one_wall(phrase: Phrase) -> bool:
    """A feature wall's colour is not the walls' colour."""
    counted = any(quantity.kind == "number" for quantity in phrase.known.measures)
    return phrase.head.text == "wall" and bool(
        phrase.words or counted or phrase.determiner in ("a", "one") or phrase.known.faces
    )
