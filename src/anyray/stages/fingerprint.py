"""Name what results depend on that DVC can't see: code, packages, weights, the key and the server."""

import os
import re
from pathlib import Path

from anyray import fingerprint
from anyray.cohort.pseudonyms import given_key_id
from anyray.config.crop import Crop
from anyray.config.learning import Train
from anyray.files import write_json


def run(*, crop: Crop, train: Train, out: Path) -> None:
    out.mkdir()
    write_json(
        out / "core",
        fingerprint.core() | {"weights": fingerprint.digest_weights(crop.segmenter, train.weights)},
    )
    write_json(out / "rest", fingerprint.rest())
    write_json(out / "key", given_key_id())
    write_json(
        out / "server", re.sub(r"//.*@", "//", os.environ.get("MLFLOW_TRACKING_URI", ""))
    )  # no password
