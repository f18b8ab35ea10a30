"""The files of a registered version: the pyfunc model, and beside it what the model learnt from."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from anyray.errors import AnyrayError
from anyray.ops.serving import WEIGHTS, save_pyfunc
from anyray.promotion.exposure import Exposure
from anyray.promotion.identity import model_digest

if TYPE_CHECKING:
    from mlflow import MlflowClient
    from mlflow.entities import Run
    from mlflow.entities.model_registry import ModelVersion

DIGEST = "model_digest"


def upload(client: MlflowClient, run: Run, folder: Path, exposure: Exposure) -> str:
    """Store the files with the run, and return the model's address."""
    place = f"registered/{model_digest(folder)[:16]}"
    with TemporaryDirectory() as scratch:
        save_pyfunc(folder, Path(scratch, "model"))
        Path(scratch, "exposure.json").write_text(exposure.model_dump_json(), "utf-8")
        client.log_artifacts(run.info.run_id, scratch, place)
    return f"{run.info.artifact_uri}/{place}/model"


@contextmanager
def model_folder(client: MlflowClient, version: ModelVersion) -> Iterator[Path]:
    """A checked, temporary copy of the version's JSON and safetensors. Its code is not even fetched."""
    with _download(client, version, f"model/{WEIGHTS}") as folder:
        try:
            intact = model_digest(folder) == version.tags[DIGEST]
        except ValueError, FileNotFoundError:
            intact = False
        if not intact:
            raise AnyrayError(
                f"The files of version {version.version} are not the ones that were registered."
            )
        yield folder


def check_files(client: MlflowClient, version: ModelVersion) -> None:
    """Raise unless the version can still be loaded, so that no alias ever moves to one that can't."""
    with model_folder(client, version):
        pass


def read_exposure(client: MlflowClient, version: ModelVersion) -> Exposure:
    with _download(client, version, "exposure.json") as path:
        try:
            return Exposure.model_validate_json(path.read_bytes())
        except ValueError:
            raise AnyrayError(
                "The record of what it trained on is damaged, or needs a newer anyray."
            ) from None


@contextmanager
def _download(client: MlflowClient, version: ModelVersion, path: str) -> Iterator[Path]:
    from mlflow.artifacts import download_artifacts, list_artifacts

    if DIGEST not in version.tags:
        raise AnyrayError(f"Version {version.version} of {version.name} was not registered by anyray.")
    place = client.get_model_version_download_uri(version.name, version.version).removesuffix("/model")
    parent, _, name = f"{place}/{path}".rpartition("/")
    if name not in (
        Path(each.path).name for each in list_artifacts(parent, tracking_uri=client.tracking_uri)
    ):
        raise AnyrayError(
            f"The files of version {version.version} are gone. Restore them, or delete the version."
        )
    with TemporaryDirectory() as scratch:
        yield Path(download_artifacts(f"{place}/{path}", dst_path=scratch, tracking_uri=client.tracking_uri))
