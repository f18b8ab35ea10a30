"""A whole `quick` study from DICOM, beside one script made of the peers."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pandas as pd
from ruamel.yaml import YAML

from anyray.imaging.phantoms import write_phantoms
from anyray.ops.dvc import make_repository
from anyray.studies import write_study
from benchmarks.harness import Row, close, main, race

ANYRAY = Path(sys.executable).with_name("anyray")
VARIANTS = ("baseline", "he", "clahe", "um", "xm")  # the paper's: no peer has the others


def mean_auc(command: list, results: Path) -> float:
    subprocess.run(command, check=True, capture_output=True)
    return pd.read_csv(results).query("machine == 'phantom-dr'")["auc"].mean()


def rows(scratch: Path, small: bool) -> Iterator[Row]:
    """The preset as it is, on as many phantoms as the sample data has chests. Small: two seeds."""
    study, seeds = scratch / "study", 2 if small else 5
    source = {"images": "export/images", "labels": "export/labels.csv"}
    write_study(
        study, "quick", {"source": source, "cohort": {"train_on": "phantom-dr"}, "repeats": {"seeds": seeds}}
    )
    params = YAML().load(study / "params.yaml")
    params["variants"] = {name: params["variants"][name] for name in VARIANTS}
    YAML().dump(params, study / "params.yaml")
    write_phantoms(study / "export", training=530, others=256, side=512)
    make_repository(study)
    usual = [sys.executable, "-m", "benchmarks.usual_study", study, scratch / "usual.csv"]
    yield race(
        f"A `quick` study of 1,298 DICOM files: five variants, {seeds} seeds",
        partial(mean_auc, [ANYRAY, "run", study], study / "results/auc.csv"),
        {"one script": partial(mean_auc, usual, scratch / "usual.csv")},
        partial(close, "internal AUC", 0.03),
        2,
        repeats=1,
        warm_up=False,
    )


if __name__ == "__main__":
    main(rows)
