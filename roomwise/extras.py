"""Names the extra to install when an optional library is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from roomwise.errors import Unavailable


@contextmanager
def needed(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise Unavailable(f'This needs {error.name}. In Roomwise\'s folder, run: pip install ".[{extra}]"') from None
