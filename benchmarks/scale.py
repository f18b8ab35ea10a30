"""Whether time and memory hold as the cohort grows: `python -m benchmarks.scale`."""

import argparse
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from anyray.cohort.duplicates import SIDE, find_copies, thumbnail
from anyray.config.evaluation import Evaluate
from anyray.evaluation.comparisons import comparison_table
from anyray.evaluation.performance import auc_table
from anyray.evaluation.scores import Scores
from anyray.files import read_json
from anyray.imaging.phantoms import phantom, write_phantoms
from anyray.studies import study_files

STAGES = (
    "ingest --snapshot snapshot --development development --test test "
    "--summary cohort.json --ledger ledger.csv",
    "validate --development development --test test --summary cohort.json --out validation.json",
    "crop --frames development --out crops",
    "crop --frames test --out test-crops",
    "preprocess --variant xm --crops crops --out normalised",
)


def run_stage(arguments: str, folder: Path) -> tuple[float, int]:
    """Wall-clock seconds, and the peak of the resident bytes of the stage and its workers together."""
    start, peak = time.perf_counter(), 0
    stage = psutil.Popen(
        [Path(sys.executable).with_name("anyray"), "stage", *shlex.split(arguments)], cwd=folder
    )
    while stage.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(one.memory_info().rss for one in (stage, *stage.children(recursive=True))))
        time.sleep(0.05)
    if stage.returncode:
        raise subprocess.CalledProcessError(stage.returncode, arguments)
    return time.perf_counter() - start, peak


def pipeline(count: int, side: int, scratch: Path | None) -> Iterator[str]:
    """Phantoms as DICOM files, through the `paper` preset's stages."""
    with tempfile.TemporaryDirectory(dir=scratch) as name:
        folder = Path(name)
        write_phantoms(folder / "snapshot", training=count, others=0, side=side)
        changes = {"cohort": {"train_on": "phantom-dr"}, "repeats": {"seeds": 1}}
        (folder / "params.yaml").write_text(study_files("paper", changes)["params.yaml"], "utf-8")
        costs = {arguments.split()[0]: (0.0, 0) for arguments in STAGES}
        for arguments in STAGES:
            (before, most), (seconds, peak) = costs[arguments.split()[0]], run_stage(arguments, folder)
            costs[arguments.split()[0]] = before + seconds, max(most, peak)
        used = read_json(folder / "cohort.json")["used"]
    costs["all"] = sum(seconds for seconds, _ in costs.values()), max(peak for _, peak in costs.values())
    for stage, (seconds, peak) in costs.items():
        cost = f"{seconds:.1f} | {1e3 * seconds / count:.1f} | {peak / 1e6:,.0f}"
        yield f"| {count:,} | {used:,} | {stage} | {cost} |"


def duplicate_search(count: int) -> Callable[[], str]:
    """Each thumbnail is tiled from 16 phantoms, so all share a chest's layout. One in 100 is a noisy copy."""
    rng = np.random.default_rng(0)
    chests = [phantom(rng, 256, number % 2 == 1).pixels for number in range(min(count, 300))]
    sources = np.stack([thumbnail((pixels * 65535).astype(np.uint16)) for pixels in chests])
    thumbnails = np.empty((count, SIDE, SIDE), np.uint8)
    for top, left in np.ndindex(4, 4):
        tile = np.s_[:, top * SIDE // 4 : (top + 1) * SIDE // 4, left * SIDE // 4 : (left + 1) * SIDE // 4]
        thumbnails[tile] = sources[tile][rng.integers(len(sources), size=count)]
    copies = count // 100
    thumbnails[count - copies :] = (thumbnails[:copies] + rng.normal(0, 1, (copies, SIDE, SIDE))).clip(0, 255)
    planted = {(number, count - copies + number) for number in range(copies)}

    def work() -> str:
        found = set(find_copies(thumbnails))
        return f"{len(found & planted):,} of {copies:,} copies found, {len(found - planted)} false"

    return work


def evaluation(count: int) -> Callable[[], str]:
    """Five variants with five seeds each, on four machines, with two images to a patient."""
    rng, numbers = np.random.default_rng(0), np.arange(count)
    cases = pd.DataFrame({"image": numbers.astype(str), "patient": (numbers // 2).astype(str)}).assign(
        machine=(numbers // 2 % 4).astype(str), label=rng.integers(2, size=count), sex="", age=np.nan, view=""
    )
    parts = [
        cases.assign(variant=variant, seed=seed, score=cases["label"] + rng.normal(size=count))
        for variant in ("xm", "baseline", "he", "clahe", "um")
        for seed in range(5)
    ]
    rows = pd.concat(parts, ignore_index=True).assign(abnormal=lambda rows: rows["score"] > 0.5)

    def work() -> str:
        scores, settings = Scores.from_rows(rows), Evaluate(reference="xm")
        return (
            f"{len(auc_table(scores, settings))} AUCs, {len(comparison_table(scores, settings))} comparisons"
        )

    return work


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--images", type=int, nargs="*", default=[1_500, 15_000], help="cohort sizes")
    parser.add_argument("--rows", type=int, nargs="*", default=[1_500, 15_000, 150_000], help="table sizes")
    parser.add_argument("--side", type=int, default=512, help="of the generated files, in pixels")
    parser.add_argument("--scratch", type=Path, help="a folder with 3.2 MB free for each image")
    given = parser.parse_args(arguments)

    print("| Images | Used | Stage | Seconds | ms an image | Peak MB |\n" + "| --- " * 6 + "|")
    for count in given.images:
        print(*pipeline(count, given.side, given.scratch), sep="\n", flush=True)
    print("\n| Job | Rows | CPU seconds | µs a row | Result |\n" + "| --- " * 5 + "|")
    for job, prepare in (("duplicate search", duplicate_search), ("evaluation", evaluation)):
        prepare(100)()  # imports and caches
        for count in given.rows:
            work = prepare(count)
            start = time.process_time()
            result, seconds = work(), time.process_time() - start
            print(
                f"| {job} | {count:,} | {seconds:.2f} | {1e6 * seconds / count:.0f} | {result} |", flush=True
            )


if __name__ == "__main__":
    main()
