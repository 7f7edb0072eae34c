"""Finds a pretrained model's files: in the user's folder, else in the hub's cache, else by downloading them."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from roomwise import progress, settings
from roomwise.errors import Unavailable

SENTENCES = "Xenova/all-MiniLM-L6-v2"
SIGLIP = "google/siglip2-base-patch16-224"
OWL = "google/owlvit-base-patch32"
DINO = "facebook/dinov2-small"
RESNET = "timm/resnet18.a1_in1k"


class Model(NamedTuple):
    purpose: str
    files: tuple[str, ...]  # they come together, so that one use online is enough for every use offline


MODELS = {
    # The 8-bit export is a 23 MB download against 90 MB, and embeds a question in 0.8 ms against 3.5 ms.
    SENTENCES: Model("every question", ("tokenizer.json", "onnx/model_quantized.onnx")),
    SIGLIP: Model("photos, scans, gaze, ratings and signs", ("config.json", "tokenizer.json", "model.safetensors")),
    OWL: Model("photos", ("config.json", "vocab.json", "merges.txt", "model.safetensors")),
    DINO: Model("photos and gaze", ("config.json", "model.safetensors")),
    RESNET: Model("studies", ("model.safetensors",)),
}

_MB = 10**6


def fetch(repository: str, files: Sequence[str] = (), folder: Path | None = None) -> Path:
    """The folder that holds the model. Nothing goes online if it is cached, or if the user has named a folder."""
    files = files or MODELS[repository].files
    if not (folder := folder or _own_folder(repository)):
        return _cached(repository, files) or _download(repository, files, None)
    if lacking := _lacking(folder, files):
        raise Unavailable(
            f"The folder {folder} has no {lacking[0]}. Fill it with `roomwise models --fetch`, "
            f"or copy the file from huggingface.co/{repository}."
        )
    return folder


def find(repository: str) -> Path | None:
    """Where the whole model is on this machine, if it is."""
    files, folder = MODELS[repository].files, _own_folder(repository)
    return _cached(repository, files) if not folder else None if _lacking(folder, files) else folder


def fill(repository: str) -> Path:
    """Downloads it if need be, to wherever `fetch` will look."""
    return find(repository) or _download(repository, MODELS[repository].files, _own_folder(repository))


def _own_folder(repository: str) -> Path | None:
    given = settings.load()
    return (given.encoder if repository == SENTENCES else None) or (given.pretrained and given.pretrained / repository)


def _lacking(folder: Path, files: Sequence[str]) -> list[str]:
    return [name for name in files if not (folder / name).is_file()]


def _cached(repository: str, files: Sequence[str]) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(repository, name) for name in files]
    return _root(str(paths[0]), files[0]) if all(isinstance(path, str) for path in paths) else None


def _root(path: str, name: str) -> Path:
    return Path(path).parents[name.count("/")]


def _download(repository: str, files: Sequence[str], folder: Path | None) -> Path:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # its retries and tips would bury our one line
    try:
        # Offline this fails at once, where a download would retry for half a minute.
        sizes = [get_hf_file_metadata(hf_hub_url(repository, name)).size or 0 for name in files]
        total = sum(sizes) // _MB + 1
        report = progress.reporter(f"Downloading {total:,} MB for {repository}", total, at_once=True)
        for number, name in enumerate(files):
            bar = _bar(report, sum(sizes[:number]))
            path = hf_hub_download(repository, name, local_dir=folder, tqdm_class=bar)
        report(total)
    except Exception as error:  # the hub's client raises its HTTP library's errors as well as its own
        if isinstance(error, OSError) and error.strerror:
            raise Unavailable(f"The model {repository} couldn't be saved: {error.strerror.lower()}.") from error
        raise Unavailable(
            f"The model {repository} couldn't be downloaded from huggingface.co. Connect and retry, or set "
            f"ROOMWISE_PRETRAINED to a folder whose {repository}/ holds {', '.join(files)}; "
            "`roomwise models --fetch` fills one on a connected machine."
        ) from error
    return _root(path, name)


def _bar(report: Callable[[int], None], earlier: int) -> Any:
    """The hub tells of progress only to a class of bar. This one draws nothing, and passes the megabytes on."""
    from huggingface_hub.utils import tqdm  # type: ignore[attr-defined]

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})  # type: ignore[no-untyped-call]
            self._written = self._received = options.get("initial", 0)

        def update(self, n: float | None = 1) -> None:
            self._written += n
            self.update_transfer(0)

        def update_transfer(self, n: float) -> None:
            """Some transports write long after they receive."""
            self._received += n
            report((earlier + min(max(self._written, self._received), self.total or 0)) // _MB)

        def set_transfer_postfix_str(self, *_: Any, **__: Any) -> None:
            pass

    return Bar
