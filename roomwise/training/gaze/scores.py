"""The MIT saliency benchmark's measures. Each takes maps in the last two axes, and gives a score for each map."""

import torch
from torch import Tensor

_MAP = -2, -1
_EPSILON = 2.2204e-16  # the benchmark's own


def cc(maps: Tensor, truth: Tensor) -> Tensor:
    """Pearson's correlation with the blurred fixations."""
    return (_standard(maps) * _standard(truth)).mean(_MAP)


def nss(maps: Tensor, fixations: Tensor) -> Tensor:
    """The mean at the fixated pixels, in standard deviations above the map's mean."""
    return (_standard(maps) * _shares(fixations > 0)).sum(_MAP)


def kl(maps: Tensor, truth: Tensor) -> Tensor:
    """Kullback-Leibler divergence: lower is better."""
    truth = _shares(truth)
    return (truth * ((truth + _EPSILON).log() - (_shares(maps) + _EPSILON).log())).sum(_MAP)


def sim(maps: Tensor, truth: Tensor) -> Tensor:
    """The share that the two densities have in common."""
    return torch.minimum(_shares(maps), _shares(truth)).sum(_MAP)


def auc_judd(density: Tensor, fixations: Tensor) -> Tensor:
    """The area under one map's ROC curve, with a threshold at each fixated pixel's value."""
    hits, others = density[fixations > 0].sort().values, density[fixations == 0].sort().values
    thresholds = torch.cat([hits.new_tensor([torch.inf]), hits.flip(0), hits.new_tensor([-torch.inf])])
    true, false = (1 - torch.searchsorted(values, thresholds) / len(values) for values in (hits, others))
    return torch.trapezoid(true, false)


def _shares(maps: Tensor) -> Tensor:
    return maps / maps.sum(_MAP, keepdim=True)


def _standard(maps: Tensor) -> Tensor:
    return (maps - maps.mean(_MAP, keepdim=True)) / maps.std(_MAP, correction=0, keepdim=True)
