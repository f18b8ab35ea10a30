"""What has a limit in seconds and no peer, on a finished and up-to-date study."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import anyray
from anyray.config import load_params, read_yaml
from anyray.imaging.phantoms import write_phantoms
from anyray.learning.chest_task import ChestTask
from anyray.learning.devices import use_device
from anyray.learning.loop import Training
from anyray.learning.recipes import Recipe
from anyray.store import ImageSet
from benchmarks.harness import take_turns

ANYRAY = Path(sys.executable).with_name("anyray")


def seconds(work: Callable[[], object], times: int) -> float:
    work()
    return statistics.median(timeit.repeat(work, number=1, repeat=times))


def command(*words: object) -> Callable[[], object]:
    return partial(subprocess.run, [str(word) for word in words], check=True, capture_output=True)


def training(study: Path, name: str) -> Training:
    """On one core. Its steps include the augmentation."""
    params, device = load_params(study / "params.yaml"), use_device("cpu")
    recipe = Recipe.resolve(name, params.variants[name], params.train)
    crops, normalised = (
        ImageSet.open(study / "work/crops/development"),
        ImageSet.open(study / "work/normalised" / name),
    )
    task = ChestTask(crops, normalised, np.arange(len(crops)) < 8, recipe, 0, device)
    network = recipe.network(params.crop.size, 0)
    return Training(network, recipe.objective, task, recipe.train, 0, device)


def importing(*modules: str) -> float:
    code = "import gc, os; gc.set_threshold(10**5); import anyray.cli, anyray.stages.runner, {}; os._exit(0)"
    return seconds(command(sys.executable, "-c", code.format(", ".join(modules))), 1)


def start_up(study: Path) -> tuple[float, float]:
    """What a whole `anyray run`, and a whole `dvc repro`, spend on starting Python and importing."""
    later = {"validate": "great_expectations", "ingest": "torch", "track": "mlflow", "promote": "mlflow"}
    counts = Counter(name.split("@")[0] for name in read_yaml(study / "dvc.lock")["stages"])
    module = {name: f"anyray.stages.{name}" for name in counts}
    return (
        importing(*module.values()) + sum(map(importing, later.values())),  # a fork's own are not shared
        sum(count * importing(module[name], later.get(name, "gc")) for name, count in counts.items()),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", type=Path)
    study = parser.parse_args().study
    print(f"anyray --help: {seconds(command(ANYRAY, '--help'), 9):.2f} s")
    print(f"anyray run, with nothing to do: {seconds(command(ANYRAY, 'run', study), 3):.1f} s")
    print(
        "starting every stage: {:.0f} s under anyray run, {:.0f} s under dvc repro".format(*start_up(study))
    )
    with tempfile.TemporaryDirectory() as scratch:
        write_phantoms(Path(scratch), training=1, others=0, side=2000)
        predict = partial(anyray.load(study / "models/xm/seed-0").predict, Path(scratch, "images"))
        assert predict()["score"].notna().all()
        print(f"predict, one 2,000 px DICOM: {1e3 * seconds(predict, 21):.0f} ms")
    trainings = {name: training(study, name) for name in ("xm", "dst", "robust")}
    steps = {name: partial(next, iter(each)) for name, each in trainings.items()}
    times, _ = take_turns(steps, repeats=40, warm_ups=3)
    means = {name: statistics.mean(taken) for name, taken in times.items()}
    totals = {name: means[name] * each.settings.steps for name, each in trainings.items()}
    for name, step in means.items():
        print(f"{name}: {1e3 * step:.0f} ms a step, {totals[name] / totals['xm']:.2f}x xm's training")


if __name__ == "__main__":
    main()
