"""A BERT classifier's published weights as an 8-bit ONNX graph, so that it runs without PyTorch."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

_FUSED = "com.microsoft"
# Seven bits: without VNNI, a processor's sums of 8-bit products can overflow.
_LARGEST_WEIGHT = 63
_TABLES = {"words": "word", "sides": "token_type", "places": "position"}


@dataclass
class _Graph:
    weights: Mapping[str, NDArray[Any]]
    epsilon: float
    nodes: list[NodeProto] = field(default_factory=list)
    constants: list[TensorProto] = field(default_factory=list)

    def apply(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"step{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def linear(self, value: str, name: str) -> str:
        matrix, bias = self._parameters(name)
        scales = np.maximum(np.abs(matrix).max(axis=1), 1e-8) / _LARGEST_WEIGHT
        rounded = np.rint(matrix.T / scales).astype(np.int8)
        return self.apply("DynamicQuantizeMatMul", value, rounded, scales, "", bias, domain=_FUSED)

    def exact_linear(self, value: str, name: str) -> str:
        return self.apply("Gemm", value, *self._parameters(name), transB=1)

    def add_and_normalise(self, value: str, other: str, name: str) -> str:
        total, parameters = self.apply("Add", value, other), self._parameters(f"{name}.LayerNorm")
        return self.apply("LayerNormalization", total, *parameters, epsilon=self.epsilon)

    def _parameters(self, name: str) -> tuple[NDArray[Any], NDArray[Any]]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def _constant(self, array: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name


def classifier_graph(config: Mapping[str, Any], weights: Mapping[str, NDArray[Any]]) -> bytes:
    """Takes one unpadded sequence as `words`, `sides` and `places`, and gives its logit."""
    graph = _Graph(weights, config["layer_norm_eps"])
    words, sides, places = (
        graph.apply("Gather", weights[f"bert.embeddings.{table}_embeddings.weight"], ids)
        for ids, table in _TABLES.items()
    )
    state = graph.add_and_normalise(graph.apply("Add", words, sides), places, "bert.embeddings")
    for number in range(config["num_hidden_layers"]):
        state = _layer(graph, state, f"bert.encoder.layer.{number}", config["num_attention_heads"])
    first_token = graph.apply("Gather", state, np.array(0), axis=1)
    pooled = graph.apply("Tanh", graph.exact_linear(first_token, "bert.pooler.dense"))
    logit = graph.exact_linear(pooled, "classifier")

    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "n"]) for name in _TABLES]
    outputs = [helper.make_tensor_value_info(logit, TensorProto.FLOAT, [1, 1])]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "classifier", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )
    return bytes(model.SerializeToString())


def _layer(graph: _Graph, state: str, name: str, heads: int) -> str:
    views = [graph.linear(state, f"{name}.attention.self.{v}") for v in ("query", "key", "value")]
    attended = graph.apply("MultiHeadAttention", *views, domain=_FUSED, num_heads=heads)
    attended = graph.linear(attended, f"{name}.attention.output.dense")
    state = graph.add_and_normalise(attended, state, f"{name}.attention.output")
    wide = graph.apply("Gelu", graph.linear(state, f"{name}.intermediate.dense"), domain=_FUSED)
    narrow = graph.linear(wide, f"{name}.output.dense")
    return graph.add_and_normalise(narrow, state, f"{name}.output")
