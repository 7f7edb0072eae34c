import math

import pytest
import torch
from PIL import Image
from safetensors.torch import load_file

from roomwise.errors import BadInput
from roomwise.models.vision import gaze
from roomwise.training.gaze import fitting, osie, scores, train


def test_the_scores_match_sums_done_by_hand():
    density, fixations = torch.tensor([[0.1, 0.2], [0.3, 0.4]]), torch.tensor([[0.0, 1], [0, 1]])
    assert scores.cc(density, fixations) == pytest.approx(5**-0.5)
    assert scores.nss(density, fixations) == pytest.approx(5**-0.5)
    assert scores.kl(density, fixations) == pytest.approx(math.log(2.5 * 1.25) / 2)
    assert scores.sim(density, fixations) == pytest.approx(0.6)
    assert scores.auc_judd(density, fixations) == pytest.approx(0.875)
    assert scores.auc_judd(torch.ones(2, 2), fixations) == pytest.approx(0.5)


def test_fitting_writes_weights_shaped_like_the_shipped_ones(tmp_path):
    fixations = torch.zeros(1, 48, 64)
    fixations[0, 24, 32] = 1
    network = fitting.fit(osie.Viewings([Image.new("RGB", (64, 48))], fixations), epochs=8)
    fitting.save(network, tmp_path / "gaze.safetensors")
    written, shipped = load_file(tmp_path / "gaze.safetensors"), load_file(gaze.SHIPPED)
    assert {name: each.shape for name, each in written.items()} == {name: each.shape for name, each in shipped.items()}
    assert all(each.isfinite().all() and each.any() for each in written.values())


def test_a_folder_without_the_data_is_refused(tmp_path):
    with pytest.raises(BadInput, match="gaze-osie"):
        train(tmp_path, None)
