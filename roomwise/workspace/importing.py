"""Sorts the files of one `add`, and makes records of those that aren't rooms."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path

from pyoxigraph import Triple

from roomwise import readers
from roomwise.errors import BadInput
from roomwise.kg import export
from roomwise.kg import sources as stored
from roomwise.kg.library import KNOWLEDGE, Library
from roomwise.kg.store import Entry, Record
from roomwise.models.encoder import Encoder
from roomwise.ontology import Ontology
from roomwise.readers import sources
from roomwise.readers.file import File
from roomwise.readers.sources.rdf import read_export
from roomwise.rooms.model import Room
from roomwise.tools.measures import MEASURES
from roomwise.workspace.added import SourceSummary
from roomwise.workspace.sources import Source, Upload, opened


class Batch:
    """Nothing is written. Each file is read with the knowledge of those before it."""

    def __init__(self, library: Library, encoder: Encoder, stored_rooms: Callable[[], Sequence[Room]]) -> None:
        self.ontology = library.ontology()
        self.rooms: list[Source] = []  # yet to be read
        self.records: list[Record] = []
        self.summaries: list[SourceSummary] = []
        self.exports: dict[str, Sequence[Record]] = {}  # by the file's name
        self._library, self._encoder, self._stored_rooms = library, encoder, stored_rooms
        self._origins: set[str] = set()

    def take(self, one: Source, sort: str | None, name: str | None) -> None:
        if isinstance(one, Room | Mapping):
            self.rooms.append(one)
        elif not isinstance(one, Upload) and sort in (None, "rdf") and (backup := read_export(Path(one))):
            self.exports[Path(one).name] = backup.records
        else:
            upload = opened(one)
            with readers.opening(upload.data, upload.name) as file:
                if (sort := sort or sources.sort_of(file, self.ontology) or "room") == "room":
                    self.rooms.append(upload)
                else:
                    self._import(file, sort, one.name if isinstance(one, Upload) else str(Path(one).resolve()), name)

    def _import(self, file: File, sort: str, path: str, name: str | None) -> None:
        library, origin = self._library, sha256(path.encode(errors="replace")).hexdigest()[:20]
        if origin in self._origins:
            raise BadInput("it is given twice")
        self._origins.add(origin)
        same = (e for e, s in stored.listed(library.store) if s.origin == origin and name in (None, e.name))
        taken = {summary.name.casefold() for summary in self.summaries}
        entry = next(same, None) or Entry(stored.KIND, library.free_name(stored.KIND, name or file.name, taken))
        superseded = [*filter(None, [stored.body_of(library.store, entry)])]
        others = partial(library.knowledge, self.records, superseded)
        destination = sources.Destination(
            stored.iri(entry.id), entry.name, self.ontology, self._encoder, others, self._stored_rooms
        )
        imported = sources.read(file, sort, destination)
        if imported.type == export.TYPE:
            self.exports[file.name] = imported.records
            return
        notes = [*imported.notes]
        if not (name or entry.version) and entry.name != file.name:
            note = f"Another '{file.name}' came from elsewhere, and is kept. If this one replaces it, remove it."
            notes.insert(0, note)
        source = stored.Source(type=imported.type, summary=imported.summary, origin=origin)
        self.records += stored.to_records(library.store, entry, source, imported.triples)
        self.summaries.append(SourceSummary.of(entry, source, replaced=bool(entry.version), notes=notes))
        if KNOWLEDGE in (imported.type, *(old.kind for old in superseded)):
            self.ontology = measurable(library.knowledge(self.records))


def measurable(overlay: Sequence[Triple]) -> Ontology:
    """The ontology with this overlay, if each of its rules names a measure that there is."""
    ontology = Ontology(overlay)
    for criterion in ontology.criteria.values():
        if criterion.measure not in MEASURES:
            raise BadInput(f"'{criterion.id}': no measure is called '{criterion.measure}'")
    return ontology
