"""Runs a native parser in a process of its own, where a damaged file's crash, hang or noise harms nothing."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable
from typing import TypeVar

from roomwise import extras, limits
from roomwise.errors import BadInput, RoomwiseError, TooLarge
from roomwise.readers.file import File

T = TypeVar("T")


def run(parse: Callable[[File], T], file: File, format: str) -> T:
    """`parse` works in an empty folder, which is removed afterwards."""
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    with tempfile.TemporaryDirectory(prefix="roomwise-") as folder:
        try:
            child = subprocess.run(
                [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"],
                input=pickle.dumps((parse, File(file.data, file.name))),
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=folder,
                env=os.environ | {"PYTHONPATH": path},
                timeout=limits.MODEL_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise TooLarge(f"it wasn't read within {limits.MODEL_SECONDS} s; export a smaller part of it") from None
    if child.returncode:
        raise BadInput(f"the {format} file is damaged or cut short")
    result: T | RoomwiseError = pickle.loads(child.stdout)
    if isinstance(result, RoomwiseError):
        raise result
    return result


def _serve() -> None:
    reply = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints stays out of the reply
    if sys.platform == "linux":
        import resource

        most = resource.getrlimit(resource.RLIMIT_DATA)[0]
        if not 0 <= most <= limits.MODEL_MEMORY_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (limits.MODEL_MEMORY_BYTES,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        with extras.needed("formats"):
            parse, file = pickle.load(sys.stdin.buffer)
            result = parse(file)
    except RoomwiseError as error:
        result = error
    except MemoryError:
        result = TooLarge(f"reading it takes more than {limits.MODEL_MEMORY_BYTES // 2**30} GB of memory")
    pickle.dump(result, reply)
    reply.close()
    os._exit(0)  # native libraries are slow to tidy up, and may crash in it
