"""The two ways in which a model's turn ends."""

from dataclasses import dataclass
from typing import Literal

from roomwise.errors import Unavailable
from roomwise.tools.findings import Finding, Value


class GaveUp(Unavailable):
    """The model gave no usable answer. The reason is in our own words: it quotes no key, address or output."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True)
class Reply:
    text: str
    findings: list[Finding]
    value: Value = None
    unit: str | None = None
    quality: str | None = None
    status: Literal["answered", "needs_input"] = "answered"
