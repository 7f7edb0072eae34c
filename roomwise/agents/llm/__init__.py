"""The optional language model. It picks tools and words the answer; docs/llm.md says how it is kept honest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from roomwise.agents.llm.reply import GaveUp, Reply
from roomwise.settings import Settings
from roomwise.tools.findings import Context, Finding

__all__ = ["Assistant", "GaveUp", "Reply", "connect"]


@dataclass(frozen=True)
class Assistant:
    settings: Settings

    def answer(
        self,
        question: str,
        context: Context,
        history: Sequence[tuple[str, str]] = (),
        on_finding: Callable[[Finding], None] = lambda finding: None,
    ) -> Reply:
        """`history` holds the earlier questions, each with its answer. Raises GaveUp."""
        from roomwise.agents.llm import loop  # LangChain takes seconds to import

        return loop.answer(self.settings, question, context, history, on_finding)


def connect(settings: Settings) -> Assistant | None:
    """None unless a model is named. Nothing is sent until a question is asked."""
    return Assistant(settings) if settings.model else None
