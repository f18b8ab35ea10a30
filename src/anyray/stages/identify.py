"""Name what a container's results depend on besides its inputs. Kubeflow's cache can't see any of it."""

import os
from pathlib import Path

from anyray import fingerprint
from anyray.cohort.pseudonyms import KEY_VARIABLE, given_key_id
from anyray.config.crop import Crop
from anyray.config.learning import Train
from anyray.errors import AnyrayError
from anyray.ops.kubeflow.executor import installed_code


def run(*, crop: Crop, train: Train, code: Path, weights: Path, key: Path) -> None:
    given = os.environ.get(KEY_VARIABLE)
    if given is not None and not given.strip():
        raise AnyrayError(f"{KEY_VARIABLE} is empty. Put the study's pseudonym key in its Secret.")
    code.write_text(installed_code())
    weights.write_text(fingerprint.digest_weights(crop.segmenter, train.weights))
    key.write_text(given_key_id())
