"""Filling in the graph's missing labels, reviewing them, and taking a run back."""

from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime

from pydantic import BaseModel, Field

from roomwise import limits
from roomwise.errors import NotFound
from roomwise.kg import rooms
from roomwise.kg.labels import records
from roomwise.kg.labels.ledger import Ledger
from roomwise.kg.labels.model import SURE, Guess, Held, Label, Node
from roomwise.kg.labels.records import KIND, RUN, Run, Shelf
from roomwise.kg.products import CATALOGUE
from roomwise.kg.store import Entry
from roomwise.models.classifier import Classifier
from roomwise.tools.classify import examples, properties, shipped
from roomwise.training import classifier
from roomwise.training.classifier import Report
from roomwise.workspace.base import Base, afresh

Guessed = dict[Shelf, list[tuple[Node, Guess]]]

_LEARNT = "learnt"


class RunSummary(BaseModel):
    id: str
    time: str
    learnt: str | None = Field(description="The property that was learnt; null where the shipped models ran.")
    report: Report | None


class Classified(BaseModel):
    run: str | None = Field(description="Null if nothing had changed, so nothing was written.")
    report: Report | None = Field(None, description="With `learn`: the scores on held-out examples.")
    labels: list[Label] = Field(description="Those that this run gave.")


class Classifying(Base):
    def classify(self, learn: str | None = None, *, on_report: Callable[[Report], None] = lambda _: None) -> Classified:
        """Gives category, type and style where they are missing; or learns a property from the nodes that have it.

        Labels that are up to date are left alone. `on_report` is called before any node is labelled.
        """
        ledger, run = self._ledger(), Run(time=datetime.now(UTC).isoformat(timespec="seconds"), learnt=learn)
        if learn is None:
            return self._keep(run, frozenset(), self._shipped(ledger))
        predicate = properties.resolve(learn, ledger)
        labelled, lacking = examples.sorted_out(ledger.stated(predicate))
        lesson = examples.lesson(labelled, lacking)
        run.version, held = lesson.version, _predictions(ledger, predicate)
        due = [node for node in lacking if node.iri not in held or held[node.iri].version != run.version]
        earlier = (one.report for _, one in self._runs() if one.version == run.version and one.report)
        if not due and (said := next(earlier, None)):
            on_report(report := Report.model_validate_json(said))
            return Classified(run=None, report=report, labels=[])
        model, report = classifier.learn(lesson.examples, lesson.labels, self._encoder, groups=lesson.groups)
        on_report(report)
        run.report, guessed = report.model_dump_json(), defaultdict(list)
        predictions = model.predict([examples.example(node, lesson.hidden) for node in due], self._encoder)
        for node, (label, sure) in zip(due, predictions, strict=True):
            guess = Guess(lesson.values[label], learn, round(sure, 3), sure < SURE, _LEARNT, run.version)
            guessed[Shelf(node.owner, predicate)].append((node, guess))
        taught = frozenset(node.owner for node, _ in labelled if node.family in ("products", "graph"))
        return self._keep(run, taught, guessed).model_copy(update={"report": report})

    def runs(self) -> list[RunSummary]:
        """Those that can be taken back, the latest first."""
        return [_summary(entry, run) for entry, run in self._runs()]

    def undo_run(self, id: str | None = None) -> RunSummary:
        """Takes back a run, by default the latest. The labels that it replaced return, and corrections stay."""

        def undo() -> RunSummary:
            if not (found := next((pair for pair in self._runs() if id in (None, pair[0].id)), None)):
                raise NotFound(f"There is no run '{id[:64]}'." if id else "There is no run to take back.")
            run = found[0].id
            ledger = Ledger(self._library.store, self.ontology, remove=[found[0]])
            for entry in ledger.entries(KIND, citing=run):
                held = records.read(ledger.store, entry)
                left = [one._replace(guesses=tuple(g for g in one.guesses if g.run != run)) for one in held]
                if body := ledger.body((shelf := Shelf.of(entry)).owner):
                    ledger.file(body, shelf, left)
            ledger.write()
            return _summary(*found)

        return afresh(undo)

    def learnable(self) -> list[str]:
        """The names of the properties that stored nodes have, the commonest first."""
        return properties.names(properties.available(self._ledger())[0])

    def _ledger(self) -> Ledger:
        return Ledger(self._library.store, self.ontology)

    def _runs(self) -> list[tuple[Entry, Run]]:
        store = self._library.store
        live = {id for entry in store.entries(KIND) for id in entry.cites}
        entries = sorted((e for e in store.entries(RUN) if e.id in live), key=lambda e: e.version or "", reverse=True)
        return [(entry, Run.of(record)) for entry in entries if (record := store.read(RUN, entry.id))]

    def _shipped(self, ledger: Ledger) -> Guessed:
        """What was learnt from the user's own examples is never replaced."""
        guessed: Guessed = defaultdict(list)
        for predicate, task in shipped.TASKS.items():
            held = _predictions(ledger, predicate)
            stated = ledger.stated(predicate, (CATALOGUE, rooms.KIND))
            lacking = [node for node, values in stated if not values and shipped.is_for(node, predicate)]
            version = Classifier.shipped(task).version if lacking else None
            due = [n for n in lacking if not (old := held.get(n.iri)) or (old.model == task and old.version != version)]
            for node, guess in zip(due, shipped.guesses(due, predicate, ledger.ontology, self._encoder), strict=True):
                guessed[Shelf(node.owner, predicate)].append((node, guess))
        return guessed

    def _keep(self, run: Run, taught: frozenset[str], guessed: Guessed) -> Classified:
        """The store is read afresh, since it may have changed while the model worked."""
        id = Entry(RUN, "").id

        def keep() -> Classified:
            ledger, labels = self._ledger(), list[Label]()
            for shelf, pairs in guessed.items():
                held = {one.node: one for one in ledger.labels(shelf)}
                for node, guess in pairs:
                    earlier = held[node.iri].guesses[: limits.LABEL_HISTORY] if node.iri in held else ()
                    held[node.iri] = Held.on(node, (guess._replace(run=id), *earlier))
                if body := ledger.body(shelf.owner):
                    labels += (one.label for one in ledger.file(body, shelf, held.values()) if one.guess.run == id)
            if labels:
                live = {entry for entry, _ in self._runs()}
                ledger.remove += (entry for entry in ledger.store.entries(RUN) if entry not in live)
                ledger.put.append(run.record(Entry(RUN, id, id, cites=taught)))
                ledger.write()
            return Classified(run=id if labels else None, labels=labels)

        return afresh(keep)


def _summary(entry: Entry, run: Run) -> RunSummary:
    report = Report.model_validate_json(run.report) if run.report else None
    return RunSummary(id=entry.id, time=run.time, learnt=run.learnt, report=report)


def _predictions(ledger: Ledger, predicate: str) -> dict[str, Guess]:
    shelves = (shelf for shelf in map(Shelf.of, ledger.entries(KIND)) if shelf[1:] == (predicate, False))
    return {held.node: held.guess for shelf in shelves for held in ledger.labels(shelf)}
