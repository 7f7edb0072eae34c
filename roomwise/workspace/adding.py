"""Adding files to the graph, and taking them out."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field
from pyoxigraph import Triple

from roomwise import progress, readers
from roomwise.errors import BadInput, NotFound
from roomwise.kg import chats, export, restoring, rooms
from roomwise.kg import sources as stored
from roomwise.kg.library import KNOWLEDGE
from roomwise.kg.rooms import rederived
from roomwise.kg.store import Entry, Record
from roomwise.ontology import Ontology
from roomwise.ontology.validation import validate
from roomwise.readers import sources
from roomwise.readers.file import File
from roomwise.readers.photos.gathering import gathered
from roomwise.rooms.model import Room
from roomwise.tools.measures import MEASURES
from roomwise.workspace.base import afresh, expected
from roomwise.workspace.photos import Photos, readings
from roomwise.workspace.sources import Source, Upload, opened


class SourceSummary(BaseModel):
    """A file that was added and isn't a room."""

    id: str
    name: str
    type: str
    summary: str
    replaced: bool = Field(False, description="On adding: it took the place of an earlier version of the file.")
    notes: list[str] = Field([], description="On adding: each row that failed, by line, and each guess.")


class Added(list[Room]):
    """The rooms that were stored, with the other files in `sources`."""

    def __init__(self, new: Iterable[Room], sources: Sequence[SourceSummary]) -> None:
        super().__init__(new)
        self.sources = sources


@dataclass
class _Import:
    entry: Entry
    source: stored.Source
    imported: sources.Imported


