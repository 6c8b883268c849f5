"""spaCy's English model: where it is, downloading it on first use, and loading it."""

import asyncio
import gc
import os
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from ontogap.cache import digest, models_folder
from ontogap.errors import ModelError
from ontogap.run import Run

MODEL = "en_core_web_sm-3.8.0"
_FOLDER_VARIABLE = "ONTOGAP_SPACY_FOLDER"
# The model's makers do not publish it on PyPI.
_CONDA_PACKAGE = f"noarch/spacy-model-{MODEL}-pyhd8ed1ab_0.conda"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_MAX_VOCABULARY = 100_000
_LOADING = threading.Lock()
_REMEDY = f"set {_FOLDER_VARIABLE} to a folder that holds spaCy's {MODEL} (the one with config.cfg)"


def model_identity() -> str:
    """A chosen folder may hold another model by the next run, so its name does not tell."""
    chosen = os.environ.get(_FOLDER_VARIABLE)
    return model_digest(Path(chosen)) if chosen else MODEL


def model_folder(run: Run) -> Path:
    if chosen := os.environ.get(_FOLDER_VARIABLE):
        return Path(chosen)
    folder = models_folder() / MODEL
    if not folder.exists():
        stage = "Downloading the English model (13 MB)"
        run.progress(stage, 0, 1)
        try:
            _download(folder)
        except Exception as error:  # py-rattler's errors share no narrower base class.
            raise ModelError(
                f"The English model {MODEL} could not be downloaded into {folder.parent}. "
                f"Check that folder and your connection to conda-forge, or {_REMEDY}."
            ) from error
        run.progress(stage, 1, 1)
    return folder


def model_digest(folder: Path) -> str:
    """The same for one model on any machine. Its record of itself has its name, version and scores."""
    try:
        return digest((folder / "meta.json").read_bytes())
    except OSError as error:
        raise _not_whole(folder) from error


def own_model_folder(wanted: str) -> Path:
    """A worker's copy of the model with this digest. It may be on another machine than the command."""
    if model_digest(folder := model_folder(Run.start(cache=False))) != wanted:
        raise ModelError(
            f"{folder} is not the command's spaCy model. Set {_FOLDER_VARIABLE} to a copy of that."
        )
    return folder


def load_model(folder: Path, entities: bool) -> Any:
    """The tagger, the parser and the lemmatiser, and if asked the finder of entities."""
    with _LOADING:
        if len(_model(folder, entities).vocab) > _MAX_VOCABULARY:  # spaCy keeps every word that it has met.
            _model.cache_clear()
            gc.collect()
        return _model(folder, entities)


@cache
def _model(folder: Path, entities: bool) -> Any:
    import spacy

    from ontogap.corpus.spacy_ops import OnnxOps

    try:
        model: Any = spacy.load(folder, exclude=["senter", "attribute_ruler", *([] if entities else ["ner"])])
    except (OSError, ValueError) as error:
        raise _not_whole(folder) from error
    model.tokenizer.max_cache_size = _MAX_VOCABULARY
    ops = OnnxOps()
    for _, component in model.pipeline:
        if network := getattr(component, "model", None):
            for layer in network.walk():
                layer.ops = ops
    return model


def _not_whole(folder: Path) -> ModelError:
    return ModelError(f"{folder} is not a whole spaCy model. Delete it if it is ontogap's, or {_REMEDY}.")


def _download(folder: Path) -> None:
    from rattler import Channel, Client
    from rattler.package_streaming import download_and_extract

    url = f"{Channel('conda-forge').base_url}{_CONDA_PACKAGE}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        with ThreadPoolExecutor(1) as thread:  # A notebook's own event loop forbids another in its thread.
            thread.submit(
                asyncio.run, download_and_extract(Client(), url, Path(scratch), bytes.fromhex(_SHA256))
            ).result()
        with suppress(OSError):  # Another run may have got there first.
            Path(scratch, "site-packages", "en_core_web_sm", MODEL).rename(folder)
