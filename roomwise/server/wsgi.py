"""Runs the app on waitress."""

import ctypes
import logging
import platform
import signal
import sys
from ipaddress import ip_address
from typing import Any

from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from roomwise import limits
from roomwise.errors import BadInput
from roomwise.server import problems
from roomwise.server.app import create_app
from roomwise.server.log import LOG
from roomwise.workspace import Roomwise

_SPARE_THREADS = 8  # so that long work never takes them all
_M_ARENA_MAX = -8


class _ProblemTask(ErrorTask):
    """What waitress refuses by itself, such as an oversized body, is a problem document too."""

    def execute(self) -> None:
        error = self.request.error  # type: ignore[attr-defined]
        body = problems.document(error.code).model_dump_json().encode()
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", problems.MEDIA_TYPE)]
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _ProblemTask


def _share_one_heap() -> None:
    """glibc gives threads heaps of their own, and each keeps what it frees, so memory would climb for minutes."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def serve(workspace: Roomwise, host: str, port: int, log: bool = False) -> None:
    host = "127.0.0.1" if host == "localhost" else host
    try:
        address = ip_address(host)
    except ValueError:
        raise BadInput(f"--host takes an IP address, such as 0.0.0.0, and '{host}' isn't one.") from None
    if not address.is_loopback and not workspace.settings.token:
        raise BadInput(f"Serving on {host} lets other machines in, so set ROOMWISE_TOKEN to a long random text first.")
    _share_one_heap()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    LOG.setLevel(logging.INFO if log else logging.WARNING)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server: Any = create_server(
            create_app(workspace),
            host=host,
            port=port,
            threads=limits.LONG_REQUESTS + _SPARE_THREADS,
            connection_limit=limits.CONNECTIONS,
            max_request_body_size=limits.UPLOAD_BYTES,
            asyncore_use_poll=True,
            ident="Roomwise",
        )
    except OSError as error:
        raise BadInput(f"Port {port} of {host} can't be used ({error.strerror}). Change --port or --host.") from None
    server.channel_class = _Channel
    workspace.warm_up()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the store is closed
    shown = "127.0.0.1" if address.is_unspecified else f"[{host}]" if address.version == 6 else host
    print(f"Roomwise is at http://{shown}:{server.effective_port}", flush=True)
    server.run()
