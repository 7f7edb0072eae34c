from contextlib import ExitStack

import pytest

from benchmarks.llm_faults import Server


@pytest.fixture
def serve(monkeypatch):
    """Starts a scripted model and names it in the environment, with no key."""
    with ExitStack() as stack:

        def start(*script):
            server = stack.enter_context(Server(*script))
            monkeypatch.setenv("ROOMWISE_MODEL", "scripted")
            monkeypatch.setenv("OPENAI_BASE_URL", server.url)
            monkeypatch.delenv("OPENAI_API_KEY", raising=False)
            return server

        yield start
