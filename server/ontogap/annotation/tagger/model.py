"""A trained model, and its file: gzipped JSON, so that opening one runs no code and damage shows."""

import base64
import gzip
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import BaseModel, ConfigDict

from ontogap.annotation.tagger.network import Network, Vocabulary
from ontogap.annotation.tagger.trees import Tree
from ontogap.annotation.tagger.trust import SIGNALS, Record, Trust
from ontogap.cache import digest
from ontogap.errors import InputError, ModelError
from ontogap.files import read_bytes
from ontogap.limits import gunzip

FORMAT, VERSION = "ontogap model", 1
BLEND_BELIEF = (1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -2.0)
"""The blend before any evidence: the record decides, and the network is not heard."""


@dataclass(frozen=True, eq=False)
class Model:
    wordings: dict[str, dict[str, float]]
    """Each labelled wording's classes, with the share of its uses that had each."""
    prefixes: list[str]
    trust: Trust
    network: Network
    blend: tuple[float, ...]
    """The weights by which the record and the network are combined."""
    source: str = ""
    digest: str = ""


class _Saved(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    format: str = FORMAT
    version: int = VERSION
    wordings: dict[str, dict[str, float]]
    prefixes: list[str]
    record: Record
    trees: list[Tree]
    blend: tuple[float, ...]
    vocabulary: Vocabulary
    weights: dict[str, str]
    """Little-endian 16-bit floats, in Base64."""


def to_bytes(model: Model) -> bytes:
    weights = model.network.weights
    saved = _Saved(
        wordings=model.wordings,
        prefixes=model.prefixes,
        record=model.trust.record,
        trees=model.trust.trees,
        blend=model.blend,
        vocabulary=model.network.vocabulary,
        weights={name: base64.b64encode(weights[name].astype("<f2").tobytes()).decode() for name in weights},
    )
    return gzip.compress(saved.model_dump_json().encode(), compresslevel=6, mtime=0)


def read_model(path: Path) -> Model:
    data = read_bytes(path)
    try:
        content = json.loads(gunzip(str(path), data))
        if content["format"] != FORMAT:
            raise ValueError("another format")
        if content["version"] != VERSION:
            raise ModelError(
                f"{path}: this model has format {content['version']}, and this ontogap reads {VERSION}. "
                "Train it again, or use the ontogap that trained it."
            )
        return _checked(_Saved.model_validate(content), str(path), digest(data))
    except (InputError, ValueError, LookupError, TypeError, RecursionError) as error:
        raise ModelError(
            f"{path}: this is not a model, or it is damaged. Give a file that `ontogap train` wrote."
        ) from error


def _checked(saved: _Saved, source: str, content_digest: str) -> Model:
    weights = {
        name: np.frombuffer(base64.b64decode(saved.weights[name]), "<f2").reshape(shape).astype(np.float32)
        for name, shape in saved.vocabulary.shapes().items()
    }
    if len(saved.blend) != len(BLEND_BELIEF) or not all(tree.is_whole(SIGNALS) for tree in saved.trees):
        raise ValueError("parts that do not fit")
    trust, network = Trust(saved.record, saved.trees), Network(saved.vocabulary, weights)
    return Model(saved.wordings, saved.prefixes, trust, network, saved.blend, source, content_digest)
