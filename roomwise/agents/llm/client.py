"""Talks to an OpenAI-compatible server, within one deadline for the whole answer."""

import os
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Any

import openai
from langchain_core.messages import AIMessage, BaseMessage
from langchain_openai import ChatOpenAI
from langsmith import tracing_context

from roomwise.agents.llm.reply import GaveUp
from roomwise.settings import Settings


class Client:
    def __init__(self, settings: Settings, tools: list[dict[str, Any]]) -> None:
        self._url, self._key = os.environ.get("OPENAI_BASE_URL") or None, os.environ.get("OPENAI_API_KEY")
        if not (self._url or self._key):
            raise GaveUp("neither OPENAI_API_KEY nor OPENAI_BASE_URL is set")
        self._settings, self._tools = settings, tools
        self._http = openai.DefaultHttpxClient(follow_redirects=False)
        self._deadline = time.monotonic() + settings.model_seconds

    def close(self) -> None:
        self._http.close()

    def send(self, messages: Sequence[BaseMessage], must_call: bool) -> AIMessage:
        """A socket's timeout restarts with every byte, so the wait is timed from outside, on another thread."""
        left = self._deadline - time.monotonic()
        reply: Future[AIMessage] = Future()

        def request() -> None:
            try:
                reply.set_result(self._request(messages, must_call, left))
            except Exception as error:  # a reply of the wrong shape can raise anything in the client
                reply.set_exception(error)

        try:
            if left <= 0:
                raise TimeoutError
            threading.Thread(target=request, daemon=True).start()
            return reply.result(left)
        except (TimeoutError, openai.APITimeoutError):
            raise GaveUp(f"the model took longer than {self._settings.model_seconds:g} s") from None
        except openai.APIStatusError as error:
            raise GaveUp(f"the model's server answered with HTTP {error.status_code}") from None
        except openai.APIConnectionError:
            raise GaveUp("the model's server couldn't be reached") from None
        except Exception:
            raise GaveUp("the model's reply couldn't be read") from None

    def _request(self, messages: Sequence[BaseMessage], must_call: bool, seconds: float) -> AIMessage:
        model = ChatOpenAI(
            model=self._settings.model or "",
            base_url=self._url,
            api_key=lambda: self._key or "none",  # the client wants one even for a local server
            http_client=self._http,
            timeout=seconds,
            max_retries=0,
            max_completion_tokens=self._settings.model_tokens,
            use_responses_api=False,
        )
        with tracing_context(enabled=False):  # LangSmith's variables would send the room to a second service
            return model.bind_tools(self._tools, tool_choice="required" if must_call else "auto").invoke(messages)
