"""Name what results depend on that DVC can't see: code, packages, weights, the key and the server.

Only DVC runs this stage, first and every time, so it also checks that this installation fits the study.
"""

import os
import re
from pathlib import Path

from anyray import fingerprint
from anyray.cohort.pseudonyms import given_key_id
from anyray.config.crop import Crop
from anyray.config.evaluation import Evaluate
from anyray.config.learning import Sweep, Train
from anyray.errors import AnyrayError
from anyray.files import write_json


def run(*, crop: Crop, train: Train, sweep: Sweep, evaluate: Evaluate, out: Path, format: str | None) -> None:
    if format not in (None, "1", "2"):  # the first dvc.yaml did not name its format
        raise AnyrayError(
            f"dvc.yaml has format {format}, from a later anyray. Install that to run this study."
        )
    _require_gpus(sweep=sweep.device, evaluate=evaluate.device)
    out.mkdir()
    write_json(
        out / "core",
        fingerprint.core() | {"weights": fingerprint.digest_weights(crop.segmenter, train.weights)},
    )
    write_json(out / "rest", fingerprint.rest())
    write_json(out / "key", given_key_id())
    server = re.sub(r"//.*@", "//", os.environ.get("MLFLOW_TRACKING_URI", ""))  # no password
    write_json(out / "server", server)


def _require_gpus(**devices: str) -> None:
    """These would be missed only after training. Preflight can't tell: on a cluster its pod has no GPU."""
    for section, device in devices.items():
        if device.startswith("cuda"):
            from anyray.learning.devices import find_device

            try:
                find_device(device)
            except AnyrayError as error:
                raise AnyrayError(f"params.yaml: {section}.device: {error}") from None
