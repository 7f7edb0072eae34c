"""Which stored results, designs and meanings a question is about."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from roomwise import wording
from roomwise.kg import signs as stored
from roomwise.kg import sources
from roomwise.kg.signs import Face, SignDesign, SignResult, Trial
from roomwise.kg.store import Entry
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import Lexicon, Mention
from roomwise.ontology.terms import Term
from roomwise.tools.findings import Context
from roomwise.tools.registry import Unanswerable
from roomwise.tools.signage.words import spoken

_FILMED = ("video", "walkthrough", "footage", "corridor", "hallway", "hall")


class SignMeaning(Term):
    """What people call a sign. Its id is the shipped detector's label."""


def meanings_in(text: str, ontology: Ontology) -> list[Mention]:
    return _lexicon(ontology).link(text, typos=False)


class Asked(NamedTuple):
    context: Context
    text: str
    whether: bool

    def meanings(self, known: Sequence[str]) -> tuple[list[str], list[str]]:
        """Those of `known` that it names, by any of their names; or else the usual meanings that it names in vain."""
        ontology = self.context.scene.ontology
        named = {m.terms[0].id: m.terms[0].label for m in meanings_in(self.text, ontology)}
        usual = {one: {m.terms[0].id for m in meanings_in(spoken(one), ontology)} for one in known}
        found = [one for one in known if self._names(one) or usual[one] & named.keys()]
        kinds = {one: {id.partition("_")[0] for id in ids} for one, ids in usual.items()}  # toilets_men are toilets
        found = found or [one for one in known if kinds[one] & named.keys()]
        return found, [] if found else sorted(named.values())

    def results(self) -> list[tuple[Entry, SignResult]]:
        """Those that it names most fully first; then the filmed ones, if it speaks of a real place; then the latest."""
        is_real = any(map(self._names, _FILMED))

        def rank(pair: tuple[Entry, SignResult]) -> tuple[int, bool]:
            return -len(self._among(pair[1].trials)), is_real and not pair[1].trials[0].video

        return sorted(self._stored(SignResult), key=rank)

    def designs(self) -> set[str]:
        """The stored ones that it names. Records are read only if it shares a word with some source's name."""
        library, words = self.context.library, set(_words(self.text).split())
        entries = library.store.entries(sources.KIND) if library else []
        if not any(words.intersection(_words(entry.name).split()) for entry in entries):
            return set()
        names = [entry.name for entry, _ in self._stored(SignDesign)]
        names += [trial.design for _, result in self.results() for trial in result.trials if trial.design]
        return set(filter(self._names, names))

    def trials(self, advice: str) -> tuple[Entry, list[Trial], list[str]]:
        """The first result that has the meanings asked about, its trials, and those meanings."""
        if not (results := self.results()):
            raise Unanswerable(f"I have no results on signs yet. {advice}", "a walkthrough or comparison of signs")
        results = [pair for pair in results if self._among(pair[1].trials)] or results
        options = []
        for entry, result in results:
            trials = self._among(result.trials) or result.trials
            meanings, absent = self.meanings(sorted({one.meaning for trial in trials for one in trial.meanings}))
            options += [(entry, trials, meanings)] * (not absent)
        if options:
            return max(options, key=lambda option: bool(option[2]))
        where = wording.listing((f"'{entry.name}'" for entry, _ in results[:3]), "or")
        text = (
            f"No {wording.listing(absent, 'or')} sign was found in {where}: there is none, or the detector missed it."
        )
        unknown = Unanswerable(text, "a walkthrough that shows it")
        unknown.finding.cites = [entry.id for entry, _ in results[:3]]
        raise unknown

    def faces(self, filmed: bool = True) -> list[tuple[Entry, str, list[Face]]]:
        """Of the designs that it names, or else of the latest design or result. `filmed` admits a video's signs."""
        every: list[tuple[Entry, str, Sequence[Face], bool]] = [
            (entry, f"'{entry.name}'", design.faces, self._names(entry.name))
            for entry, design in self._stored(SignDesign)
        ]
        every += [
            (entry, f"'{t.design}'" if t.design else f"{t.video}, as filmed", t.faces, bool(self._among([t])))
            for entry, result in self.results()
            for t in result.trials
            if t.design or filmed
        ]
        every.sort(key=lambda one: one[0].version or "", reverse=True)
        found: dict[str, tuple[Entry, str, list[Face]]] = {}
        for entry, name, faces, is_named in [one for one in every if one[3]] or every:
            meanings, absent = self.meanings([face.meaning for face in faces])
            if not absent and (is_named or all(entry == other for other, _, _ in found.values())):
                found.setdefault(
                    name, (entry, name, [face for face in faces if face.meaning in meanings or not meanings])
                )
        return list(found.values())

    def _stored(self, model: type[stored.K]) -> list[tuple[Entry, stored.K]]:
        library = self.context.library
        return list(stored.read(library.store, model, stored.listed(library.store, model))) if library else []

    def _among(self, trials: Sequence[Trial]) -> list[Trial]:
        return [t for t in trials if self._names(t.design) or self._names(t.video and t.video.rpartition(".")[0])]

    def _names(self, name: str | None) -> bool:
        """A name of one letter is taken only as a capital, or "a" would name a design."""
        if name and len(name) == 1:
            return name.upper() in re.findall(r"\w+", self.text)[1:]
        return bool(name and _words(name).strip() and _words(name) in _words(self.text))


def _words(text: str) -> str:
    return re.sub(r"[\W_]+", " ", f" {text.casefold()} ")


@lru_cache(maxsize=2)
def _lexicon(ontology: Ontology) -> Lexicon:
    usual = ontology.terms(SignMeaning).values()
    return Lexicon((name, term) for term in usual for name in (term.label, spoken(term.id), *term.synonyms))
