"""One line for each request. It names the route, so no token, query, id or text of a user's can reach the log."""

import logging
import time

from flask import Flask, Response, g, request

LOG = logging.getLogger("roomwise.requests")


def install(app: Flask) -> None:
    @app.before_request
    def start() -> None:
        g.started = time.monotonic()

    @app.after_request
    def note(response: Response) -> Response:
        asked = f"{request.method} {request.url_rule}" if request.url_rule else "(no route)"
        LOG.info(
            "%s %s %d %.0f ms", request.remote_addr, asked, response.status_code, 1e3 * (time.monotonic() - g.started)
        )
        return response
