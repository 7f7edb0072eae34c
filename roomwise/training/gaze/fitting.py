"""Fits the heads to features that are computed once, on a GPU if there is one."""

from pathlib import Path

import torch
from safetensors import torch as safetensors
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from roomwise import progress
from roomwise.models.vision import gaze
from roomwise.training._files import write
from roomwise.training.gaze import scores
from roomwise.training.gaze.osie import SIGMA, Viewings

_BATCH = 4
_RATE = 1.5e-3
_CC, _NSS = 2.0, 0.1  # their weights in the loss, where KL's is 1


def fit(viewings: Viewings, epochs: int = 4, seed: int = 0) -> gaze.Network:
    """Returns a running average of the weights."""
    torch.manual_seed(seed)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    features = [gaze.features(picture) for picture in progress.track(viewings.pictures, "Looking at the pictures")]
    batches = torch.cat([torch.randperm(len(features)) for _ in range(epochs)]).split(_BATCH)
    network = gaze.Network().to(device)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(max(0, 1 - 8 / len(batches))))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, len(batches), pct_start=0.1, cycle_momentum=False)
    for rows in progress.track(batches, "Training"):
        towers = zip(*(features[row] for row in rows.tolist()), strict=True)
        inputs, fixations = [torch.cat(tower).to(device) for tower in towers], viewings.fixations[rows, None].to(device)
        optimiser.zero_grad()
        torch.autograd.backward(_loss(network(inputs), fixations))
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        average.update_parameters(network)
    network.load_state_dict(average.module.state_dict())
    return network.cpu().eval()


def save(network: gaze.Network, path: Path) -> None:
    write(path, safetensors.save({name: value.half().contiguous() for name, value in network.state_dict().items()}))


def _loss(maps: Tensor, fixations: Tensor) -> Tensor:
    """Each head answers for its own map, so that their mistakes differ."""
    looked = torch.nn.functional.adaptive_avg_pool2d(fixations, (maps.shape[-2], maps.shape[-1]))
    truth = gaze.blurred(looked, SIGMA * looked.shape[-1] / fixations.shape[-1])
    return (scores.kl(maps, truth) - _CC * scores.cc(maps, truth) - _NSS * scores.nss(maps, looked)).mean()
