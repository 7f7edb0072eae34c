"""Records by name: finds them, caches what is built from them, and adds them without overwriting."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import count

from pyoxigraph import Triple

from roomwise import limits
from roomwise.errors import NotFound
from roomwise.kg import pictures, rooms, sources
from roomwise.kg.labels.ledger import Ledger
from roomwise.kg.nodes import Stored
from roomwise.kg.store import Entry, NameTaken, Record, Store
from roomwise.ontology import Ontology, shipped
from roomwise.rooms.model import Room
from roomwise.rooms.scene import Scene

KNOWLEDGE = "knowledge"


class Library:
    """A cached value is keyed by its record's version, which is checked at every use, so it is never stale."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._ontology = lru_cache(maxsize=2)(self._read_ontology)
        self._scene = lru_cache(maxsize=128)(self._read_scene)

    def ontology(self) -> Ontology:
        """The shipped one, with the store's own knowledge laid over it."""
        return self._ontology(tuple(self.store.entries(KNOWLEDGE)))

    def knowledge(self, put: Sequence[Record] = (), remove: Sequence[Entry] = ()) -> list[Triple]:
        """What is laid over the shipped ontology, as it would be after this write."""
        changed = _ids(put, remove)
        kept = (self.store.read(KNOWLEDGE, e.id) for e in self.store.entries(KNOWLEDGE) if e.id not in changed)
        return [t for record in (*kept, *put) if record and record.entry.kind == KNOWLEDGE for t in record.triples]

    def entries(self, key: str) -> list[Entry]:
        """The room with this id or name, or else the rooms of the project with this name."""
        if entry := self.store.find(rooms.KIND, key):
            return [entry]
        return self.store.entries(rooms.KIND, citing=rooms.project_key(key))

    def entry(self, key: str) -> Entry:
        if entry := self.store.find(rooms.KIND, key):
            return entry
        raise NotFound(f"There is no room '{key[: limits.LABEL_CHARS]}'.")

    def scene(self, entry: Entry, ontology: Ontology | None = None) -> Scene:
        return self._scene(entry, ontology or self.ontology())

    def add(
        self, new: Sequence[Room], also: Sequence[Record], ontology: Ontology, pixels: Mapping[str, bytes] = {}
    ) -> list[Room]:
        """All or none. A room's name that is taken gets a number. `pixels` are JPEGs, by their photos' ids."""
        while True:
            taken: set[str] = set()
            named = [room.model_copy(update={"name": self.free_name(rooms.KIND, room.name, taken)}) for room in new]
            records = [rooms.to_record(room, ontology) for room in named]
            pairs = zip(records, named, strict=True)
            shown = [
                one for record, room in pairs for one in pictures.upkeep(self.store, record.entry, room, pixels).put
            ]
            try:
                entries = self.write([*records, *shown, *also], (), ontology)
            except NameTaken as clash:  # by another writer, since we looked
                if clash.name.casefold() in taken:
                    continue
                raise
            return [room.model_copy(update={"id": entry.id}) for room, entry in zip(named, entries, strict=False)]

    def update(
        self, entry: Entry, edit: Callable[[Room], Room], pixels: Mapping[str, bytes] = {}
    ) -> tuple[Room, Entry]:
        """Raises Conflict if `entry` is no longer the latest version."""
        scene = self.scene(entry)
        room = edit(scene.room)
        shown, gone = pictures.upkeep(self.store, entry, room, pixels)
        return room, self.write([rooms.to_record(room, scene.ontology, entry), *shown], gone, scene.ontology)[0]

    def keep(self, name: str, source: sources.Source, made: Stored, drawn_from: Sequence[Entry] = ()) -> Entry:
        """Stores something that Roomwise made, such as a learnt model, as a source. It goes when `drawn_from` does.

        It takes the place of any with the same origin, and of what was drawn from that.
        """
        old = [entry for entry, other in sources.listed(self.store) if other.origin == source.origin]
        name = old[0].name if old else self.free_name(sources.KIND, name, set())
        entry = Entry(sources.KIND, name, cites=frozenset(one.id for one in drawn_from))
        head, body = sources.to_records(self.store, entry, source, [])
        rewritten, gone = sources.removal(self.store, old)
        return self.write([head, made.record(body.entry), *rewritten], gone, self.ontology())[0]

    def write(self, put: Sequence[Record], remove: Sequence[Entry], ontology: Ontology) -> list[Entry]:
        """What the write makes stale changes with it: labels and, if it touches knowledge, rooms' derived facts."""
        changed, known = _ids(put, remove), (*self.store.entries(KNOWLEDGE), *(record.entry for record in put))
        if any(entry.kind == KNOWLEDGE and entry.id in changed for entry in known):
            ontology = Ontology(self.knowledge(put, remove))
            put = [*put, *(new for new in rooms.rederived(self.store, ontology) if new.entry.id not in changed)]
        ledger = Ledger(self.store, ontology, put, remove)
        ledger.sweep()
        return ledger.write()

    def free_name(self, kind: str, wanted: str, taken: set[str]) -> str:
        names = (wanted if n == 1 else f"{wanted[: limits.LABEL_CHARS - 8]} {n}" for n in count(1))
        name = next(name for name in names if name.casefold() not in taken and not self.store.find(kind, name))
        taken.add(name.casefold())
        return name

    def _read_ontology(self, entries: tuple[Entry, ...]) -> Ontology:
        return Ontology(self.knowledge()) if entries else shipped()

    def _read_scene(self, entry: Entry, ontology: Ontology) -> Scene:
        if not (record := self.store.read(rooms.KIND, entry.id)):
            raise NotFound(f"There is no room '{entry.name}'.")
        return Scene(rooms.from_record(record), ontology)


def _ids(put: Sequence[Record], remove: Sequence[Entry]) -> set[str]:
    return {entry.id for entry in (*remove, *(record.entry for record in put))}
