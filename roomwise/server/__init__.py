"""The HTTP front end: the API, its documentation and the web page."""

from roomwise.server.app import create_app
from roomwise.server.wsgi import serve

__all__ = ["create_app", "serve"]
