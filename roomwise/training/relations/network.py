"""The relation CNN: convolutions over a frozen encoder's tokens and their positions, pooled piece by piece."""

from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from roomwise.models.encoder import LAYERS, WIDTH
from roomwise.models.relations import HEADS
from roomwise.training._exporting import to_onnx
from roomwise.training._files import write

_REACH = 24  # tokens: farther ones share a position


class Network(nn.Module):
    def __init__(self, width: int = 192, depth: int = 3, dropout: float = 0.25) -> None:
        super().__init__()
        self.drop, self.blank = nn.Dropout(dropout), nn.Dropout1d(0.1)
        self.project = nn.Linear(len(LAYERS) * WIDTH, width)
        self.positions = nn.ModuleList(nn.Embedding(2 * _REACH + 1, width) for _ in range(2))
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(depth + 1))
        self.convolutions = nn.ModuleList(nn.Conv1d(width, width, 3, padding=2**i, dilation=2**i) for i in range(depth))
        self.mix = nn.Sequential(nn.Dropout(dropout), nn.Linear(6 * width, 384), nn.GELU(), nn.Dropout(dropout))
        self.heads = nn.ModuleList(nn.Linear(384, len(labels)) for labels in HEADS.values())
        for parameter in self.positions.parameters():
            nn.init.normal_(parameter, std=0.2)

    def forward(self, tokens: Tensor, spans: Tensor, length: Tensor) -> tuple[Tensor, ...]:
        """Each head's log-probabilities. `tokens` and `length` hold a sentence for each pair, or one for them all."""
        at = torch.arange(tokens.shape[1], device=tokens.device)[None]
        start1, end1, start2, end2 = (spans[:, i, None] for i in range(4))
        real = at < length[:, None]
        x = self.blank(self.project(self._thinned(tokens.flatten(2))))
        for position, start, end in zip(self.positions, (start1, start2), (end1, end2), strict=True):
            x = x + position((at - start).clamp(-_REACH, 0) + (at - end + 1).clamp(0, _REACH) + _REACH).to(x.dtype)
        for norm, convolution in zip(self.norms, self.convolutions, strict=False):
            x = x + self._thinned(nn.functional.gelu(convolution((norm(x) * real[..., None]).mT).mT))
        x = self.norms[-1](x)
        first, second = (at >= start1) & (at < end1), (at >= start2) & (at < end2)
        pieces = (at < start1, first, (at >= end1) & (at < start2), second, (at >= end2) & real)
        pooled = [(x - 100 * (~piece[..., None]).to(x.dtype)).max(1).values.clamp(min=-3) for piece in pieces]
        stretch = ((at >= start1) & (at < end2))[..., None]
        mixed = self.mix(torch.cat([*pooled, (x * stretch).sum(1) / stretch.sum(1).clamp(min=1)], 1))
        return tuple(head(mixed).log_softmax(1) for head in self.heads)

    def _thinned(self, x: Tensor) -> Tensor:
        """Dropout with one mask for a whole sentence, which takes far fewer random numbers."""
        return x * self.drop(torch.ones_like(x[:, :1])) if self.training else x

    def export(self, path: Path) -> None:
        """As ONNX, with the large weights stored at half precision."""
        pairs, tokens = torch.export.Dim("pairs"), torch.export.Dim("tokens")
        model = to_onnx(
            self.cpu().eval(),
            torch.zeros(1, 9, len(LAYERS), WIDTH),
            torch.tensor([[1, 2, 4, 5]] * 3),
            torch.tensor([9]),
            output_names=list(HEADS),
            dynamic_shapes=({1: tokens}, {0: pairs}, None),
        )
        graph = model.graph
        for weight in graph.initializer:
            if (values := onnx.numpy_helper.to_array(weight)).dtype == np.float32 and values.size > 1000:
                half = f"{weight.name}.half"
                graph.node.insert(0, onnx.helper.make_node("Cast", [half], [weight.name], to=onnx.TensorProto.FLOAT))
                weight.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), half))
        write(path, model.SerializeToString())
