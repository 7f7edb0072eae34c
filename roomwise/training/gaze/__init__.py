"""Rebuilds the gaze predictor from OSIE's fixations."""

from pathlib import Path

from roomwise.errors import BadInput
from roomwise.models.encoder import Encoder


def train(data: Path | None, encoder: Encoder) -> Path:
    from roomwise.models.vision.gaze import SHIPPED
    from roomwise.training.gaze import fitting, osie

    if not data or not (data / osie.FOLDER).is_dir():
        raise BadInput(f"The gaze predictor learns from OSIE: give --data, a folder that holds {osie.FOLDER}.")
    fitting.save(fitting.fit(osie.load(data, "train", "val")), SHIPPED)
    return SHIPPED
