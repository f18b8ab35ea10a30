"""Reaching MLflow: quietly, with bounded retries, and with errors that give no password away."""

import hashlib
import logging
import os
import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from anyray.errors import AnyrayError
from anyray.ops import embedded

if TYPE_CHECKING:
    from mlflow import MlflowClient

# A user's own values win. The retries wait about half a minute in all, which outlasts a restart.
_DEFAULTS = {
    "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "5",
    "MLFLOW_HTTP_REQUEST_BACKOFF_FACTOR": "1",
    "MLFLOW_HTTP_REQUEST_TIMEOUT": "60",
    "MLFLOW_DISABLE_AGENT_HINT": "true",
    "MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR": "false",
    "MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT": "true",
    "MLFLOW_UV_AUTO_DETECT": "false",
}
_SETTINGS_LOCK = threading.RLock()


@dataclass(frozen=True)
class Connection:
    client: MlflowClient
    artifact_root: str | None  # None where the server decides


def safe_key(name: str) -> str:
    """Any name as part of an MLflow key. Only a changed name gains a dot and a digest, so none collide."""
    plain = re.sub(r"[^A-Za-z0-9_-]+", "_", name)[:60]
    if name and plain == name:
        return name
    return f"{plain or '_'}.{hashlib.sha256(name.encode(errors='surrogatepass')).hexdigest()[:10]}"


@contextmanager
def tolerating(code: str) -> Iterator[None]:
    """Go on after one kind of MLflow error, such as RESOURCE_ALREADY_EXISTS."""
    from mlflow import MlflowException

    try:
        yield
    except MlflowException as error:
        if error.error_code != code:
            raise


@contextmanager
def connect(study: Path = Path(), *, create: bool = True) -> Iterator[Connection]:
    """The server that MLFLOW_TRACKING_URI names, or else the study's own store."""
    uri = os.environ.get("MLFLOW_TRACKING_URI", "").strip()
    if not (uri or create or (study / embedded.DATABASE).exists()):
        raise AnyrayError(
            f"There is no registry in {study.resolve()}. "
            "Go to a study that has run, or set MLFLOW_TRACKING_URI."
        )
    with _quiet():
        from botocore.exceptions import BotoCoreError, ClientError
        from mlflow import MlflowClient, MlflowException
        from sqlalchemy.exc import SQLAlchemyError

        try:
            if uri:
                yield Connection(MlflowClient(uri), None)
            else:
                own = embedded.open_store(study)
                yield Connection(MlflowClient(own, own), embedded.artifact_root(study))
        except (
            MlflowException,
            OSError,
            SQLAlchemyError,
            sqlite3.Error,
            BotoCoreError,
            ClientError,
        ) as error:
            raise AnyrayError(
                f"MLflow at {_address(uri) or embedded.DATABASE} could not be used: {_cause(error, uri)}.\n"
                "Nothing is lost: the trained models and results are kept. "
                "Run the same command again once MLflow works."
            ) from None


@contextmanager
def _quiet() -> Iterator[None]:
    """Settings last only for the call, since `anyray.load` runs inside other people's programs."""
    with _SETTINGS_LOCK, ExitStack() as undo:
        for name in _DEFAULTS.keys() - os.environ.keys():
            os.environ[name] = _DEFAULTS[name]
            undo.callback(os.environ.pop, name, None)
        import mlflow  # noqa: F401  It sets its loggers' levels on import.

        for logger in map(logging.getLogger, ("mlflow", "alembic", "urllib3")):
            undo.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL)
        yield


def _address(uri: str) -> str:
    """The URI without its user, password and query."""
    return re.sub(r"^(\w[\w+.-]*://)?.*@", r"\1", uri).partition("?")[0]


def _cause(error: BaseException, uri: str) -> str:
    """The system's words if it had any. MLflow's own may quote the URI, whole or in pieces."""
    link: BaseException | None = error
    while link is not None:
        if isinstance(link, OSError) and (link.strerror or isinstance(link, TimeoutError)):
            return link.strerror or "it did not answer in time"
        link = link.__cause__ or link.__context__
    if _address(uri) != uri:
        return str(getattr(error, "error_code", type(error).__name__))
    return " ".join(str(error).split())[:400].rstrip(".")
