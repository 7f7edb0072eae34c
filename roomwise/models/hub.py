"""Finds a pretrained model's files: in the user's folder, else in the hub's cache, else by downloading them."""

from collections.abc import Sequence
from pathlib import Path

from roomwise import settings
from roomwise.errors import Unavailable


def fetch(repository: str, files: Sequence[str], folder: Path | None = None) -> Path:
    """The folder that holds `files`. A model that is cached is found without going online."""
    if root := settings.load().pretrained:
        folder = folder or root / repository
    if folder:
        if lacking := [name for name in files if not (folder / name).is_file()]:
            raise Unavailable(f"The folder {folder} has no {lacking[0]}; copy it from huggingface.co/{repository}.")
        return folder
    paths = [_cached_or_downloaded(repository, name, files) for name in files]
    return paths[0].parents[files[0].count("/")]


def _cached_or_downloaded(repository: str, name: str, files: Sequence[str]) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(repository, name), str):
        return Path(cached)
    try:
        return Path(hf_hub_download(repository, name))
    except Exception as error:  # the hub's client raises its HTTP library's errors as well as its own
        raise Unavailable(
            f"The model {repository} couldn't be downloaded from huggingface.co. Connect and retry, or set "
            f"ROOMWISE_PRETRAINED to a folder whose {repository}/ holds {', '.join(files)}."
        ) from error
