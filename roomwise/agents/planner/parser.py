"""Links a question's words to the ontology, the cues and the room's own labels."""

from functools import lru_cache
from itertools import chain

from roomwise import quantities
from roomwise.agents.planner.parse import Label, Parse
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import Lexicon, Mention, Speller
from roomwise.ontology.terms import Term
from roomwise.rooms.scene import Scene


class Parser:
    def __init__(self, ontology: Ontology, everyday: frozenset[str]) -> None:
        self._ontology, self._everyday = ontology, everyday
        words = [(word, cue) for cue in ontology.cues.values() for word in (cue.label, *cue.synonyms)]
        self._cues = Lexicon(pair for pair in words if pair[1].slot != "constraint")
        self.constraints = Lexicon(pair for pair in words if pair[1].slot == "constraint")  # they overlap the rest
        self.speller = Speller(chain(ontology.lexicon.speller.words, self._cues.speller.words, everyday), everyday)
        self.parse = lru_cache(maxsize=64)(self._parse)  # a message is looked at several times

    def _parse(self, text: str, scene: Scene | None = None) -> Parse:
        labels = scene.memo(Label, lambda: _labels(scene)) if scene else Lexicon(())
        text = self.speller.mend(text, keep=labels.speller.words)
        numbers = [q for q in quantities.find(text) if text[q.start : q.end].lower() != "one"]
        linked = [
            *self._ontology.lexicon.link(text),
            *self._cues.link(text, typos=False),
        ]
        # "bed 1.6 m wide" doesn't name bed-1.
        linked += [
            m for m in labels.link(text) if " " not in m.text or m.terms[0].id not in (scene.things if scene else ())
        ]
        spans: dict[tuple[int, int], tuple[Term, ...]] = {}
        for mention in sorted(linked, key=lambda mention: mention.start - mention.end):  # the longest wins
            span = (mention.start, mention.end)
            if span in spans or not any(start < mention.end and mention.start < end for start, end in spans):
                spans[span] = spans.get(span, ()) + mention.terms
        mentions = [Mention(start, end, text[start:end], terms) for (start, end), terms in sorted(spans.items())]
        numbers = [q for q in numbers if not any(m.get(Label) and m.start <= q.start < m.end for m in mentions)]
        return Parse(text, self._ontology, mentions, numbers, self._everyday)


def _labels(scene: Scene) -> Lexicon:
    """Ids, and the labels that the ontology has no name for."""
    lookup = scene.ontology.lexicon.lookup
    names = [t.item.label for t in scene.objects if t.item and not lookup(t.item.label, Term)]
    names += [id for id in scene.things if not lookup(id, Term) and len(id) > 3]
    return Lexicon((name, Label(id=name, label=name)) for name in names)
