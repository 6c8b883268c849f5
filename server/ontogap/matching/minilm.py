"""The default encoder's network, rebuilt from its weights so that it multiplies in 8 bits.

The published 8-bit model scales each batch as a whole, so a string's vector would depend on its neighbours.
Here, each scale is a constant or belongs to one token.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontogap.graphs import Graph, session_of

Floats = NDArray[np.float32]
Ids = NDArray[np.int64]
Weights = Mapping[str, Floats]
Dense = Callable[[Graph, str, str, Floats, Floats], str]
"""Given a graph, a layer's name, its input, its weights and its bias, adds the layer to the graph."""

_LAYERS, _HEADS, _HEAD_WIDTH = 6, 12, 32
_FIRST_ID, _LAST_ID, _WORD_IDS = 101, 102, (1000, 30521)
_WEIGHT_LEVELS = 64
"""With more, sums would overflow on processors that have only AVX2."""
_HEADROOM = 1.1
_GELU_ZERO, _GELU_SPAN = 20, np.float32(2)
"""GELU is never below -0.17, which is 20 steps of the 235 that lead up to 2."""


def read_weights(file: str) -> Weights:
    import onnx

    graph = onnx.load(file).graph
    weights = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    # The file numbers its matrices, and only their nodes have telling names.
    products = (node for node in graph.node if node.op_type == "MatMul" and node.input[1] in weights)
    return weights | {
        node.name[1:].replace("/", ".").replace("MatMul", "weight"): weights[node.input[1]]
        for node in products
    }


def exact_model(weights: Weights) -> bytes:
    """From the `ids` of strings of one length to the means of their states."""
    graph = Graph(ids=np.int64)
    return graph.model(_network(graph, weights, _exact_dense))


def quantised_model(weights: Weights) -> bytes:
    """The same in 8 bits."""
    seen = _inputs_of_layers(weights)

    def dense(graph: Graph, name: str, states: str, matrix: Floats, bias: Floats) -> str:
        if name.endswith("output.dense") and "attention" not in name:
            return _scaled_by_token(graph, states, matrix, bias)
        return _scaled_by_channel(graph, states, matrix, bias, seen[name])

    graph = Graph(ids=np.int64)
    return graph.model(_network(graph, weights, dense))


def _network(graph: Graph, weights: Weights, dense: Dense) -> str:
    def layer(states: str, name: str) -> str:
        return dense(graph, name, states, weights[f"{name}.weight"], weights[f"{name}.bias"])

    def normalised_sum(one: str, other: str, name: str) -> str:
        scale, shift = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
        return graph("LayerNormalization", graph("Add", one, other), scale, shift, epsilon=1e-12)

    words, places, kinds = (
        weights[f"embeddings.{table}_embeddings.weight"] for table in ("word", "position", "token_type")
    )
    states = normalised_sum(
        graph("Cast", graph("Gather", words.astype(np.float16), "ids"), to=1),
        graph("Slice", places + kinds[0], [0], graph("Shape", "ids", start=1)),
        "embeddings",
    )
    for name in (f"encoder.layer.{number}" for number in range(_LAYERS)):
        attended = _attention(graph, weights, dense, states, f"{name}.attention.self")
        mixed = layer(attended, f"{name}.attention.output.dense")
        states = normalised_sum(states, mixed, f"{name}.attention.output")
        hidden = graph("Gelu", layer(states, f"{name}.intermediate.dense"))
        states = normalised_sum(states, layer(hidden, f"{name}.output.dense"), f"{name}.output")
    return graph("ReduceMean", states, axes=[1], keepdims=0)


def _attention(graph: Graph, weights: Weights, dense: Dense, states: str, name: str) -> str:
    """Nothing is padded, so there is no mask."""
    factors = {"query": _HEAD_WIDTH**-0.5, "key": 1, "value": 1}
    matrix, bias = (
        np.hstack([weights[f"{name}.{role}.{part}"] * factor for role, factor in factors.items()])
        for part in ("weight", "bias")
    )
    together = graph("Reshape", dense(graph, name, states, matrix, bias), [0, 0, 3, _HEADS, _HEAD_WIDTH])
    by_role = graph("Transpose", together, perm=[2, 0, 3, 1, 4])
    query, key, value = (graph("Gather", by_role, role) for role in range(3))
    shares = graph("Softmax", graph("MatMul", query, graph("Transpose", key, perm=[0, 1, 3, 2])), axis=-1)
    attended = graph("Transpose", graph("MatMul", shares, value), perm=[0, 2, 1, 3])
    return graph("Reshape", attended, [0, 0, _HEADS * _HEAD_WIDTH])


def _exact_dense(graph: Graph, name: str, states: str, matrix: Floats, bias: Floats) -> str:
    return graph("Add", graph("MatMul", states, matrix), bias)


def _inputs_of_layers(weights: Weights) -> dict[str, Floats]:
    """For strings of tokens from all over the vocabulary, which give the same ranges as real text."""
    sample = np.linspace(*_WORD_IDS, num=768, dtype=np.int64).reshape(8, -1).T.copy()
    sample[:, 0], sample[:, -1] = _FIRST_ID, _LAST_ID
    inputs: dict[str, str] = {}

    def dense(graph: Graph, name: str, states: str, matrix: Floats, bias: Floats) -> str:
        inputs[name] = states
        return _exact_dense(graph, name, states, matrix, bias)

    graph = Graph(ids=np.int64)
    _network(graph, weights, dense)
    values = session_of(graph.model(*inputs.values())).run(None, {"ids": sample})
    return {name: value.reshape(-1, value.shape[-1]) for name, value in zip(inputs, values, strict=True)}


def _scaled_by_channel(graph: Graph, states: str, matrix: Floats, bias: Floats, seen: Floats) -> str:
    """A few channels are ten times larger than the rest, so the weights take over half of each one's size."""
    sizes = np.sqrt(np.abs(seen).max(axis=0) / np.abs(matrix).max(axis=1))
    low, high = _HEADROOM * (seen / sizes).min(), _HEADROOM * (seen / sizes).max()
    step = np.float32((high - low) / 255)
    evened = graph("Mul", states, 1 / sizes)
    return _product(graph, evened, step, round(-low / step), matrix * sizes[:, None], bias)


def _scaled_by_token(graph: Graph, states: str, matrix: Floats, bias: Floats) -> str:
    """After GELU, it is a few tokens that are large."""
    span = graph("Max", graph("ReduceMax", states, axes=[-1]), _GELU_SPAN)
    shares = graph("Mul", states, graph("Reciprocal", span))
    product = _product(graph, shares, np.float32(1 / (255 - _GELU_ZERO)), _GELU_ZERO, matrix, "")
    return graph("Add", graph("Mul", product, span), bias)


def _product(graph: Graph, states: str, step: np.float32, zero: int, matrix: Floats, bias: Any) -> str:
    steps = np.abs(matrix).max(axis=0) / _WEIGHT_LEVELS
    codes = graph("QuantizeLinear", states, step, np.uint8(zero))
    levels = np.round(matrix / steps).astype(np.int8)
    return graph("MatMulIntegerToFloat", codes, levels, step, steps, np.uint8(zero), "", bias)
