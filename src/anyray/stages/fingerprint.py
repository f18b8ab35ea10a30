"""Digest the code, the package versions and the weights."""

from pathlib import Path

from anyray import fingerprint
from anyray.config.crop import Crop
from anyray.config.learning import Train
from anyray.files import write_json


def run(*, crop: Crop, train: Train, out: Path) -> None:
    own_weights = [Path(name).expanduser() for name in (crop.segmenter, train.weights) if name]
    out.mkdir()
    write_json(
        out / "core",
        fingerprint.core() | {"weights": fingerprint.digest_files(filter(Path.is_file, own_weights))},
    )
    write_json(out / "rest", fingerprint.rest())
