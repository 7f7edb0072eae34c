"""Names the extra to install when an optional library is missing."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata, util

from roomwise.errors import Unavailable


@contextmanager
def needed(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise Unavailable(
            f"This needs the {extra} extra ({error.name} is missing). "
            f"In Roomwise's Python environment, run: {_command(extra)}"
        ) from None


def _command(extra: str) -> str:
    """It names the extra's own packages: Roomwise is on no index, and the wheel that it came from may be gone."""
    declared = (line.partition(";") for line in metadata.requires("roomwise") or ())
    wanted = [f'"{package.strip()}"' for package, _, marker in declared if re.search(f"extra == .{extra}.", marker)]
    return f"{'pip' if util.find_spec('pip') else 'uv pip'} install {' '.join(wanted)}"
