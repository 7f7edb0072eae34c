"""Writes a DualGCN as ONNX, with 8-bit weights."""

import copy
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from roomwise.models.dualgcn import DualGCN
from roomwise.models.sentiment import ASPECT, CONTEXT, FRAME
from roomwise.training._exporting import to_onnx
from roomwise.training._files import write


class _Probabilities(nn.Module):
    def __init__(self, network: DualGCN) -> None:
        super().__init__()
        self.network = network

    def forward(self, ids: Tensor, roles: Tensor) -> Tensor:
        logits: Tensor = self.network(ids, roles).logits
        return logits.softmax(-1)


def export(network: DualGCN, path: Path) -> None:
    """For one sentence at a time, of any length."""
    roles = torch.tensor([[FRAME, CONTEXT, ASPECT, CONTEXT, FRAME, FRAME, FRAME]])
    tokens = {1: torch.export.Dim.DYNAMIC}
    model = to_onnx(
        _Probabilities(copy.deepcopy(network).cpu()).eval(),
        torch.ones_like(roles),
        roles,
        input_names=["ids", "roles"],
        dynamic_shapes=(tokens, tokens),
    )
    _shrink(model.graph)
    write(path, model.SerializeToString())


def _shrink(graph: onnx.GraphProto) -> None:
    """Stores each large matrix as bytes and scales, which the runtime multiplies out as it loads.

    Arithmetic stays in 32 bits: rounding the activations too would change labels, and differently on each processor.
    """
    looked_up = {node.input[0] for node in graph.node if node.op_type == "Gather"}
    for tensor in list(graph.initializer):
        name, matrix = tensor.name, numpy_helper.to_array(tensor)
        if matrix.ndim != 2 or matrix.size < 10_000:
            continue
        scale = np.abs(matrix).max(axis=int(name in looked_up), keepdims=True).clip(1e-8) / 127
        tensor.CopyFrom(numpy_helper.from_array((matrix / scale).round().astype(np.int8), f"{name}.bytes"))
        graph.initializer.append(numpy_helper.from_array(scale, f"{name}.scale"))
        graph.node.insert(0, helper.make_node("Mul", [f"{name}.floats", f"{name}.scale"], [name]))
        graph.node.insert(0, helper.make_node("Cast", [f"{name}.bytes"], [f"{name}.floats"], to=onnx.TensorProto.FLOAT))
