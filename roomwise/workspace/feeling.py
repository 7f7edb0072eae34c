"""What a text likes and dislikes."""

from roomwise.readers import opinions
from roomwise.readers.opinions import Sentiment
from roomwise.workspace.base import Base


class Feeling(Base):
    def sentiment(self, text: str, aspect: str | None = None) -> list[Sentiment]:
        """How each sentence feels about each part of a room in it, or about `aspect`, which is words of the text."""
        return opinions.analyse(text, aspect, self.ontology, self._encoder)
