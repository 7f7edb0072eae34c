"""The `roomwise` command: parses arguments, calls Roomwise, prints. Each module here adds some commands."""

import sys

from roomwise.cli import (  # noqa: F401
    asking,
    classifying,
    exporting,
    fetching,
    laying_out,
    looking,
    querying,
    rooms,
    searching,
    sentiment,
    serving,
    signs,
    training,
)
from roomwise.cli.common import app
from roomwise.errors import RoomwiseError, Unavailable

__all__ = ["app", "main"]


def main() -> None:
    try:
        app()
    except RoomwiseError as error:
        print(" ".join(str(error).split()), file=sys.stderr)
        sys.exit(1 if isinstance(error, Unavailable) else 2)
