"""A study's trained model, which rates a video or a photo with no eye tracker, and shows what it went by."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from safetensors import SafetensorError
from safetensors import torch as safetensors
from torch import Tensor
from torch.nn import functional

from roomwise.models.aesthetics import stem
from roomwise.models.aesthetics.network import Batch, DualBranch
from roomwise.models.aesthetics.report import Prediction, StudyReport


class Explanation(NamedTuple):
    labels: list[str]
    heat: NDArray[np.float32]  # Grad-CAM: (K, frames, height, width)
    attention: NDArray[np.float32] | None  # of a video: (K, frames)


class StudyModel:
    """`frames` are a second apart. One alone is a photo, which is held for as long as the study's videos."""

    def __init__(self, network: DualBranch, report: StudyReport) -> None:
        self.network, self.report = network.eval().requires_grad_(False), report

    @classmethod
    def load(cls, weights: bytes, report: StudyReport) -> Self:
        network = DualBranch(len(report.scores))
        try:
            network.load_state_dict(safetensors.load(weights))
        except (SafetensorError, RuntimeError) as error:
            raise ValueError("the weights don't fit the network") from error
        return cls(network, report)

    @property
    def weights(self) -> bytes:
        return safetensors.save({name: value.contiguous() for name, value in self.network.state_dict().items()})

    def rate(self, frames: Sequence[Image.Image]) -> list[Prediction]:
        chances = self.network(self._batch(frames))[0].sigmoid().tolist()
        return [
            Prediction(high=chance > 0.5, probability=round(chance, 3), **score.model_dump())
            for score, chance in zip(self.report.scores, chances, strict=True)
        ]

    def explain(self, frames: Sequence[Image.Image]) -> Explanation:
        batch, labels = self._batch(frames), [score.label for score in self.report.scores]
        heat = self.grad_cam(batch)
        if len(frames) == 1:
            return Explanation(labels, heat.mean(dim=1, keepdim=True).numpy(), None)
        return Explanation(labels, heat.numpy(), self.network.temporal(batch).attention[0].T.numpy())

    def grad_cam(self, batch: Batch) -> Tensor:
        """(K, T, height, width): what speaks for a high rating, on the last grid that both branches share."""
        grid = batch.frames.detach().requires_grad_()
        with torch.enable_grad():
            logits = self.network(batch._replace(frames=grid))[0]
            slopes = [
                torch.autograd.grad(logit, grid, retain_graph=True)[0].mean(dim=(2, 3)) for logit in logits.unbind()
            ]
        return functional.relu(torch.einsum("ktc,tchw->kthw", torch.stack(slopes), grid.detach()))

    def _batch(self, frames: Sequence[Image.Image]) -> Batch:
        features = stem.features(frames)
        return Batch.of([features.expand(self.report.seconds, -1, -1, -1) if len(frames) == 1 else features], [0])
