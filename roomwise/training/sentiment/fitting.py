"""Fits a DualGCN to examples, on a GPU if there is one."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
import torch
from sklearn.metrics import f1_score
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import cross_entropy
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from roomwise import progress
from roomwise.models.dualgcn import Design, DualGCN
from roomwise.models.sentiment import CONTEXT, PADDING, Reading, read
from roomwise.training.sentiment.examples import Example

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
UNKNOWN = -1  # the head of a token that has no parse


@dataclass(frozen=True)
class Plan:
    encoder: str  # a name on the model hub, or a folder
    epochs: int
    rate: float  # the encoder's; the new layers learn at `fresh_rate`
    batch: int = 32
    fresh_rate: float = 3e-4
    parsing: float = 0.2  # the weight of the arc scorer's loss
    frozen: int = 0  # how many of the encoder's lower layers stay as they are, to save time
    seed: int = 0
    design: Design = field(default_factory=Design)


def tokenizer_of(encoder: str) -> Tokenizer:
    tokenizer = AutoTokenizer.from_pretrained(encoder).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def half_precision() -> torch.autocast:
    """Where the hardware has it: emulated, it is slower than full precision."""
    native = torch.cuda.is_bf16_supported(False) if DEVICE == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(DEVICE, torch.bfloat16, enabled=native)


def heads(reading: Reading, parse: Sequence[tuple[int, int]]) -> list[int]:
    """Each token's head. A word's first piece stands for it, and heads its other pieces; a root's head is token 0."""
    if not parse:
        return []
    starts = [start for start, _ in parse]
    words = {
        token: parse[bisect_right(starts, start) - 1]
        for token, (role, (start, _)) in enumerate(zip(reading.roles, reading.offsets, strict=True))
        if role >= CONTEXT
    }
    firsts = {start: token for token, (start, _) in reversed(words.items())}
    found = [UNKNOWN] * len(reading.ids)
    for token, (start, head) in words.items():
        found[token] = firsts[start] if token != firsts[start] else 0 if head == start else firsts.get(head, UNKNOWN)
    return found


class Table:
    """Examples as padded tensors on the device."""

    def __init__(self, tokenizer: Tokenizer, examples: Sequence[Example]) -> None:
        readings = read(tokenizer, [example.pair for example in examples])
        self.lengths = torch.tensor([len(reading.ids) for reading in readings])
        self.ids = self._padded([reading.ids for reading in readings], 0)
        self.roles = self._padded([reading.roles for reading in readings], PADDING)
        self.heads = self._padded([heads(r, e.parse) for r, e in zip(readings, examples, strict=True)], UNKNOWN)
        self.targets = torch.tensor([example.target for example in examples], device=DEVICE)

    def _padded(self, rows: list[list[int]], filler: int) -> Tensor:
        table = np.full((len(rows), int(self.lengths.max())), filler)
        filled = np.arange(table.shape[1]) < np.array([len(row) for row in rows])[:, None]
        table[filled] = np.fromiter(chain.from_iterable(rows), int)
        return torch.from_numpy(table).to(DEVICE)

    def batches(self, size: int, shuffle: bool = False) -> Iterator[tuple[Tensor, slice]]:
        """Indices into the tables. Rows of like length go together, to save on padding."""
        order = (self.lengths + (30 * torch.rand(len(self.lengths)) if shuffle else 0)).argsort()
        groups, widths = torch.split(order.to(DEVICE), size), torch.split(self.lengths[order], size)
        for i in torch.randperm(len(groups)).tolist() if shuffle else range(len(groups)):
            yield groups[i], slice(int(widths[i].max()))


@torch.no_grad()
def predict(network: DualGCN, table: Table) -> Tensor:
    """(examples, polarities), as logits."""
    network.eval()
    logits = torch.zeros(len(table.lengths), network.classify.out_features, device=DEVICE)
    for batch in table.batches(32):
        logits[batch[0]] = network(table.ids[batch], table.roles[batch]).logits
    return logits


def marks(scores: Tensor, targets: Tensor) -> tuple[float, float]:
    """Accuracy and macro-F1."""
    said, true = scores.argmax(1).cpu().numpy(), targets.argmax(1).cpu().numpy()
    return float((said == true).mean()), float(f1_score(true, said, average="macro"))


def untrained(plan: Plan) -> DualGCN:
    torch.manual_seed(plan.seed)
    encoder = AutoModel.from_pretrained(plan.encoder, dtype=torch.float32)
    encoder.get_input_embeddings().requires_grad_(False)  # words that training never meets keep their place
    network = DualGCN(encoder, plan.design)
    if plan.frozen:  # with all that lies below them, or gradients would still have to pass through
        for part in (network.roles, encoder.embeddings, encoder.encoder.layer[: plan.frozen]):
            part.requires_grad_(False)
    return network.to(DEVICE)


def fit(plan: Plan, examples: Sequence[Example], validation: Sequence[Example]) -> DualGCN:
    """The network as it stood after the epoch that did best on `validation`."""
    network, tokenizer = untrained(plan), tokenizer_of(plan.encoder)
    table, check = Table(tokenizer, examples), Table(tokenizer, validation)
    fresh = [weight for name, weight in network.named_parameters() if not name.startswith("encoder.")]
    groups: list[dict[str, object]] = [
        {"params": list(network.encoder.parameters())},
        {"params": fresh, "lr": plan.fresh_rate},
    ]
    optimiser = torch.optim.AdamW(groups, plan.rate, weight_decay=0.01, fused=True)
    steps = plan.epochs * -(-len(examples) // plan.batch)
    schedule = get_linear_schedule_with_warmup(optimiser, steps // 12, steps)
    best, kept = -1.0, {}
    for _ in progress.track(range(plan.epochs), f"Training on {plan.encoder}"):
        network.train()
        for batch in table.batches(plan.batch, shuffle=True):
            with half_precision():
                logits, arcs, penalty = network(table.ids[batch], table.roles[batch])
            loss = cross_entropy(logits.float(), table.targets[batch[0]]) + penalty
            if arcs is not None:
                taught = table.heads[batch].flatten()
                misses = cross_entropy(arcs.float().flatten(0, 1), taught, ignore_index=UNKNOWN, reduction="sum")
                loss = loss + plan.parsing * misses / (taught != UNKNOWN).sum().clamp(min=1)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        if (mark := sum(marks(predict(network, check), check.targets))) >= best:
            best, kept = mark, {name: weight.clone() for name, weight in network.state_dict().items()}
    network.load_state_dict(kept)
    return network.eval()
