"""Opens an ONNX model."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from onnxruntime import InferenceSession


def load_onnx(model: Path | bytes) -> "InferenceSession":
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # an input is too small to share; requests get a core each
    return onnxruntime.InferenceSession(model, options)
