"""The whole store as one file."""

from roomwise.errors import BadInput
from roomwise.kg import export
from roomwise.workspace.base import Base


class Exporting(Base):
    def export(self, format: export.Format = "trig") -> export.Export:
        """Every room, chat and added file, as RDF. Unless it has a `warning`, `add` restores it to either store."""
        if format not in export.FORMATS:
            raise BadInput(f"'{format[:40]}' is no format to export in. Choose from: {', '.join(export.FORMATS)}")
        return export.dump(self._library.store, format)
