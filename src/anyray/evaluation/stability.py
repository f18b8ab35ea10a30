"""How the sealed set's results move when the same images pass through other machines."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from anyray.config.evaluation import Evaluate
from anyray.errors import AnyrayError
from anyray.evaluation.performance import measure
from anyray.evaluation.scores import Scores

NEUTRAL = {"gamma": 1.0, "sharpness": 0.0, "noise": 0.0}  # the level at which each effect does nothing

_EFFECTS = ["clean", *NEUTRAL, "machine"]
_COLUMNS = ["variant", "effect", "level", "auc", "low", "high", "flip_rate", "refused", "held_out", "note"]


def read_sweeps(roots: Iterable[Path], variants: Iterable[str], seeds: int) -> pd.DataFrame:
    """The rows of these variants and seeds. A root is one variant's sweep, or a folder of them."""
    names = list(variants)
    files = (root / folder / "scores.parquet" for root in roots for folder in (".", *names))
    wanted = [("seed", "<", seeds), ("variant", "in", names)]
    found = {
        variant: rows
        for path in filter(Path.is_file, files)
        for variant, rows in pd.read_parquet(path, filters=wanted).groupby("variant", observed=True)
    }
    for name in names:
        if name not in found or found[name]["seed"].nunique() < seeds:
            raise AnyrayError(f"Variant {name} has no sweep of all {seeds} seeds. Run its sweep first.")
    return pd.concat([found[name] for name in names], ignore_index=True)


def stability_table(sweeps: pd.DataFrame, settings: Evaluate) -> pd.DataFrame:
    """A refused image counts as a flip, and is left out of the AUC. Each curve includes its neutral level."""
    sealed, rows = sweeps[sweeps["split"] == "test"], []
    for (_, effect, level), own in sealed.groupby(["variant", "effect", "level"], sort=False, observed=True):
        scores = Scores.from_rows(own)
        (values,) = scores.values.values()
        refused = pd.isna(values).any(axis=0)
        (row,) = measure(scores.take(~refused), settings)
        row.update(flip_rate=own["flipped"].mean(), refused=refused.mean(), held_out=own["held_out"].any())
        rows.append({**row, "effect": effect, "level": float(level) if effect in NEUTRAL else level})
    swept = {row["effect"] for row in rows}
    for clean in [row for row in rows if row["effect"] == "clean"]:
        rows += [
            {**clean, "effect": effect, "level": NEUTRAL[effect]} for effect in NEUTRAL if effect in swept
        ]
    variants = list(sweeps["variant"].unique())
    rows.sort(
        key=lambda row: (
            variants.index(row["variant"]),
            _EFFECTS.index(row["effect"]),
            row["level"] if row["effect"] in NEUTRAL else 0,
        )
    )
    return pd.DataFrame(rows, columns=_COLUMNS)


def machine_flip_rates(stability: pd.DataFrame) -> pd.Series[float]:
    """Each variant's mean flip rate over the simulated machines. Empty if the sweep had none."""
    return stability[stability["effect"] == "machine"].groupby("variant", sort=False)["flip_rate"].mean()
