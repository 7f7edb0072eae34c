"""The network. In the shapes, B is viewings, T seconds and K dimensions."""

from collections.abc import Sequence
from typing import NamedTuple, Self, cast

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from roomwise.models.aesthetics import stem

_SHARED, _VIDEO, _PUPIL, _GAZE, _HIDDEN = 16, 8, 4, 16, 24  # channels; the video's and the pupil's are for each task
_DROPOUT = 0.2
_LATEST = 1.0  # keep the last batch's statistics alone: running ones lag too far behind in so short a training


class Signal(NamedTuple):
    """Pupil images or attention maps, for the seconds that have one."""

    images: Tensor  # (seen.sum(), channels, height, width)
    seen: Tensor  # (B, T)


class Batch(NamedTuple):
    """Many people watch one video, and its frames are convolved once for them all."""

    frames: Tensor  # the stem's features of each video, end to end
    lengths: list[int]  # of each video
    watched: Tensor  # (B,): which video
    pupils: Signal | None = None
    gaze: Signal | None = None

    @classmethod
    def of(cls, videos: Sequence[Tensor], watched: Sequence[int]) -> Self:
        used, places = torch.tensor(watched).unique(return_inverse=True)
        chosen = [videos[index] for index in used]
        return cls(torch.cat(chosen).float(), [len(video) for video in chosen], places)

    @property
    def playing(self) -> Tensor:
        """(B, T): false after a video's end."""
        return torch.arange(max(self.lengths)) < torch.tensor(self.lengths)[self.watched, None]


