"""DualGCN (Li and others, ACL 2021) on any pretrained transformer, with its own arc scorer in place of a parser."""

from dataclasses import dataclass
from typing import NamedTuple
from unittest.mock import patch

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from roomwise.models.sentiment import ASPECT, CONTEXT, PADDING, POLARITIES

# torch-geometric 2.8 scripts two classes as it loads, which torch 2.16 no longer offers. Neither is used here.
with patch.object(torch.jit, "script", lambda definition: definition, create=True):
    from torch_geometric.nn import DenseGCNConv

_NEVER = -1e4  # a score that softmax turns to nothing, even in half precision
_REACH = 16  # arcs longer than this share one bias


@dataclass(frozen=True)
class Design:
    """The defaults are the whole model; each ablation switches something off."""

    syntax: bool = True
    semantics: bool = True
    orthogonal: float = 0.05  # the regularisers' weights
    differential: float = 0.3
    layers: int = 2
    width: int = 192
    dropout: float = 0.1


class Output(NamedTuple):
    logits: Tensor  # (batch, polarities)
    arcs: Tensor | None  # (batch, token, head), as logits; the first token stands for the root
    penalty: Tensor  # the weighted regularisers


class PairScorer(nn.Module):
    """Scaled dot products between two views of the tokens."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.query, self.key, self.scale = nn.Linear(inputs, width), nn.Linear(inputs, width), width**-0.5

    def forward(self, states: Tensor) -> Tensor:
        scores: Tensor = self.query(states) @ self.key(states).transpose(1, 2) * self.scale
        return scores


class ArcScorer(nn.Module):
    """Scores each token as the head of each other: a biaffine form (Dozat and Manning 2017), and a bias by distance."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.pairs = nn.Sequential(nn.Linear(inputs, 2 * width), nn.GELU(), PairScorer(2 * width, width))
        self.distance = nn.Parameter(-torch.arange(-_REACH, _REACH + 1).abs().float().log1p())

    def forward(self, states: Tensor) -> Tensor:
        places = torch.arange(states.shape[1], device=states.device)
        scores: Tensor = self.pairs(states) + self.distance[(places - places[:, None]).clamp(-_REACH, _REACH) + _REACH]
        return scores


class Exchange(nn.Module):
    """The mutual BiAffine step: each graph's nodes attend to the other's, and add what they find to their own."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.forms = nn.ModuleList(nn.Linear(width, width, bias=False) for _ in range(2))

    def forward(self, views: list[Tensor], nodes: Tensor) -> list[Tensor]:
        return [
            own + _attention(form(own) @ other.transpose(1, 2), nodes) @ other
            for form, own, other in zip(self.forms, views, views[::-1], strict=True)
        ]


class DualGCN(nn.Module):
    def __init__(self, encoder: PreTrainedModel, design: Design) -> None:
        super().__init__()
        hidden, width, graphs = encoder.config.hidden_size, design.width, design.syntax + design.semantics
        self.encoder, self.design = encoder, design
        self.roles = nn.Embedding.from_pretrained(torch.zeros(ASPECT + 1, hidden), freeze=False)
        self.arcs = ArcScorer(hidden, width) if design.syntax else None
        self.attention = PairScorer(hidden, width) if design.semantics else None
        self.narrow = nn.Linear(hidden, width)
        self.convolutions = nn.ModuleList(DenseGCNConv(width, width) for _ in range(design.layers * graphs))
        self.exchange = Exchange(width) if graphs == 2 else None
        self.dropout = nn.Dropout(design.dropout)
        self.classify = nn.Linear(hidden + (graphs or 1) * width, len(POLARITIES))

    def forward(self, ids: Tensor, roles: Tensor) -> Output:
        """Both are (batch, tokens), as `sentiment.read` gives them."""
        words = self.encoder.get_input_embeddings()(ids) + self.roles(roles)
        layers = self.encoder(
            inputs_embeds=words, attention_mask=roles != PADDING, output_hidden_states=True
        ).hidden_states
        states, nodes = self.dropout(layers[-1]), roles >= CONTEXT
        loops = torch.diag_embed(nodes.float())
        edges = nodes[:, :, None] & nodes[:, None, :]

        arcs, graphs, penalty = None, [], torch.zeros((), device=ids.device)
        if self.arcs:
            heads = nodes | (torch.arange(ids.shape[1], device=ids.device) == 0)
            arcs = self.arcs(layers[len(layers) // 2]).masked_fill(~heads[:, None], _NEVER)  # grammar lies midway
            chances = arcs.detach().float().softmax(-1) * edges  # only parses teach it, so that it stays a parser
            graphs.append(chances + chances.transpose(1, 2))
        if self.attention:
            graphs.append(attention := _attention(self.attention(states), nodes) * edges)
            penalty = self.design.orthogonal * _norm(attention @ attention.transpose(1, 2) - loops).mean()
        if self.exchange:
            penalty = penalty + self.design.differential * (1 / _norm(graphs[1] - graphs[0])).mean()

        views = self._convolve(self.narrow(states), [graph + loops for graph in graphs], nodes)
        aspect = (roles == ASPECT).float()[:, :, None]
        pooled = [(view * aspect).sum(1) / aspect.sum(1) for view in views]
        return Output(self.classify(torch.cat([states[:, 0], *pooled], -1)), arcs, penalty)

    def _convolve(self, states: Tensor, graphs: list[Tensor], nodes: Tensor) -> list[Tensor]:
        """The nodes as each graph sees them; with no graph, as they came."""
        if not graphs:
            return [states]
        views, convolutions = [states] * len(graphs), iter(self.convolutions)
        for _ in range(self.design.layers):
            views = [
                self.dropout(next(convolutions)(view, graph, add_loop=False).relu())
                for view, graph in zip(views, graphs, strict=True)
            ]
            if self.exchange:
                views = self.exchange(views, nodes)
        return views


def _attention(scores: Tensor, nodes: Tensor) -> Tensor:
    return scores.masked_fill(~nodes[:, None], _NEVER).softmax(-1)


def _norm(matrices: Tensor) -> Tensor:
    """Frobenius, kept off zero, where it has neither a gradient nor an inverse."""
    return (matrices.float().square().sum((1, 2)) + 1e-4).sqrt()
