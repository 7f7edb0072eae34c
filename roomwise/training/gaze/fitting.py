"""Fits the adapters and heads, on a GPU if there is one."""

import random
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from roomwise import progress
from roomwise.models.vision import gaze
from roomwise.training.gaze import scores
from roomwise.training.gaze.osie import SIGMA, Viewings

# Shares of a picture's height and width, and the working size: so that it learns other shapes, and the quick size.
_VIEWS = (
    *[(1.0, 1.0, gaze.PATCHES)] * 2,
    (0.94, 0.94, gaze.PATCHES),
    (0.86, 0.86, gaze.PATCHES),
    (0.8, 1.0, gaze.PATCHES),
    (1.0, 0.7, gaze.PATCHES),
    (1.0, 1.0, gaze.QUICK_PATCHES),
)


@dataclass(frozen=True)
class Plan:
    steps: int = 500
    batch: int = 16
    head_rate: float = 1e-3
    adapter_rate: float = 5e-4
    decay: float = 0.05
    cc: float = 2.0  # its weight in the loss, where KL's is 1
    nss: float = 0.1
    mirrored: float = 0.5
    seed: int = 0


def fit(viewings: Viewings, plan: Plan) -> gaze.Network:
    """Returns a running average of the weights."""
    torch.manual_seed(plan.seed)
    chance, device = random.Random(plan.seed), "cuda" if torch.cuda.is_available() else "cpu"
    towers, network = deepcopy(gaze.towers()).to(device), gaze.Network().to(device)
    pixels = torch.from_numpy(np.stack(viewings.pictures)).to(device).movedim(-1, 1)
    fixations = viewings.fixations.to(device)[:, None]
    truth = gaze.blurred(fixations, SIGMA)

    rates = [plan.head_rate, plan.adapter_rate]
    groups = [{"params": part.parameters()} for part in (network.heads, network.steering)]
    optimiser = torch.optim.AdamW(groups, weight_decay=plan.decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rates, plan.steps, pct_start=0.1, cycle_momentum=False)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(max(0, 1 - 8 / plan.steps)))
    order = torch.cat([torch.randperm(len(pixels)) for _ in range(plan.steps * plan.batch // len(pixels) + 1)])
    for rows in progress.track(order.to(device).split(plan.batch)[: plan.steps], "Training"):
        *shares, patches = chance.choice(_VIEWS)
        seen, looked, wanted = _view([pixels[rows], fixations[rows], truth[rows]], shares, plan.mirrored, chance)
        maps = gaze.resized(network(towers, seen / 255, int(patches)), wanted.shape[-2:])
        loss = scores.kl(maps, wanted) - plan.cc * scores.cc(maps, wanted) - plan.nss * scores.nss(maps, looked)
        optimiser.zero_grad()
        loss.mean().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        average.update_parameters(network)
    network.load_state_dict(average.module.state_dict())
    return network.cpu().eval()


def save(network: gaze.Network, path: Path) -> None:
    save_file({name: weights.half().contiguous() for name, weights in network.state_dict().items()}, path)


def _view(layers: list[Tensor], shares: list[float], mirrored: float, chance: random.Random) -> list[Tensor]:
    """Crops pictures and their maps alike, and mirrors some of them."""
    for axis, share in zip((-2, -1), shares, strict=True):
        whole = layers[0].shape[axis]
        kept = round(whole * share)
        start = chance.randint(0, whole - kept)
        layers = [layer.narrow(axis, start, kept) for layer in layers]
    flipped = torch.rand(len(layers[0]), 1, 1, 1, device=layers[0].device) < mirrored
    return [torch.where(flipped, layer.flip(-1), layer) for layer in layers]