def _layer(inputs: int, outputs: int, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, padding=kernel // 2, bias=False)
    return nn.Sequential(
        convolution, nn.BatchNorm2d(outputs, momentum=_LATEST), nn.ReLU(), nn.MaxPool2d(2, ceil_mode=True)
    )


class Stream(nn.Module):
    """Shared convolutions and, given `tasks`, one more for each. An image becomes (tasks or 1, width)."""

    def __init__(self, shared: Sequence[nn.Module], channels: int, tasks: int = 0, width: int = 0) -> None:
        super().__init__()
        self.shape = (tasks, width) if tasks else (1, channels)
        self.shared = nn.Sequential(*shared)
        # One convolution whose filters are dealt out to the tasks is the same as one for each.
        own = (nn.Conv2d(channels, tasks * width, 3, padding=1), nn.ReLU()) if tasks else ()
        self.own = nn.Sequential(*own)
        # Pooled features differ little from image to image, and a small study has too few steps to magnify that.
        self.scale = nn.BatchNorm1d(self.shape[0] * self.shape[1], momentum=_LATEST)

    def forward(self, images: Tensor) -> Tensor:
        maps: Tensor = self.own(self.shared(images.contiguous(memory_format=torch.channels_last)))
        pooled: Tensor = self.scale(maps.mean(dim=(2, 3)))
        return pooled.view(-1, *self.shape)

    def video(self, batch: Batch) -> Tensor:
        """(B, T, K, width)"""
        return pad_sequence(list(self(batch.frames).split(batch.lengths)), batch_first=True)[batch.watched]

    def signal(self, signal: Signal | None, batch: Batch) -> Tensor:
        """Zeros stand for what wasn't recorded, which is how the network runs on video alone."""
        features = torch.zeros(*batch.playing.shape, *self.shape)
        if signal and len(signal.images) > 1:
            features[signal.seen] = self(signal.images)
        return features


def _video_stream(tasks: int) -> Stream:
    layers = _layer(stem.CHANNELS, _SHARED, 1), _layer(_SHARED, _SHARED), _layer(_SHARED, _SHARED)
    return Stream(layers, _SHARED, tasks, _VIDEO)


class PerTask(nn.Module):
    """A linear layer for each task: (..., K, inputs) to (..., K, outputs)."""

    def __init__(self, tasks: int, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(tasks, inputs, outputs) / inputs**0.5)
        self.bias = nn.Parameter(torch.zeros(tasks, outputs))

    def forward(self, features: Tensor) -> Tensor:
        return torch.einsum("...ki,kio->...ko", features, self.weight) + self.bias


class Summary(NamedTuple):
    features: Tensor  # (B, K, hidden)
    attention: Tensor  # (B, T, K), which sums to one over T


class FrameAttention(nn.Module):
    """Each task weighs the seconds in its own way."""

    def __init__(self, tasks: int) -> None:
        super().__init__()
        self.score = PerTask(tasks, _HIDDEN, 1)

    def forward(self, states: Tensor, playing: Tensor) -> Summary:
        weights = self.score(states).masked_fill(~playing[:, :, None, None], -torch.inf).softmax(dim=1)
        return Summary((weights * states).sum(dim=1), weights[..., 0])


class MMTM(nn.Module):
    """The multimodal transfer module (Joze and others, 2020): each stream's channels are rescaled by both.

    Rescaling channels commutes with average pooling, so it is given features that are already pooled.
    """

    def __init__(self, first: int, second: int) -> None:
        super().__init__()
        joint = (first + second) // 2
        self.excite = nn.Sequential(nn.Linear(first + second, joint), nn.ReLU(), nn.Linear(joint, first + second))

    def forward(self, first: Tensor, second: Tensor) -> Tensor:
        both = torch.cat([first, second], dim=-1)
        return both + both * 2 * torch.sigmoid(self.excite(both))  # the residual keeps what was there before fusion


def _shared(lstm: nn.LSTM, features: Tensor) -> Tensor:
    """One LSTM over every task's sequence. (B, T, K, ·) in and out."""
    viewings, _, tasks, _ = features.shape
    states: Tensor = lstm(features.transpose(0, 1).flatten(1, 2))[0]
    return torch.unflatten(states, 1, (viewings, tasks)).transpose(0, 1)


class Temporal(nn.Module):
    """The temporal frame attention branch: frames and pupil images."""

    def __init__(self, tasks: int) -> None:
        super().__init__()
        self.frames = _video_stream(tasks)
        self.pupils = Stream([_layer(3, 8), _layer(8, 8)], 8, tasks, _PUPIL)
        self.lstm = nn.LSTM(_VIDEO + _PUPIL, _HIDDEN, num_layers=2)
        self.attend = FrameAttention(tasks)

    def forward(self, batch: Batch) -> Summary:
        features = torch.cat([self.frames.video(batch), self.pupils.signal(batch.pupils, batch)], dim=-1)
        summary: Summary = self.attend(_shared(self.lstm, features), batch.playing)
        return summary


class Spatial(nn.Module):
    """The spatial gaze-guided attention branch: frames and attention maps."""

    def __init__(self, tasks: int) -> None:
        super().__init__()
        self.frames = _video_stream(tasks)
        self.gaze = Stream([_layer(1, 4), _layer(4, 8), _layer(8, _GAZE)], _GAZE)
        self.mmtm = MMTM(_VIDEO, _GAZE)
        self.lstm = nn.LSTM(_VIDEO + _GAZE, _HIDDEN)
        self.own = nn.ModuleList(nn.LSTM(_HIDDEN, _HIDDEN, batch_first=True) for _ in range(tasks))
        self.attend = FrameAttention(tasks)

    def forward(self, batch: Batch) -> Summary:
        gaze = self.gaze.signal(batch.gaze, batch).expand(-1, -1, len(self.own), -1)
        shared = _shared(self.lstm, self.mmtm(self.frames.video(batch), gaze))
        states = torch.stack([lstm(own)[0] for lstm, own in zip(self.own, shared.unbind(2), strict=True)], dim=2)
        summary: Summary = self.attend(states, batch.playing)
        return summary


class Rater(nn.Module):
    """Branches, joined by two fully connected layers. It gives (B, K) logits."""

    def __init__(self, tasks: int, branches: Sequence[Temporal | Spatial]) -> None:
        super().__init__()
        self.branches = nn.ModuleList(branches)
        first, second = PerTask(tasks, len(branches) * _HIDDEN, _HIDDEN), PerTask(tasks, _HIDDEN, 1)
        self.head = nn.Sequential(nn.Dropout(_DROPOUT), first, nn.ReLU(), second)

    def forward(self, batch: Batch) -> Tensor:
        logits: Tensor = self.head(torch.cat([branch(batch).features for branch in self.branches], dim=-1))
        return logits[..., 0]


class DualBranch(Rater):
    def __init__(self, tasks: int) -> None:
        super().__init__(tasks, [Temporal(tasks), Spatial(tasks)])

    @property
    def temporal(self) -> Temporal:
        return cast(Temporal, self.branches[0])

    @property
    def spatial(self) -> Spatial:
        return cast(Spatial, self.branches[1])
