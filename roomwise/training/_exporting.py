"""Turns a torch network into ONNX that is fit to ship."""

from typing import Any

import onnx
import torch


def to_onnx(network: torch.nn.Module, *samples: torch.Tensor, **options: Any) -> onnx.ModelProto:
    """`options` are those of `torch.onnx.export`."""
    program = torch.onnx.export(network, samples, verbose=False, **options)
    assert program
    model: onnx.ModelProto = program.model_proto
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer, *graph.value_info):
        del part.metadata_props[:]  # stack traces, with the paths of whoever trained it
    return model
