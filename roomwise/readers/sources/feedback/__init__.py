"""Reviews and clients' feedback, as a table or a text: each like and dislike, with its sentence and its room."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from roomwise import limits, progress, wording
from roomwise.errors import BadInput, TooLarge
from roomwise.kg.opinions import FEEDBACK, Opinion, to_file
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import Lexicon, key
from roomwise.ontology.terms import Kind, RoomType, Term
from roomwise.readers import opinions, tables
from roomwise.readers.file import File
from roomwise.readers.opinions import aspects, stance
from roomwise.readers.opinions.aspects import Target
from roomwise.readers.sources.base import Destination, Imported, first_of
from roomwise.readers.sources.catalogue.columns import sort_out
from roomwise.readers.sources.document import passages, sorting
from roomwise.readers.sources.feedback import comments
from roomwise.readers.sources.feedback.comments import Comment
from roomwise.rooms.scene import Scene

_SAMPLE = 200  # sentences that a file is told by
_SAMPLE_CHARS = 200 * _SAMPLE
_PERSONAL = re.compile(r"\b(?:i|we|my|our|us|me|was|were|felt|loved|liked|hated|stayed|too)\b", re.I)
_NAMED_SO = re.compile(r"feedback|review|comment|survey|testimonial", re.I)
_STAY = re.compile(r"\b(?:hotel|hostel|motel|b&b|stayed|(?:our|my|the) stay|check-?in|housekeeping)\b", re.I)
_FOR_SALE = {"price", "width", "depth", "height", "size", "length", "material"}
_PLACES = {"bed": "bedroom", "mattress": "bedroom", "shower": "bathroom", "bath": "bathroom", "toilet": "bathroom"}


def matches(file: File, ontology: Ontology) -> bool:
    if tables.matches(file):
        return any(_holds_feedback(table, file, ontology) for table in tables.read(file))
    if file.suffix not in (".txt", *passages.MARKDOWN) or file.begins(r"[{\[<]|%PDF|[^\0]*\0"):
        return False
    start = comments.in_text(file.text[:_SAMPLE_CHARS])
    return _are_opinions(_sample(comment.text for comment in start), file, ontology)


def _sample(texts: Iterable[str]) -> list[str]:
    return [*islice((one for text in texts for one in opinions.split(text)), _SAMPLE)]


def _holds_feedback(table: tables.Table, file: File, ontology: Ontology) -> bool:
    found = comments.columns(table)
    said = _sample(row.cells[at] for row in table.rows[:_SAMPLE] for at in found.texts)
    try:
        facts = _FOR_SALE.intersection(sort_out(table)[0])
    except BadInput:
        facts = set()
    if not said or len(facts) > (found.headed and bool({"room", "date"} & found.others.keys())):
        return False
    return (found.headed and len(found.others) > 1) or _are_opinions(said, file, ontology, found.headed)


def _are_opinions(said: Sequence[str], file: File, ontology: Ontology, headed: bool = False) -> bool:
    """Feedback judges, from experience. A description gives sizes and places, and an article speaks in general."""
    judging = [one for one in said if stance.judges(one, ontology) and not sorting.is_general(one)]
    personal = sum(bool(_PERSONAL.search(one)) for one in judging)
    if sum(map(sorting.is_particular, said)) >= max(len(judging) / 2, 1):
        return False
    if headed or _NAMED_SO.search(file.stem) or _NAMED_SO.search(file.head.partition("\n")[0][:60]):
        return len(judging) > 0.1 * len(said)
    return len(judging) > max(0.3 * len(said), 1) and personal > 0.25 * len(judging)


def read(file: File, destination: Destination) -> Imported:
    notes: list[str] = []
    faults: list[str] = []
    found = list(_in_tables(file, notes, faults) if tables.matches(file) else comments.in_text(file.text))
    if not found:
        raise BadInput(f"none of its rows can be read ({faults[0]})" if faults else "it has no comments")
    if sum(len(comment.text) for comment in found) > limits.FEEDBACK_CHARS:
        raise TooLarge(f"its comments run to more than {limits.FEEDBACK_CHARS:,} characters; split it into several")
    rooms = _Rooms(destination, of_stays=sum(bool(_STAY.search(c.text)) for c in found) > max(0.05 * len(found), 1))
    said, silent = [], 0
    readings = progress.in_parallel(
        lambda one: list(opinions.in_review(one.text, destination.ontology, destination.encoder, one.prompt)),
        found,
        "Reading opinions",
    )
    for comment, read in zip(found, readings, strict=True):
        said += [rooms.placed(opinion, target, comment) for target, opinion in read]
        silent += not read
    if silent:
        notes.append(f"In {silent:,} of the comments I found no like or dislike of anything in a room.")
    summary = f"{wording.tally(len(found), 'comment')}, {wording.tally(len(said), 'opinion')}"
    notes += rooms.notes(said) + first_of(faults)
    return Imported(FEEDBACK, list(to_file(destination.iri, said)), summary, notes)


def _in_tables(file: File, notes: list[str], faults: list[str]) -> Iterator[Comment]:
    for table in tables.read(file):
        found, failed = comments.columns(table), list(table.failed)
        prefix = f"Sheet '{table.sheet}': " if table.sheet else ""
        if len(table.header) == 1 and failed and not file.entries:  # its commas are the sentences' own
            yield from islice(comments.in_text(file.text), len(table.header[0].split()) <= 3, None)
        elif found.texts:
            used = [("comments", at) for at in found.texts] + list(found.others.items())
            notes.append(f"{prefix}Read {wording.listing(f'{table.header[at][:40]!r} as the {f}' for f, at in used)}.")
            yield from comments.in_table(table, found, failed)
            faults += [f"{table.place(line)}: {fault}" for line, fault in sorted(failed)]
        elif table.sheet:
            notes.append(f"{prefix}left out, as no column holds comments.")
        else:
            raise BadInput("no column holds comments; give one the heading 'comment'")


class _Rooms:
    """Works out which room an opinion is on: by its row's cells, and by its sentence's own words."""

    def __init__(self, destination: Destination, of_stays: bool) -> None:
        self._ontology, self._name, self._of_stays = destination.ontology, destination.name, of_stays
        self._scenes = {key(room.name): Scene(room, self._ontology) for room in destination.rooms()}
        names = [scene.room.name for scene in self._scenes.values()]
        names = [name for name in names if " " in name or not aspects.find(name, self._ontology)]  # not just "room"
        self._names = Lexicon((name, Term(id=name, label=name)) for name in names)
        self._guessed = 0

    def placed(self, opinion: Opinion, target: Target, comment: Comment) -> Opinion:
        if comment.label and not comment.room and self._is_room(comment.label):
            comment = replace(comment, room=comment.label)
        spoken = next((m.terms[0].label for m in self._names.link(opinion.sentence, typos=False)), None)
        name = comment.room if comment.room and (self._is_room(comment.room) or not spoken) else spoken
        type = target.room_type or self._type(name) or self._type(comment.label) or self._guess(target)
        if target.room_type and not (name and self._is_room(name)) and not comment.room:
            name = target.room_type.label
        speaker = comment.label if comment.label and not self._is_room(comment.label) else None
        facts = {"room_name": name, "room_type": type and type.id, "project": comment.project, "date": comment.date}
        facts |= {"author": comment.author or speaker, "place": comment.place, "source": self._name}
        return opinion.model_copy(update=facts)

    def notes(self, said: Sequence[Opinion]) -> list[str]:
        places = {(one.room_name, one.room_type, one.project): one for one in said}.values()
        tied = [scene.room.name for scene in self._scenes.values() if any(one.is_on(scene) for one in places)]
        more = [f"{len(tied) - 8:,} more"] * (len(tied) > 8)
        notes = [f"It counts in verdicts on {wording.listing([*map(repr, tied[:8]), *more])}."] * bool(tied)
        return notes + ["It reads like guests' reviews, so I took “the room” to be a bedroom."] * bool(self._guessed)

    def _is_room(self, words: str) -> bool:
        return key(words) in self._scenes or any(aspects.is_room(t.term) for t in aspects.find(words, self._ontology))

    def _type(self, name: str | None) -> RoomType | None:
        scene = self._scenes.get(key(name or ""))
        return (scene and scene.type) or self._ontology.room_type_of(name)

    def _guess(self, target: Target) -> RoomType | None:
        if isinstance(target.term, Kind) and (found := [t for kind, t in _PLACES.items() if target.term.is_a(kind)]):
            return self._ontology.room_types[found[0]]
        if self._of_stays and (target.room or aspects.is_room(target.term)):
            self._guessed += 1
            return self._ontology.room_types["bedroom"]
        return None
