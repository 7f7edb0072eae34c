"""Rebuilds the gaze predictor from OSIE's fixations."""

from pathlib import Path

from roomwise.models.encoder import Encoder
from roomwise.training._files import holding


def train(data: Path | None, encoder: Encoder) -> Path:
    from roomwise.models.vision.gaze import SHIPPED
    from roomwise.training.gaze import fitting, osie

    fitting.save(fitting.fit(osie.load(holding(data, osie.FOLDER), "train", "val")), SHIPPED)
    return SHIPPED
