"""The whole store as one file, and back."""

from collections import Counter
from collections.abc import Sequence

from roomwise.errors import BadInput
from roomwise.kg import chats, export, restoring, rooms, sources
from roomwise.kg.library import KNOWLEDGE
from roomwise.kg.store import Record
from roomwise.ontology.validation import validate
from roomwise.workspace.added import Added, SourceSummary
from roomwise.workspace.base import Base
from roomwise.workspace.importing import measurable


class Exporting(Base):
    def export(self, format: export.Format = "trig") -> export.Export:
        """Every room, chat and added file, as RDF. `add` restores it to either store; with a `warning`, from a file."""
        if format not in export.FORMATS:
            raise BadInput(f"'{format[:40]}' is no format to export in. Choose from: {', '.join(export.FORMATS)}")
        return export.dump(self._library.store, format)

    def _restore(self, name: str, exported: Sequence[Record]) -> Added:
        records = restoring.lacking(self._library, exported)
        if any(record.entry.kind == KNOWLEDGE for record in records):
            validate(overlay := self._library.knowledge(records))
            measurable(overlay)
        self._library.write(records, (), self.ontology)
        new = [rooms.from_record(record) for record in records if record.entry.kind == rooms.KIND]
        files = [SourceSummary.of(r.entry, sources.Source.of(r)) for r in records if r.entry.kind == sources.KIND]
        held, restored = (Counter(record.entry.kind for record in some) for some in (exported, records))
        kinds = [kind for kind in (rooms.KIND, chats.CHAT, sources.KIND) if held[kind]]
        told = ", ".join(f"{restored[kind]:,} of {held[kind]:,} {kind}s" for kind in kinds)
        notes = ["What was already stored is left as it was."] if any(restored[k] < held[k] for k in kinds) else []
        whole = SourceSummary(id="", name=name, type=export.TYPE, summary=f"restored {told or 'nothing'}", notes=notes)
        return Added(new, [*files, whole])
