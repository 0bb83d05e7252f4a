"""spaCy's small English model: found or fetched once, and loaded only when a sentence must be parsed."""

import logging
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, cast

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from yearline_models.errors import SetupError

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.pipeline import Lemmatizer

MODEL = "en_core_web_sm"
MODEL_VERSION = "3.8.0"
_FOLDER = f"{MODEL}-{MODEL_VERSION}"

_FETCH_SECONDS = 180  # for each of the two ways to fetch its 13 MB
_LOCK_SECONDS = 2 * _FETCH_SECONDS + 30  # long enough for another process to try both
_LASTING_STRINGS = 120_000  # the model comes with 85,000
_REMEMBERED_LEMMAS = 50_000

logger = logging.getLogger(__name__)
_lock = threading.RLock()


def load_language() -> "Language":
    """The process's one pipeline: tagger, parser and lemmatiser, without named entities."""
    with _lock:
        return _load()


@contextmanager
def borrowed_language() -> Iterator["Language"]:
    """The pipeline for one thread, with a vocabulary that stops growing.

    Copy what you need out of its documents inside the block: they may be invalid afterwards.
    """
    with _lock:
        language = _load()
        try:
            # Inside a zone even "the" is tokenised and described afresh, so the first words met are kept.
            with language.memory_zone() if len(language.vocab.strings) >= _LASTING_STRINGS else nullcontext():
                yield language
        finally:
            # Memory zones do not reach the lemmatiser, which would remember every word for ever.
            lemmas = cast("Lemmatizer", language.get_pipe("lemmatizer")).cache
            if len(lemmas) > _REMEMBERED_LEMMAS:
                lemmas.clear()


@cache
def _load() -> "Language":
    folder = _installed_model() or cached_model(user_cache_path("yearline"))
    with _torch_hidden():
        import spacy

        try:
            return spacy.load(folder, exclude=["ner", "senter"])
        except (OSError, ValueError) as error:
            raise SetupError(
                f"{folder}: spaCy cannot load this model ({type(error).__name__}); "
                f"delete the folder and run `python -m spacy download {MODEL}`"
            ) from error


def _installed_model() -> Path | None:
    spec = find_spec(MODEL)
    if spec is None or spec.origin is None:
        return None
    folder = Path(spec.origin).parent / _FOLDER
    return folder if folder.is_dir() else None


def cached_model(cache_dir: Path) -> Path:
    """The model's folder in the cache. One process fetches it while the others wait."""
    folder = cache_dir / _FOLDER
    if folder.is_dir():
        return folder
    remedy = f"install the model with `python -m spacy download {MODEL}`"
    try:
        cache_dir.mkdir(parents=True, exist_ok=True)
        with FileLock(cache_dir / f"{_FOLDER}.lock", timeout=_LOCK_SECONDS):
            if folder.is_dir() or _fetch(folder):
                return folder
    except Timeout as error:
        raise SetupError(
            f"{cache_dir}: another process is still fetching {MODEL}; wait, or {remedy}"
        ) from error
    except OSError as error:
        raise SetupError(f"{cache_dir}: cannot keep {MODEL} here ({error.strerror}); {remedy}") from error
    raise SetupError(
        f"spaCy's model {MODEL} is missing and could not be fetched; {remedy}, "
        "or put micromamba on PATH so that it can come from conda-forge"
    )


def _fetch(folder: Path) -> bool:
    logger.warning("Fetching spaCy's model %s (13 MB) into %s, once", MODEL, folder.parent)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix="fetching-") as scratch:
        for prefix, command in _fetch_commands(Path(scratch)):
            try:
                subprocess.run(
                    command, check=True, stdin=subprocess.DEVNULL, capture_output=True, timeout=_FETCH_SECONDS
                )
            except (OSError, subprocess.SubprocessError) as error:
                logger.info("Could not fetch %s: %s", MODEL, error)
                continue
            for fetched in prefix.rglob(f"{_FOLDER}/config.cfg"):
                fetched.parent.rename(folder)  # atomic, so nobody ever sees half a model
                return True
    return False


def _fetch_commands(scratch: Path) -> Iterator[tuple[Path, list[str]]]:
    """Each way to fetch the model, best first, with the folder that it fills."""
    prefix = scratch / "spacy"
    download = [sys.executable, "-m", "spacy", "download", _FOLDER, "--direct"]
    yield prefix, [*download, "--no-deps", "--target", str(prefix)]
    if micromamba := shutil.which("micromamba"):
        prefix = scratch / "conda"
        create = [micromamba, "create", "--yes", "--no-deps", "--always-copy", "--prefix", str(prefix)]
        yield prefix, [*create, "--channel", "conda-forge", f"spacy-model-{MODEL}={MODEL_VERSION}"]


class _TorchHider:
    """An import finder to which, on the thread that made it, torch is not installed."""

    def __init__(self) -> None:
        self._thread = threading.get_ident()

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "torch" and threading.get_ident() == self._thread:
            raise ModuleNotFoundError("torch is hidden while spaCy loads", name=name)


@contextmanager
def _torch_hidden() -> Iterator[None]:
    """Keep spaCy's thinc from importing torch, which costs seconds and hundreds of MB for nothing.

    Other threads, and this one afterwards, import torch as ever.
    """
    hider = _TorchHider()
    # New lists, as another thread may be walking the present one.
    sys.meta_path = [hider, *sys.meta_path]
    try:
        yield
    finally:
        sys.meta_path = [finder for finder in sys.meta_path if finder is not hider]
