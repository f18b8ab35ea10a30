"""The container's side of a task: what it is told, and what it must tell Kubeflow."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from anyray import fingerprint
from anyray.errors import AnyrayError
from anyray.files import read_json, remove, write_json
from anyray.imaging.folders import list_files

_NAMES = "names.json"


def inert_json(value: Any) -> str:
    """JSON that arrives as it left, though Kubernetes expands `$(NAME)` in arguments, and KFP `{{...}}`."""
    return json.dumps(value, separators=(",", ":")).replace("$", r"\u0024").replace("{{", r"\u007b\u007b")


def installed_code() -> str:
    return hashlib.sha256(repr((fingerprint.core(), fingerprint.rest())).encode()).hexdigest()[:16]


def require_code(expected: str) -> None:
    """A result is cached under the code that the run began with, so no other code may make it."""
    if installed_code() != expected:
        raise AnyrayError(
            "This task got another image than the run began with: its tag has moved. "
            "Start a new run, or name the image by its digest."
        )


def hide_names(snapshot: Path) -> None:
    """Number the images. KFP's launcher logs each path that it uploads, and names can be patients'."""
    images, names = snapshot / "images", []
    (snapshot / "numbered").mkdir()
    for number, file in enumerate(list_files([images])):
        names.append(file.relative_to(images).as_posix())
        file.rename(snapshot / "numbered" / str(number))
    remove(images)
    write_json(snapshot / _NAMES, names)


@contextmanager
def with_names(snapshot: Path) -> Iterator[Path]:
    """The snapshot as it was before `hide_names`, made of links."""
    if not (snapshot / _NAMES).exists():
        yield snapshot
        return
    snapshot = snapshot.absolute()
    with TemporaryDirectory() as scratch:
        for table in snapshot.glob("labels*"):
            Path(scratch, table.name).symlink_to(table)
        for number, name in enumerate(read_json(snapshot / _NAMES)):
            (link := Path(scratch, "images", name)).parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(snapshot / "numbered" / str(number))
        yield Path(scratch)


def receipt_path(executor_input: str) -> Path:
    return Path(json.loads(executor_input)["outputs"]["outputFile"])


def write_receipt(executor_input: str, outputs: Mapping[str, Path]) -> None:
    """List the finished artifacts. The numbers in a folder's metrics.json go along, for the UI."""
    artifacts = json.loads(executor_input)["outputs"].get("artifacts", {})
    listed = {
        name: {"artifacts": [{**artifacts[name]["artifacts"][0], "metadata": _metrics(path)}]}
        for name, path in outputs.items()
        if name in artifacts
    }
    path = receipt_path(executor_input)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_json(path, {"artifacts": listed})


def _metrics(output: Path) -> dict[str, float]:
    if not (path := output / "metrics.json").is_file():
        return {}
    metrics = read_json(path)
    mark = " (synthetic)" if metrics["synthetic"] else ""
    return {
        f"{variant} {name}{mark}": value
        for variant, values in metrics["variants"].items()
        for name, value in values.items()
    }
