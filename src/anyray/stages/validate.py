"""Check the cohort, and stop the run if it is unsound."""

from pathlib import Path

from anyray.cohort.expectations import check_cohort
from anyray.config.cohort import Checks, Repeats
from anyray.errors import AnyrayError
from anyray.files import read_json, write_json
from anyray.store import ImageSet


def run(*, checks: Checks, repeats: Repeats, development: Path, test: Path, summary: Path, out: Path) -> None:
    sets = ImageSet.open(development), ImageSet.open(test)
    if sets[0].facts.key_id != sets[1].facts.key_id:
        raise AnyrayError("The two image sets were made with different pseudonym keys. Run ingest again.")
    outcomes = check_cohort(sets[0].table, sets[1].table, read_json(summary), checks, repeats)
    if failed := [f"- {one.name}: {one.observed}. {one.fix}" for one in outcomes if not one.passed]:
        raise AnyrayError(
            "\n".join(["The cohort failed these checks, so nothing is trained on it.", *failed])
        )
    listed = [{"name": one.name, "passed": one.passed, "observed": one.observed} for one in outcomes]
    write_json(out, {"format": 1, "passed": True, "checks": listed})
