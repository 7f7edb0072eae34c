"""The HTTP front end."""

from waitress.server import create_server

from roomwise.errors import BadInput
from roomwise.server.api import create_app
from roomwise.workspace import Roomwise

__all__ = ["create_app", "serve"]


def serve(workspace: Roomwise, host: str, port: int) -> None:
    try:
        server = create_server(create_app(workspace), host="127.0.0.1", port=port, threads=8)
    except OSError as error:
        raise BadInput(f"Port {port} can't be used ({error.strerror}). Choose another with --port.") from None
    print(f"Roomwise is at http://127.0.0.1:{port}", flush=True)
    server.run()