class Adding(Photos):
    def add(self, *given: Source, name: str | None = None, sort: str | None = None, to: str | None = None) -> Added:
        """Stores all of them or none. `sort` says what the files are, in place of what they look like.

        `name` names a single room or source, or the project of several rooms. A room's name that is taken gets a
        number. Any other file that was added before, from the same path, replaces what came from it. An export
        restores whatever the store lacks.

        Photos that are given together are one room, and join a plan that is given with them. With `to`, everything
        is merged into that stored room.
        """
        if to is not None:
            if name is not None or sort not in (None, "room"):
                raise BadInput("What is added to a stored room takes no name, and is read as a room.")
            return Added([self._add_to(to, given)], [])
        imports: list[_Import] = []
        others: list[Source] = []
        ontology = self.ontology
        for one in progress.track(given, "Reading files"):
            if isinstance(one, Room | Mapping):
                others.append(one)
                continue
            upload = opened(one)
            with readers.opening(upload.data, upload.name) as file:
                if (its_sort := sort or sources.sort_of(file, ontology)) in (None, "room"):
                    others.append(upload)
                    continue
                origin = one.name if isinstance(one, Upload) else str(Path(one).resolve())
                imports.append(self._import(file, its_sort or "", origin, name if len(given) == 1 else None, imports))
                if imports[-1].imported.type == export.TYPE:
                    if len(given) > 1 or name is not None:
                        raise BadInput("an export is added on its own, and keeps its names")
                    return afresh(partial(self._restore, file.name, imports[-1].imported.records))
                if imports[-1].imported.type == KNOWLEDGE:
                    ontology = _checked(Ontology(self._knowledge(imports)))
        plans, photographed, pixels = readings(others, ontology)
        new = gathered(plans, photographed, ontology)
        if name is not None:
            naming = {"name": name} if len(new) == 1 else {"project": name}
            new = [Room.of(room.model_dump() | naming) for room in new]
        store = self._library.store
        records = [r for i in imports for r in stored.to_records(store, i.entry, i.source, i.imported.triples)]
        if any(one.imported.type == KNOWLEDGE for one in imports):
            records += rederived(store, ontology)
        told = [_summary(i.entry, i.source, replaced=bool(i.entry.version), notes=i.imported.notes) for i in imports]
        return Added(self._library.add(new, records, ontology, pixels), told)

    def sources(self) -> list[SourceSummary]:
        """The files that were added and aren't rooms, by name."""
        return [_summary(entry, source) for entry, source in stored.listed(self._library.store)]

    def remove(self, name: str, *, if_digest: str | None = None) -> list[str]:
        """Removes a room, a project's rooms or a source, and returns their names.

        What was derived from it goes too, as do the turns of chats that cite it.
        """
        store = self._library.store

        def remove() -> list[str]:
            entries = self._library.entries(name) or [*filter(None, [store.find(stored.KIND, name)])]
            if not entries:
                raise NotFound(f"Nothing is stored under the name '{name}'.")
            if if_digest is not None:
                expected(self._library.scene(entries[0]).room, if_digest)
            rewritten, gone = stored.removal(store, entries)
            if any(entry.kind == KNOWLEDGE for entry in gone):
                rewritten += rederived(store, Ontology(self._knowledge([], *entries)))
            self._library.write(rewritten, gone, self.ontology)
            return [entry.name for entry in entries]

        return afresh(remove)

    def _import(self, file: File, sort: str, origin: str, name: str | None, earlier: list[_Import]) -> _Import:
        origin = sha256(origin.encode(errors="replace")).hexdigest()[:20]
        if any(one.source.origin == origin for one in earlier):
            raise BadInput("it is given twice")
        same = (e for e, s in stored.listed(self._library.store) if s.origin == origin and name in (None, e.name))
        taken = {one.entry.name.casefold() for one in earlier}
        entry = next(same, None) or Entry(stored.KIND, self._library.free_name(stored.KIND, name or file.name, taken))
        destination = sources.Destination(
            stored.iri(entry.id),
            entry.name,
            self.ontology,
            self._encoder,
            lambda: self._knowledge(earlier, entry),
            self.rooms,
        )
        imported = sources.read(file, sort, destination)
        if not (name or entry.version) and entry.name != file.name and imported.type != export.TYPE:
            note = f"Another '{file.name}' came from elsewhere, and is kept. If this one replaces it, remove it."
            imported = replace(imported, notes=[note, *imported.notes])
        return _Import(entry, stored.Source(type=imported.type, summary=imported.summary, origin=origin), imported)

    def _restore(self, name: str, exported: Sequence[Record]) -> Added:
        records = restoring.lacking(self._library, exported)
        if knowledge := [triple for record in records if record.entry.kind == KNOWLEDGE for triple in record.triples]:
            validate(overlay := self._knowledge([]) + knowledge)
            _checked(Ontology(overlay))
        if records:
            self._library.store.write(records)
        new = [rooms.from_record(record) for record in records if record.entry.kind == rooms.KIND]
        files = [_summary(r.entry, stored.Source.of(r)) for r in records if r.entry.kind == stored.KIND]
        held, restored = (Counter(record.entry.kind for record in some) for some in (exported, records))
        told = ", ".join(
            f"{restored[k]:,} of {held[k]:,} {k}s" for k in (rooms.KIND, chats.CHAT, stored.KIND) if held[k]
        )
        kept = any(restored[kind] < held[kind] for kind in restoring.NAMED)
        notes = ["What was already stored is left as it was."] if kept else []
        whole = SourceSummary(id="", name=name, type=export.TYPE, summary=f"restored {told or 'nothing'}", notes=notes)
        return Added(new, [*files, whole])

    def _knowledge(self, imports: Sequence[_Import], *without: Entry) -> list[Triple]:
        """The overlay on the ontology, once these imports are stored."""
        store = self._library.store
        superseded = {entry.id for entry in (*without, *(one.entry for one in imports))}
        kept = [store.read(KNOWLEDGE, entry.id) for entry in store.entries(KNOWLEDGE) if entry.name not in superseded]
        old = [triple for record in kept if record for triple in record.triples]
        return old + [triple for one in imports if one.imported.type == KNOWLEDGE for triple in one.imported.triples]


def _checked(ontology: Ontology) -> Ontology:
    for criterion in ontology.criteria.values():
        if criterion.measure not in MEASURES:
            raise BadInput(f"'{criterion.id}': no measure is called '{criterion.measure}'")
    return ontology


def _summary(entry: Entry, source: stored.Source, **more: Any) -> SourceSummary:
    return SourceSummary(id=entry.id, name=entry.name, type=source.type, summary=source.summary, **more)
