"""From labelled examples to a classifier and its report."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
from scipy.special import softmax
from sklearn.feature_extraction.text import TfidfVectorizer

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.models.classifier import Classifier, Example
from roomwise.models.classifier.reading import read_all
from roomwise.models.encoder import Encoder
from roomwise.models.search import Method
from roomwise.training.classifier import branches, tuning
from roomwise.training.classifier.network import Rows
from roomwise.training.classifier.report import Report, Scores, calibration_error

_FOLDS = 4  # one is held out for the report, and the others are the validation examples


class Training:
    """One gradient training. `finish` can then be called with each method of search."""

    def __init__(
        self,
        examples: Sequence[Example],
        labels: Sequence[str],
        encoder: Encoder,
        seed: int = 0,
        groups: Sequence[Hashable] | None = None,
    ) -> None:
        rows = _learnable(labels, seed)
        self._labels = sorted({labels[row] for row in rows})
        self._left_out = {label: count for label, count in Counter(labels).items() if label not in self._labels}
        examples, self._seed = [examples[row] for row in rows], seed
        self._targets = np.array([self._labels.index(labels[row]) for row in rows])
        keys = (
            [groups[row] for row in rows] if groups is not None else [(one.text, *one.neighbours) for one in examples]
        )
        folds = _folds(self._targets, keys, seed)
        readings = list(read_all(examples, encoder, "Reading"))
        self._branches = branches.fit(readings, self._targets, folds, seed)
        self._held = held = folds == np.abs(np.bincount(folds) - len(folds) / _FOLDS).argmin()  # groups may be uneven
        seen, unseen = ([examples[row] for row in np.flatnonzero(part)] for part in (~held, held))
        self._svm = svm_guesses(seen, self._targets[~held], unseen)

    def finish(self, method: Method | None = "sa+ga") -> tuple[Classifier, Report]:
        each, held = self._branches.each, self._held
        validation, wanted = [branch.scores[:, ~held] for branch in each], self._targets[~held]
        test, truths = [branch.scores[:, held] for branch in each], self._targets[held]
        start = tuning.descend(validation, wanted)
        layer = tuning.tune(start, validation, wanted, method, self._seed) if method else start
        before, after = (one.macro_f1(validation, wanted) for one in (start, layer))
        layer = tuning.calibrate(layer, validation, wanted)
        odds = softmax(layer.scores(test), axis=1)
        report = Report(
            examples=len(held),
            held_out=len(truths),
            labels=dict(zip(self._labels, np.bincount(self._targets).tolist(), strict=True)),
            left_out=self._left_out,
            model=Scores.of(truths, odds.argmax(axis=1)),
            unsearched=Scores.of(truths, start.scores(test).argmax(axis=1)),
            svm=Scores.of(truths, self._svm),
            majority=Scores.of(truths, np.full_like(truths, np.bincount(wanted).argmax())),
            calibration_error=calibration_error(odds.max(axis=1), odds.argmax(axis=1) == truths),
            method=method,
            validation_before=before,
            validation_after=after,
            hyperparameters={one.hyperparameter: one.values[at] for one, at in zip(each, layer.choices, strict=True)},
        )
        weights = self._branches.joined(layer.choices, layer.gains, layer.bias)
        return Classifier(self._labels, {**weights, "vocabulary": self._branches.vocabulary}), report


def svm_guesses(seen: Sequence[Example], targets: Rows, unseen: Sequence[Example]) -> Rows:
    """The baseline: TF-IDF of words and pairs of words, and a linear SVM. Targets count up from 0."""
    known, unknown = ([" ".join(["node", one.text, *one.neighbours]) for one in part] for part in (seen, unseen))
    tfidf = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, min_df=2)  # "node" keeps its vocabulary from empty
    weights = branches.margin(tfidf.fit_transform(known), targets, cost=1, seed=0)
    guesses: Rows = (tfidf.transform(unknown) @ weights["output"] + weights["bias"]).argmax(axis=1)
    return guesses


def _learnable(labels: Sequence[str], seed: int) -> list[int]:
    """The rows whose label has examples enough. Past the limit, the commonest labels are thinned."""
    counts, least = Counter(labels), limits.EXAMPLES_PER_LABEL
    enough = {label for label, count in counts.items() if count >= least}
    if len(enough) < 2 or sum(counts[label] for label in enough) < limits.FEWEST_EXAMPLES:
        raise BadInput(
            f"Too few examples to learn from: that takes {limits.FEWEST_EXAMPLES}, among two or more values with at "
            f"least {least} each. Labelled nodes: {len(labels):,}. Values with {least} or more: {len(enough)}."
        )
    if len(enough) > limits.LEARNT_LABELS:
        raise TooLarge(f"There are {len(enough):,} values to tell apart; the limit is {limits.LEARNT_LABELS}.")
    taken: Counter[str] = Counter()
    turns = {}
    for row in np.random.default_rng(seed).permutation(len(labels)).tolist():
        if labels[row] in enough:
            taken[labels[row]] += 1
            turns[row] = taken[labels[row]]
    return sorted(sorted(turns, key=turns.__getitem__)[: limits.LEARNT_EXAMPLES])


def _folds(targets: Rows, groups: Sequence[Hashable], seed: int) -> Rows:
    """Spreads each label evenly, and keeps a group in one fold unless a label would then have no other."""
    members: dict[Hashable, list[int]] = {}
    for row, group in enumerate(groups):
        members.setdefault(group, []).append(row)
    sizes, shuffled = np.bincount(targets), list(members.values())
    np.random.default_rng(seed).shuffle(shuffled)
    folds, filled = np.zeros_like(targets), np.zeros((_FOLDS, len(sizes)))
    for rows in sorted(shuffled, key=len, reverse=True):
        shares = np.bincount(targets[rows], minlength=len(sizes)) / sizes
        folds[rows] = fold = np.lexsort((filled.sum(axis=1), filled @ shares))[0]
        filled[fold] += shares
    for label in np.flatnonzero(((filled > 0).sum(axis=0) < 2) | (filled.sum(axis=1).min() == 0)):
        folds[targets == label] = np.arange(sizes[label]) % _FOLDS
    return folds
