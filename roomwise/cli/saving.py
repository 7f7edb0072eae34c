"""Writes a command's files."""

import os
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from roomwise.errors import BadInput


def save(files: Iterable[tuple[Path, bytes]], make_folders: bool = False) -> list[Path]:
    """All of them or none, so that a full disk or a bad later input costs no file that was there."""
    drafts: dict[Path, Path | bytes] = {}
    path = Path()
    try:
        with ExitStack() as folders:
            for path, data in files:
                if make_folders:
                    path.parent.mkdir(parents=True, exist_ok=True)
                drafts[path] = data if path.exists() and not path.is_file() else _draft(path, data, folders)
            for path, draft in drafts.items():
                if isinstance(draft, bytes):
                    path.write_bytes(draft)  # a pipe or device
                else:
                    draft.replace(os.path.realpath(path))
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    return list(drafts)


def check_folder(folder: Path | None) -> None:
    """Before the work, so that it isn't wasted."""
    if folder and folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder} is a file; -o takes a folder.")


def check_stems(files: Iterable[Path], what: str) -> None:
    """For a command that names what it writes after each of its files."""
    if twins := [stem for stem, count in Counter(file.stem.casefold() for file in files).items() if count > 1]:
        raise BadInput(f"Two files are called '{twins[0]}', and would share {what}. Rename one.")


def _draft(path: Path, data: bytes, folders: ExitStack) -> Path:
    draft = Path(folders.enter_context(TemporaryDirectory(dir=Path(os.path.realpath(path)).parent))) / "draft"
    draft.write_bytes(data)
    if path.exists():
        draft.chmod(path.stat().st_mode)
    return draft
