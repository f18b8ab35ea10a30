"""A study's own MLflow store: .anyray/mlflow.db, with the artifacts beside it."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

DATABASE = Path(".anyray", "mlflow.db")
_LOCATIONS = (
    ("experiments", "artifact_location"),
    ("runs", "artifact_uri"),
    ("model_versions", "source"),
    ("model_versions", "storage_location"),
)


def enclosing_study() -> Path:
    """The nearest study at or above the working folder, or else that folder."""
    here = Path.cwd()
    marks = (DATABASE, "params.yaml")
    return next((path for path in (here, *here.parents) if any((path / m).is_file() for m in marks)), here)


def artifact_root(study: Path) -> str:
    return (study.resolve() / DATABASE).with_name("artifacts").as_uri()


def open_store(study: Path) -> str:
    """The tracking URI of the study's store, which is made on first use."""
    database = study.resolve() / DATABASE
    if not database.exists():
        _create(database, artifact_root(study))
    follow_move(study)
    return _uri(database)


def _uri(database: Path) -> str:
    from sqlalchemy import URL

    return URL.create("sqlite", database=str(database)).render_as_string()


def _create(database: Path, root: str) -> None:
    """MLflow can't repair a database whose creation was cut short or raced, so it is built aside."""
    from mlflow.store.tracking.sqlalchemy_store import SqlAlchemyStore

    database.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(database.with_suffix(".lock")):
        if not database.exists():
            with TemporaryDirectory(prefix=".partial-", dir=database.parent) as scratch:
                fresh = Path(scratch, database.name)
                SqlAlchemyStore(_uri(fresh), root).engine.dispose()
                fresh.replace(database)


def follow_move(study: Path) -> None:
    """MLflow stores absolute locations. A moved study would lose its models, and a copy would share them."""
    database, root = study / DATABASE, artifact_root(study)
    if not database.exists():
        return
    with closing(sqlite3.connect(database, timeout=20)) as connection, connection:
        (default,) = connection.execute(
            "SELECT artifact_location FROM experiments ORDER BY experiment_id"
        ).fetchone()
        old, new = default.rpartition("/")[0] + "/", root + "/"
        if old != new:
            for table, column in _LOCATIONS:
                connection.execute(
                    f"UPDATE {table} SET {column} = :new || substr({column}, length(:old) + 1) "
                    f"WHERE substr({column}, 1, length(:old)) = :old",
                    {"old": old, "new": new},
                )
