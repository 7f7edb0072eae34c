"""Adding files to the graph, and taking them out."""

from roomwise import progress
from roomwise.errors import BadInput, NotFound
from roomwise.kg import sources as stored
from roomwise.readers.photos.gathering import gathered
from roomwise.rooms.model import Room
from roomwise.workspace.added import Added, SourceSummary
from roomwise.workspace.base import afresh, expected
from roomwise.workspace.exporting import Exporting
from roomwise.workspace.importing import Batch
from roomwise.workspace.photos import Photos, readings
from roomwise.workspace.sources import Source


class Adding(Photos, Exporting):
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
        batch = Batch(self._library, self._encoder, self.rooms)
        for one in progress.track(given, "Reading files"):
            batch.take(one, sort, name if len(given) == 1 else None)
        if batch.exports:
            file, records = batch.exports.popitem()
            if len(given) > 1 or name is not None:
                raise BadInput(f"{file}: an export is added on its own, and keeps its names")
            return afresh(lambda: self._restore(file, records))
        plans, photographed, pixels = readings(batch.rooms, batch.ontology)
        new = gathered(plans, photographed, batch.ontology)
        if name is not None:
            naming = {"name": name} if len(new) == 1 else {"project": name}
            new = [Room.of(room.model_dump() | naming) for room in new]
        return Added(self._library.add(new, batch.records, batch.ontology, pixels), batch.summaries)

    def sources(self) -> list[SourceSummary]:
        """The files that were added and aren't rooms, by name."""
        return [SourceSummary.of(entry, source) for entry, source in stored.listed(self._library.store)]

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
            self._library.write(rewritten, gone, self.ontology)
            return [entry.name for entry in entries]

        return afresh(remove)
