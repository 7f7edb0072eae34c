from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest
from sklearn.metrics import f1_score

from roomwise import progress
from roomwise.errors import BadInput, TooLarge
from roomwise.models.classifier import Classifier, Example
from roomwise.models.classifier.reading import read
from roomwise.models.encoder import Encoder
from roomwise.training.classifier import Scores, branches, learn, network, tuning
from roomwise.training.classifier.learning import Training, _folds

ENCODER = Encoder()
NAMES = {"seat": ["sofa", "armchair", "stool"], "light": ["lamp", "lantern", "chandelier"], "rug": ["rug", "carpet"]}


def catalogue(each=10):
    random = Random(0)
    rows = [
        (Example(f"{random.choice(['Oak', 'Red', 'Old'])} {random.choice(names)}\nNo. {n}", [f"maker {n % 4}"]), label)
        for label, names in NAMES.items()
        for n in range(each)
    ]
    return [list(column) for column in zip(*rows, strict=True)]


@pytest.fixture(scope="module")
def training():
    examples, labels = catalogue()
    return Training([*examples, Example("Brass tap")], [*labels, "tap"], ENCODER)


def test_it_labels_words_that_it_never_saw_and_reports_beside_baselines(training):
    classifier, report = training.finish()
    guesses = classifier.predict([Example("Leather couch"), Example("Ceiling spotlight")], ENCODER)
    assert [guess.label for guess in guesses] == ["seat", "light"]
    assert report.model.accuracy >= report.svm.accuracy > report.majority.accuracy
    assert (report.examples, report.left_out) == (30, {"tap": 1})
    assert 0 < report.held_out < 15


def test_a_node_that_says_nothing_is_doubtful(training):
    blank, plain = training.finish()[0].predict([Example(""), Example("Red sofa")], ENCODER)
    assert blank.confidence < 0.8 < plain.confidence


def test_odd_nodes_are_labelled(training):
    odd = [Example("\n\n"), Example("椅子 \x00 \ud83d"), Example("x" * 10**6, ["", "y" * 10**4] * 10**4)]
    odds = training.finish()[0].probabilities(odd, ENCODER)
    assert odds.sum(axis=1) == pytest.approx(1)
    assert training.finish()[0].predict([], ENCODER) == []


def test_saving_changes_nothing(training):
    classifier, examples = training.finish()[0], catalogue(2)[0]
    loaded = Classifier.from_bytes(classifier.to_bytes())
    assert loaded.version == classifier.version
    assert loaded.predict(examples, ENCODER) == classifier.predict(examples, ENCODER)
    for damaged in (b"", classifier.to_bytes()[:-9]):
        with pytest.raises(BadInput, match="damaged"):
            Classifier.from_bytes(damaged)


def test_it_learns_from_neighbours_alone_and_threads_agree(monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_S", 0)
    examples = [Example("", [f"member Group {n % 2}", f"wrote paper {n}"]) for n in range(24)]

    def learnt(_):
        told = []
        with progress.listening(told.append):
            classifier, report = learn(examples, ["even", "odd"] * 12, ENCODER, seed=3)
        assert {one.task for one in told} == {"Reading", "Training"}
        assert report.model.accuracy == 1
        return classifier.version

    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(learnt, range(2)))) == 1


def test_labels_that_are_noise_get_an_honest_score():
    random = Random(1)
    examples = [Example(f"item {random.random()}") for _ in range(160)]
    assert learn(examples, [random.choice("ab") for _ in examples], ENCODER)[1].model.accuracy < 0.7


@pytest.mark.parametrize("labels", [[], ["a", "b"] * 9, ["a"] * 50, ["a"] * 50 + ["b"] * 4, list(map(str, range(50)))])
def test_too_few_examples_are_refused(labels):
    with pytest.raises(BadInput, match="Too few examples"):
        learn([Example("sofa")] * len(labels), labels, ENCODER)


def test_too_many_labels_are_refused():
    with pytest.raises(TooLarge, match="501 values"):
        learn([Example("sofa")] * 2505, list(map(str, range(501))) * 5, ENCODER)


def test_the_joined_weights_give_the_average_of_the_folds_networks(monkeypatch):
    monkeypatch.setattr(network, "_FEWEST_STEPS", 20)
    readings = [read(example, ENCODER) for example in [*catalogue(3)[0], Example(""), Example("", ["a", "b"])]]
    targets, folds = np.arange(11) % 3, np.arange(11) % 2
    fitted = branches.fit(readings, targets, folds, seed=0)
    weights = fitted.joined([-1, 0, 0], np.array([1.0, 0, 0]), np.zeros(3))
    classifier = Classifier("abc", {**weights, "vocabulary": fitted.vocabulary})
    networks = [[*network.fit(readings, targets, np.flatnonzero(folds != fold), fold)][-1] for fold in (0, 1)]
    wanted = np.mean([one.scores(readings) for one in networks], axis=0)
    assert np.array([classifier.scores(reading) for reading in readings]) == pytest.approx(wanted, abs=0.01)


@pytest.mark.parametrize("method", ["sa", "ga", "sa+ga"])
def test_the_search_finds_the_rare_label_that_likelihood_neglects(method):
    random = np.random.default_rng(0)
    targets = random.choice(3, 1500, p=[0.8, 0.15, 0.05])
    scores = [(np.eye(3)[targets] + random.normal(size=(2, 1500, 3)) + [3, 1, 0]).astype(np.float32)]
    start = tuning.descend(scores, targets)
    tuned = tuning.tune(start, scores, targets, method, seed=0)
    before, after = (Scores.of(targets, layer.scores(scores).argmax(axis=1)) for layer in (start, tuned))
    assert after.macro_f1 > before.macro_f1 + 0.05


def test_calibration_undoes_overconfidence():
    random = np.random.default_rng(0)
    truth = random.normal(size=(4000, 3)) * 2
    targets = (truth + random.gumbel(size=truth.shape)).argmax(axis=1)
    layer = tuning.Layer((0,), np.array([4.0]), np.zeros(3))
    assert tuning.calibrate(layer, [truth[None]], targets).gains == pytest.approx([1], abs=0.1)


def test_scores_agree_with_scikit_learn():
    truths, guesses = np.random.default_rng(0).integers(0, [[4], [6]], (2, 200))
    scores = Scores.of(truths, guesses)
    assert scores.macro_f1 == pytest.approx(f1_score(truths, guesses, average="macro"))
    assert scores.weighted_f1 == pytest.approx(f1_score(truths, guesses, average="weighted"))


def test_a_group_stays_in_one_fold_unless_a_label_has_no_other():
    targets, groups = np.array([0, 1] * 40 + [2] * 6), [n // 10 for n in range(86)]
    folds = _folds(targets, groups, seed=0)
    assert all(len(set(folds[at : at + 10])) == 1 for at in range(0, 80, 10))
    assert all(set(targets[folds != fold]) == {0, 1, 2} for fold in range(4))
    assert set(_folds(targets, ["one maker"] * 86, seed=0)) == {0, 1, 2, 3}


@pytest.mark.parametrize("text", ["", "Sofa"])
def test_nodes_that_are_all_alike_give_a_doubtful_model(text):
    classifier, report = learn([Example(text)] * 24, ["a", "b"] * 12, ENCODER)
    assert classifier.predict([Example(text), Example("Lamp", ["x"])], ENCODER)[0].confidence < 0.7
    assert report.model.accuracy < 0.7
