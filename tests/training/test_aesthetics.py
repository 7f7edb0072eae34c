import numpy as np
import pytest
import torch
from PIL import Image
from typer.testing import CliRunner

from benchmarks import simulated_study as simulated
from roomwise import Roomwise
from roomwise.cli import app
from roomwise.errors import BadInput
from roomwise.models.aesthetics import stem
from roomwise.models.aesthetics.network import Batch, DualBranch
from roomwise.readers.study.folder import Viewing
from roomwise.training.aesthetics import examples, fitting
from roomwise.workspace import Upload

TINY = {"people": 7, "videos": 4, "each": 4, "seconds": 2, "dimensions": ["light", "naturalness"]}


@pytest.fixture(autouse=True)
def _brief(monkeypatch):
    monkeypatch.setattr(fitting, "_EPOCHS", 6)


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    simulated.write(folder := tmp_path_factory.mktemp("study"), **TINY)
    return folder


def test_ratings_are_judged_against_each_persons_own(ontology):
    given = {"harsh": [1, 2, 3], "kind": [5, 7, 7], "flat": [4, 4, 4]}
    viewings = [Viewing(who, "v", {"light": value}) for who, values in given.items() for value in values]
    labels = examples.normalised(viewings, [ontology.dimensions["light"]])
    np.testing.assert_array_equal(labels[:, 0], [0, 0, 1, 0, 1, 1, *[np.nan] * 3])


def test_nobody_is_in_two_parts():
    parts = examples.parted(people := {f"P{n}" for n in range(28)})
    assert [len(part) for part in parts] == [20, 4, 4]
    assert set().union(*parts) == people


def test_three_in_ten_of_the_transferred_weights_never_move():
    torch.manual_seed(0)
    fitting.transfer(network := DualBranch(2))
    learnt = network.temporal.lstm
    pairs = [(network.spatial.lstm, learnt.weight_hh_l0), *((own, learnt.weight_hh_l1) for own in network.spatial.own)]
    pairs = [(lstm.weight_hh_l0, source.detach().clone()) for lstm, source in pairs]
    assert all(torch.equal(*pair) for pair in pairs)
    network(Batch.of([torch.randn(9, stem.CHANNELS, 8, 14)], [0] * 4)).sum().backward()
    torch.optim.Adam(network.parameters(), 0.1).step()
    assert [(now == before).float().mean().item() for now, before in pairs] == pytest.approx([0.3] * 3, abs=0.005)


def test_a_study_is_learnt_kept_restored_and_removed(study, address, tmp_path):
    rng = np.random.default_rng(1)
    dark, bright = (simulated.walk(np.array([light, 0, 0, 0, 0]), 2, rng)[::5] for light in (-1.6, 1.6))
    with Roomwise(address) as roomwise:
        assert roomwise._study_model() is None
        report = roomwise.train("aesthetics", study)
        assert (report.gaze, report.viewings, report.split) == ("recorded", 28, (5, 1, 1))
        assert report.notes == ["Stimuli that aren't videos are left out: cross.png."]
        assert [score.dimension for score in report.scores] == ["light", "naturalness"]
        assert sum(score.accuracy - score.majority for score in report.scores) > 0
        model = roomwise._study_model()
        assert model.rate(bright)[0].probability > model.rate(dark)[0].probability
        exported = roomwise.export()
        assert roomwise.remove("aesthetics") == ["aesthetics"]
        assert roomwise._study_model() is None
    with Roomwise(tmp_path / "other") as other:
        other.add(Upload("all.trig", exported))
        assert other._study_model().rate(dark) == model.rate(dark)


def test_with_no_tracker_predicted_gaze_stands_in_and_rate_uses_the_model(tmp_path, monkeypatch):
    def run(*arguments):
        return CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False).stdout

    monkeypatch.setattr(fitting, "_EPOCHS", 1)
    simulated.write(tmp_path / "study", **TINY | {"videos": 2, "each": 2, "tracked": False})
    for _ in range(2):
        said = run("train", "aesthetics", "--data", tmp_path / "study")
    assert all(part in said for part in ("with predicted gaze", "majority", "naturalness"))
    assert "your own study" in run("rate", tmp_path / "study/videos/room-1.mp4", "-o", tmp_path / "out")
    for name in ("grad-cam", "temporal-attention"):
        with Image.open(tmp_path / "out" / f"room-1-{name}.png") as picture:
            assert picture.width >= 600
    with Roomwise() as roomwise:
        assert [source.name for source in roomwise.sources()] == ["aesthetics"]
        Image.new("RGB", (40, 60)).save(tmp_path / "photo.png")
        rated = roomwise.rate(tmp_path / "photo.png")
    assert ([one.dimension for one in rated.study], [*rated.explain()]) == (["light", "naturalness"], ["grad-cam"])


def test_too_small_a_study_is_refused_and_nothing_is_kept(tmp_path):
    simulated.write(tmp_path / "study", **TINY | {"people": 2})
    with Roomwise() as roomwise:
        with pytest.raises(BadInput, match="at least 3 people"):
            roomwise.train("aesthetics", tmp_path / "study")
        with pytest.raises(BadInput, match="the study's folder"):
            roomwise.train("aesthetics")
        assert not roomwise.sources()
