"""The two BiLSTMs of the layout classifier, in torch. Only training imports this."""

import torch
from torch import Tensor, nn

from roomwise.models.layout import PARTS, cuts, walls

_KNOTS = torch.tensor([0.0, 3, 6, 9, 12, 15, 18, 22, 26, 30, 35, 40, 50, 65])  # decimetres


class CodeEmbedding(nn.Module):
    """A vector for every code, made from its fields.

    A free row for each of 4,096 or 65,536 codes would leave most unseen, and learn nothing of 2.1 m from 2.0 m.
    """

    def __init__(self, bits: tuple[int, ...], lengths: int, width: int) -> None:
        """The last `lengths` fields are decimetres, and those before them are categories."""
        super().__init__()
        self.bits, self.categories = bits, len(bits) - lengths
        features = sum(2**count for count in bits[: self.categories]) + lengths * len(_KNOTS)
        self.project = nn.Linear(features, width)

    def forward(self, codes: Tensor) -> Tensor:
        features = []
        for index, count in enumerate(self.bits):
            field = (codes // 2 ** sum(self.bits[index + 1 :]) % 2**count).unsqueeze(-1)
            if index < self.categories:
                features.append((field == torch.arange(2**count)).float())
            else:
                features.append(((field.float() - _KNOTS) / 4).clamp(0, 1))
        vectors: Tensor = self.project(torch.cat(features, dim=-1))
        return vectors


class Tagger(nn.Module):
    """Log-probabilities for each step of a sequence of vectors."""

    def __init__(self, width: int, hidden: int, outputs: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, hidden, batch_first=True, bidirectional=True)
        self.out = nn.Linear(2 * hidden + width, outputs)
        self.drop = nn.Dropout(0.2)

    def forward(self, vectors: Tensor) -> Tensor:
        vectors = self.drop(vectors.relu())
        logits: Tensor = self.out(torch.cat([self.lstm(vectors)[0], vectors], dim=-1))
        return logits.log_softmax(-1)


class Segmenter(nn.Module):
    """(walls, stops) of 16-bit codes to (walls, stops, 2): whether the wall is divided there."""

    def __init__(self) -> None:
        super().__init__()
        self.embed, self.tag = CodeEmbedding(cuts.CODE, 2, 64), Tagger(64, 64, 2)

    def forward(self, codes: Tensor) -> Tensor:
        chances: Tensor = self.tag(self.embed(codes))
        return chances


class Labeller(nn.Module):
    """(rooms, segments) of 12-bit codes to (rooms, segments, labels, PARTS): the group, and where its middle is."""

    def __init__(self, labels: int, types: int, embedding: int = 256, hidden: int = 128) -> None:
        super().__init__()
        self.embed = CodeEmbedding(walls.CODE, 1, embedding)
        self.surroundings = nn.Linear(walls.SURROUNDINGS, embedding, bias=False)
        self.types = nn.Linear(types, embedding, bias=False)
        self.tag = Tagger(embedding, hidden, labels * PARTS)

    def forward(self, codes: Tensor, surroundings: Tensor, types: Tensor) -> Tensor:
        joint: Tensor = self.tag(self.embed(codes) + self.surroundings(surroundings) + self.types(types).unsqueeze(1))
        return joint.reshape(*codes.shape, -1, PARTS)
