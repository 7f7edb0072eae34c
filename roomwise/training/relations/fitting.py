"""Fits the network to both heads' examples at once."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from roomwise import progress
from roomwise.models.encoder import Encoder
from roomwise.models.relations import HEADS, Label, token_spans
from roomwise.training.relations.examples import Example
from roomwise.training.relations.network import Network

# SemEval's real prose teaches the interiors head too, where a label carries over.
_UNRELATED = ("Cause-Effect", "Instrument-Agency", "Message-Topic", "Product-Producer", "Member-Collection")
_CARRIED = {"Component-Whole": "partOf", **dict.fromkeys(_UNRELATED)}
_UNKNOWN = -100  # which the loss leaves out


class Features:
    """Examples as tensors with a row for each pair. Each sentence is encoded once."""

    def __init__(self, examples: Sequence[Example], encoder: Encoder) -> None:
        self.tokens: list[Tensor] = []
        spans, labels, odds = [], [], []
        for example in progress.track([example for example in examples if example.pairs], "Encoding sentences"):
            tokens = encoder.tokens(example.text)
            self.tokens += [torch.from_numpy(tokens.vectors).bfloat16()] * len(example.pairs)
            spans.append(token_spans(tokens, [pair for pair, _ in example.pairs]))
            labels += [_columns(label) for _, label in example.pairs]
            odds += [len(example.pairs) ** -0.5] * len(example.pairs)  # or long lists would crowd out the rest
        self.spans, self.labels = torch.from_numpy(np.concatenate(spans)), torch.tensor(labels)
        self.length, self.odds = torch.tensor([len(tokens) for tokens in self.tokens]), torch.tensor(odds)

    def inputs(self, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        tokens = torch.nn.utils.rnn.pad_sequence([self.tokens[row] for row in rows.tolist()], batch_first=True)
        return tokens, self.spans[rows], self.length[rows]

    def batches(self, size: int) -> Iterator[Tensor]:
        """Without end. Each holds sentences of about one length, so that little of it is padding."""
        while True:
            rows = self.odds.multinomial(min(len(self.odds), 100 * size))
            batches = rows[self.length[rows].argsort()].split(size)
            yield from (batches[index] for index in torch.randperm(len(batches)))


def fit(general: Features, interiors: Features, steps: int = 1900, seed: int = 0) -> Network:
    """Returns a running average of the weights."""
    torch.manual_seed(seed)
    network = Network()
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.98))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1.5e-3, total_steps=steps, pct_start=0.1)
    streams = [(features, features.batches(48)) for features in (general, interiors)]
    for step in progress.track(range(steps), "Training"):
        optimiser.zero_grad()
        for features, batches in streams:
            rows = next(batches)
            with torch.autocast("cpu", torch.bfloat16):
                outputs = network(*features.inputs(rows))
            losses = (
                torch.nn.functional.cross_entropy(output.float(), labels, label_smoothing=0.05, reduction="sum")
                for output, labels in zip(outputs, features.labels[rows].T, strict=True)
            )
            torch.autograd.backward([loss / len(rows) for loss in losses])
        optimiser.step()
        schedule.step()
        if step % 10 == 0:
            average.update_parameters(network)
    network.load_state_dict(average.module.state_dict())
    return network.eval()


def _columns(label: Label) -> tuple[int, int]:
    """A label's column in the interiors head and in the SemEval head."""
    interiors, semeval = HEADS.values()
    if label in interiors:
        return interiors.index(label), _UNKNOWN
    if label.relation not in _CARRIED:
        return _UNKNOWN, semeval.index(label)
    relation = _CARRIED[label.relation]
    return interiors.index(Label(relation, bool(relation) and label.backward)), semeval.index(label)
