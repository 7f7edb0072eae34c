"""Search across the library."""

from collections.abc import Sequence

from roomwise import limits
from roomwise.agents.planner.slots.search import arguments
from roomwise.errors import BadInput
from roomwise.tools.findings import Finding
from roomwise.workspace.asking import Asking


class Searching(Asking):
    def search(self, query: str, within: Sequence[str] = (), most: int = 10) -> list[Finding]:
        """The best matches first. `within` narrows it to some of "products", "objects" and "passages"."""
        if not query.strip():
            raise BadInput("Say what to search for.")
        asked = arguments(query[: limits.QUESTION_CHARS + 1], within, self.ontology) | {"most": most}
        return [finding for finding in self.run("search", asked) if finding.cites]
