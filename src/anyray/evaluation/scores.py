"""Every model's scores on one set of cases, as the matrices that the statistics take."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from anyray.errors import AnyrayError

CASE_COLUMNS = ["image", "patient", "machine", "label", "sex", "age", "view"]


@dataclass(frozen=True)
class Scores:
    cases: pd.DataFrame  # a row for each image: label and patient, and whichever of CASE_COLUMNS are known
    values: Mapping[str, NDArray[np.float64]]  # by variant: (repeats, cases)
    calls: Mapping[str, NDArray[np.bool_]]  # the same, at each model's threshold; empty if there is none

    @classmethod
    def from_rows(cls, rows: pd.DataFrame) -> Self:
        """From a row for each variant, seed and image. Variants and images keep the order of first sight."""
        positions, _ = pd.factorize(rows["image"])
        cases = rows.drop_duplicates("image")[[name for name in CASE_COLUMNS if name in rows]]
        values, calls = {}, {}
        for variant, own in rows.assign(position=positions).groupby("variant", sort=False):
            repeats, seeds = pd.factorize(own["seed"], sort=True)
            shape, cells = (len(seeds), len(cases)), repeats * len(cases) + own["position"].to_numpy()
            if len(cells) != shape[0] * shape[1] or (np.bincount(cells) != 1).any():
                raise AnyrayError(f"{variant!r} doesn't have one score for each case in each repeat.")
            order = np.argsort(cells)
            values[variant] = own["score"].to_numpy(np.float64)[order].reshape(shape)
            if "abnormal" in own:
                calls[variant] = own["abnormal"].to_numpy(bool)[order].reshape(shape)
        return cls(cases.reset_index(drop=True), values, calls)

    @property
    def labels(self) -> NDArray[np.int64]:
        return self.cases["label"].to_numpy(np.int64)

    @property
    def patients(self) -> NDArray[np.intp]:
        return pd.factorize(self.cases["patient"])[0]

    def take(self, positions: NDArray[Any]) -> Self:
        return type(self)(
            self.cases.iloc[positions],
            {variant: matrix[:, positions] for variant, matrix in self.values.items()},
            {variant: matrix[:, positions] for variant, matrix in self.calls.items()},
        )

    def one_model(self, variant: str, repeat: int) -> Self:
        return type(self)(
            self.cases, {variant: self.values[variant][[repeat]]}, {variant: self.calls[variant][[repeat]]}
        )

    def by_machine(self, first: str | None = None) -> Iterator[tuple[str, Self]]:
        """Each machine's cases, in order of name, but for `first`."""
        groups = self.cases.groupby("machine").indices
        for machine in sorted(groups, key=lambda name: (name != first, name.casefold(), name)):
            yield machine, self.take(groups[machine])

    def counts(self) -> dict[str, int]:
        abnormal = int(self.labels.sum())
        patients = self.cases["patient"].nunique()
        return {"n_normal": len(self.cases) - abnormal, "n_abnormal": abnormal, "n_patients": patients}

    def shortage(self, min_cases: int) -> str:
        """Why these cases can't give an AUC. Empty if they can."""
        labels, patients = self.labels, self.patients
        normal, abnormal = (len(np.unique(patients[labels == label])) for label in (0, 1))
        if not normal and not abnormal:
            return "no image was scored"
        if not normal or not abnormal:
            return f"only one class: every case is {'normal' if normal else 'abnormal'}"
        if min(normal, abnormal) < min_cases:
            counts = f"{normal} normal and {abnormal} abnormal patients"
            return f"too few cases: {counts}, where each class needs {min_cases}"
        return ""
