"""The `roomwise` command: parses arguments, calls Roomwise, prints. Each module here adds some commands."""

import gc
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
    gc.set_threshold(100_000)  # at the default of 700, collecting takes a fifth of the time spent on imports
    try:
        app()
    except RoomwiseError as error:
        print(" ".join(str(error).split()), file=sys.stderr)
        sys.exit(1 if isinstance(error, Unavailable) else 2)
