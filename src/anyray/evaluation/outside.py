"""Anyone's scores: a long table, with a row for each model and case, or a wide one, with a column a model."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from anyray.cohort.columns import names_for
from anyray.config.base import suggest
from anyray.errors import AnyrayError
from anyray.evaluation import cells
from anyray.evaluation.scores import Scores
from anyray.tables import is_blank, plain, read_table
from anyray.terminal import console

# The usual names of each role's column. The first that the table has is taken.
NAMES = {
    "label": ("label", "labels", "truth", "ground truth", "y true", "y", "target", "outcome"),
    "score": ("score", "scores", "y score", "probability", "prob", "rating", "prediction", "y pred"),
    "model": ("variant", "model", "method", "treatment", "modality"),
    "repeat": ("seed", "repeat", "run", "reader"),
    "case": ("case", "case id", "image", "image id", "file", "filename", "path", "id"),
    "machine": ("machine", "site", "scanner", "dataset"),
    "patient": (*names_for("patient"), "cluster"),
}
_NEVER_SCORES = ("age", "sex", "gender", "view", "fold", "index", "column 1", "unnamed 0")
_KNOWN = {plain(name) for names in (*NAMES.values(), _NEVER_SCORES) for name in names}


def read_scores(
    path: Path,
    columns: Mapping[str, str | None],
    score_columns: Sequence[str] = (),
    positive: str | None = None,
    threshold: float | None = None,
) -> Scores:
    """`columns` gives the column of any role in NAMES whose name is not a usual one, or "" if it has none."""
    table = _read(path, [*_KNOWN, *filter(None, columns.values()), *score_columns])
    named = {role: _column(table, name) for role, name in columns.items() if name}
    chosen = list(dict.fromkeys(_column(table, name) for name in score_columns))
    free = {
        plain(name): name for name in table if name not in (*named.values(), *chosen) and any(table[name])
    }
    usual = {role: [free[key] for key in map(plain, names) if key in free] for role, names in NAMES.items()}
    roles = {role: found[0] for role, found in usual.items() if found and columns.get(role) != ""} | named
    if "label" not in roles:
        raise AnyrayError(
            f"No column is called label. Name it with --label. The table has: {_listed(table)}."
        )
    chosen = chosen or _score_columns(table, roles, usual["score"])
    if "model" in roles and len(chosen) > 1:
        raise AnyrayError(
            f"Column {roles['model']!r} names the models, so one column holds the scores, but "
            f"{_listed(table[chosen])} all could. Name it with --score, or give --model ''."
        )
    taken = [f"{role} from {name!r}" for role, name in roles.items() if role != "score"]
    console.print(f"Columns: {', '.join(taken)}, scores from {_listed(table[chosen])}.")

    rows = _cases(table, roles, positive)
    parts = []
    for name in chosen:
        variant = table[roles["model"]] if "model" in roles else name
        parts.append(rows.assign(variant=variant, score=cells.to_scores(table[name])))
    rows = pd.concat(parts)
    _check_complete(rows)
    return Scores.from_rows(rows if threshold is None else rows.assign(abnormal=rows["score"] >= threshold))


def _read(path: Path, names: Sequence[str]) -> pd.DataFrame:
    if path.suffix.lower() == ".parquet":
        try:
            table = pd.read_parquet(path).astype(str).fillna("")
        except (OSError, ValueError, ImportError) as error:
            raise AnyrayError(f"{path} can't be read as Parquet: {error}") from None
        table.index = pd.RangeIndex(1, len(table) + 1)
    else:
        table = read_table(path, names)
    if table.empty:
        raise AnyrayError("The table has no rows below its header.")
    return table


def _listed(table: pd.DataFrame) -> str:
    return ", ".join(repr(name[:40]) for name in table.columns[:20])


def _column(table: pd.DataFrame, name: str) -> str:
    if name in table:
        return name
    if found := [column for column in table if plain(column) == plain(name)]:
        return found[0]
    raise AnyrayError(f"No column is called {name!r}. {suggest(name, table.columns)}")


def _score_columns(table: pd.DataFrame, roles: Mapping[str, str], usual: list[str]) -> list[str]:
    if "model" in roles and usual:
        return usual[:1]
    taken = [column for role, column in roles.items() if role != "score"]
    others = [name for name in table if plain(name) not in _KNOWN and cells.holds_numbers(table[name])]
    if not (found := [name for name in table if name in (*usual, *others) and name not in taken]):
        raise AnyrayError(f"No column holds scores. Name it with --score. The table has: {_listed(table)}.")
    return found


def _cases(table: pd.DataFrame, roles: Mapping[str, str], positive: str | None) -> pd.DataFrame:
    """The seed, image, patient, machine and label of each row. An id counts within its machine."""
    given = {role: table[column] for role, column in roles.items() if role not in ("label", "score")}
    for role, column in given.items():
        if role != "patient" or "case" not in given:  # or the patient is all that pairs the rows
            blank = column.map(is_blank) if role == "machine" else column == ""
            cells.refuse(column, blank, f"Every row needs its {role}.")
    rows = pd.DataFrame({"label": cells.to_labels(table[roles["label"]], positive)})
    machines = cells.to_machines(given["machine"]) if "machine" in given else "all"
    rows = rows.assign(machine=machines, model=given.get("model", ""), seed=0)
    if "repeat" in given:  # `2` comes before `10`
        rows["seed"] = given["repeat"].str.zfill(int(given["repeat"].str.len().max()))

    if "case" in given:
        ids = given["case"]
    elif len(rows.drop_duplicates(["model", "seed"])) == 1:
        ids = table.index.to_series()
    elif "patient" in given:
        ids = given["patient"]
    else:
        raise AnyrayError("No column says which rows are the same case. Name it with --case.")
    rows["image"] = rows.assign(id=ids).groupby(["machine", "id"], sort=False).ngroup()
    rows["patient"] = (
        cells.to_patients(given["patient"], rows["image"]) if "patient" in given else rows["image"]
    )

    advice = (
        "That case has two rows for one model. Name a column with --repeat, or with --case and --patient."
    )
    cells.refuse(ids, rows.duplicated(["model", "seed", "image"]), advice)
    for fact in ("label", "patient"):
        differs = rows[fact] != rows.groupby("image")[fact].transform("first")
        cells.refuse(ids, differs, f"An earlier row gives that case another {fact}.")
    return rows.drop(columns="model")


def _check_complete(rows: pd.DataFrame) -> None:
    cases = rows.drop_duplicates("image")["image"]
    for (variant, seed), own in rows.groupby(["variant", "seed"], sort=False):
        if len(own) < len(cases):
            lacking = cases[~cases.isin(own["image"])]
            repeat = f", in repeat {seed.lstrip('0') or 0}," if isinstance(seed, str) else ""
            raise AnyrayError(
                f"{variant!r}{repeat} has no score for {len(lacking)} of the {len(cases)} cases, such as the "
                f"one in row {lacking.index[0]}. The tests are paired, so every model must score every case."
            )
