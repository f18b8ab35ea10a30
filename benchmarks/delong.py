"""Paired DeLong on a million cases, against R's pROC and MLstatkit."""

import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from anyray import stats
from benchmarks.harness import Row, main, race

Answer = tuple[float, ...]  # both AUCs, and z

# Starts and loads the data once, then runs the test for each line that it is sent.
_R = """
suppressMessages(library(pROC))
path <- commandArgs(TRUE)[1]
data <- matrix(readBin(path, "double", file.size(path) / 8), ncol = 3)
labels <- factor(data[, 1])
curve <- function(scores) roc(labels, scores, levels = c("0", "1"), direction = "<", quiet = TRUE)
requests <- file("stdin", "r")
while (length(readLines(requests, 1))) {
    test <- roc.test(curve(data[, 2]), curve(data[, 3]), method = "delong", paired = TRUE)
    cat(sprintf("%.17g", c(test$estimate, test$statistic)), "\\n")
    flush(stdout())
}
"""


@contextmanager
def proc(scratch: Path, columns: np.ndarray) -> Iterator[Callable[[], Answer]]:
    """pROC in an R that is already running, so that neither start-up nor loading is timed."""
    script, data = scratch / "delong.R", scratch / "delong.bin"
    script.write_text(_R)
    columns.tofile(data)
    pipe = subprocess.PIPE
    with subprocess.Popen(["Rscript", script, data], stdin=pipe, stdout=pipe, text=True) as r:

        def test() -> Answer:
            print(file=r.stdin, flush=True)
            if not (line := r.stdout.readline()):
                raise RuntimeError("R gave no answer. Is pROC installed? Debian calls it r-cran-proc.")
            return tuple(map(float, line.split()))

        yield test


def agree(ours: Answer, theirs: Answer) -> str:
    np.testing.assert_allclose(ours, theirs, rtol=1e-9)
    return "AUCs and z equal to 1e-9"


def rows(scratch: Path, small: bool) -> Iterator[Row]:
    """From labels and two models' scores in memory to a paired DeLong test."""
    from MLstatkit import Delong_test

    cases = 10_000 if small else 1_000_000
    rng = np.random.default_rng(0)
    labels = (rng.random(cases) < 0.3).astype(int)
    shared = rng.normal(size=cases)
    a, b = (gap * labels + shared + rng.normal(size=cases) for gap in (2.0, 1.9))

    def ours() -> Answer:
        test = stats.delong(labels, a, b)
        return test.auc_a, test.auc_b, test.z

    def mlstatkit() -> Answer:
        z, _, auc_a, auc_b = Delong_test(labels, a, b, return_ci=False)
        return auc_a, auc_b, -z  # its z is positive when b is better

    with proc(scratch, np.stack([labels, a, b])) as in_r:
        yield race(f"Paired DeLong, {cases:,} cases", ours, {"pROC": in_r, "MLstatkit": mlstatkit}, agree, 4)


if __name__ == "__main__":
    main(rows)
