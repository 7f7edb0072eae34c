"""What every eye tracker's export is read into."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


class Mark(NamedTuple):
    """A message or an event."""

    seconds: float
    text: str
    timed: bool = True  # false for what is only said about a trial, whose time is then the trial's start


@dataclass(frozen=True)
class Recording:
    """An unbroken run of samples: one stimulus, one trial or a whole sitting. What the tracker lost is NaN."""

    seconds: Array  # rising, from anywhere
    gaze: Array  # (samples, 2): shares of the width and the height, from the top left
    pupils: Array  # (samples, eyes): diameters, in any unit
    screen: float | None = None  # its width over its height, if `gaze` is on the screen and not on the stimulus
    participant: str = ""
    name: str = ""  # the sitting's
    stimulus: Sequence[str] = ()  # its names
    marks: Sequence[Mark] = ()
    onset: float | None = None  # when the stimulus appeared, if not with the first sample

    @property
    def length(self) -> float:
        return float(self.seconds[-1] - self.seconds[0]) if len(self.seconds) else 0.0

    def between(self, start: float, end: float) -> Self:
        """With its clock at zero at `start`."""
        kept = (self.seconds >= start) & (self.seconds < end)
        return replace(self, seconds=self.seconds[kept] - start, gaze=self.gaze[kept], pupils=self.pupils[kept])

    def gaze_on(self, aspect: float) -> Array:
        """On a video of this shape, which is taken to be centred and as large as the screen allows."""
        wider = (self.screen or aspect) / aspect
        stretch: Array = np.array([max(wider, 1), max(1 / wider, 1)])
        return (self.gaze - 0.5) * stretch + 0.5
