"""New, unlabelled sentences for the teachers to label: a masked language model refills words of the old ones."""

from collections.abc import Sequence

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from roomwise.models.sentiment import ASPECT, CONTEXT, PADDING
from roomwise.training.sentiment.examples import Example
from roomwise.training.sentiment.fitting import DEVICE, Table, half_precision, tokenizer_of

ROUNDS = 3  # a few words at a time, so that each is chosen to suit the rest
SHARE = 0.15  # of the tokens, in each round
CHOICES = 40
TEMPERATURE = 1.3


@torch.no_grad()
def reworded(encoder: str, examples: Sequence[Example], seed: int = 0) -> list[Example]:
    """One variation on each example, less those that repeat another or lose their aspect."""
    torch.manual_seed(seed)
    tokenizer, marks = tokenizer_of(encoder), AutoTokenizer.from_pretrained(encoder)
    model = AutoModelForMaskedLM.from_pretrained(encoder).to(DEVICE).eval()
    table = Table(tokenizer, examples)
    pieces: list[list[int]] = []
    for batch in table.batches(256 if DEVICE == "cuda" else 16):
        ids, roles = table.ids[batch], table.roles[batch]
        visible = (roles != PADDING) & ((roles < CONTEXT).cumsum(1) <= 2)  # the aspect's repeat would give it away
        for _ in range(ROUNDS):
            hidden = (roles >= CONTEXT) & (torch.rand(ids.shape, device=DEVICE) < SHARE)
            with half_precision():
                logits = model(ids.masked_fill(hidden, marks.mask_token_id), attention_mask=visible).logits[hidden]
            scores, words = logits.topk(CHOICES)
            ids[hidden] = words.gather(1, (scores.float() / TEMPERATURE).softmax(1).multinomial(1))[:, 0]
        for row, parts in zip(ids.tolist(), roles.tolist(), strict=True):
            start, size, context = parts.index(ASPECT), parts.count(ASPECT), parts.count(CONTEXT)
            pieces += row[1:start], row[start : start + size], row[start + size : 1 + size + context]
    texts = tokenizer.decode_batch(pieces)
    found = {
        Example(before + aspect + after, len(before + aspect) - len(aspect.lstrip()), len(before + aspect))
        for before, aspect, after in zip(texts[::3], texts[1::3], texts[2::3], strict=True)
        if any(map(str.isalnum, aspect))
    }
    return sorted(found)
