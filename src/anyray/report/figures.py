"""The report's charts: ROC, calibration and stability curves."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from anyray.evaluation.scores import Scores
from anyray.evaluation.stability import NEUTRAL
from anyray.report.drawing import GREY, INK, Panel, Pen, draw

_LEVELS = {
    "gamma": ("Contrast", "gamma"),
    "sharpness": ("Sharpness", "s (below 0 blurs)"),
    "noise": ("Noise", "standard deviation"),
}


def calibration_bins(labels: np.ndarray, scores: np.ndarray) -> pd.DataFrame:
    """Mean score and share abnormal in up to ten groups, of equal size and about 20 images or more."""
    edges = np.quantile(scores, np.linspace(0, 1, min(max(len(scores) // 20, 2), 10) + 1)[1:-1])
    return pd.DataFrame({"score": scores, "label": labels}).groupby(np.searchsorted(edges, scores)).mean()


def _unit_square(axes: Axes, x: str, y: str) -> None:
    ticks = [0, 0.25, 0.5, 0.75, 1]
    labels = [f"{tick:g}" for tick in ticks]
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel=x, ylabel=y)
    axes.set_xticks(ticks, labels)
    axes.set_yticks(ticks, labels)
    Pen(GREY, (2, 3), 0.6).line(axes, (0, 1), (0, 1))


@dataclass(frozen=True)
class Figures:
    pens: Mapping[str, Pen]
    reference: str
    synthetic: bool

    def roc(self, curves: pd.DataFrame) -> list[Panel]:
        panels = []
        for machine, own in curves.groupby("machine", sort=False):
            panels.append(Panel(machine))
            with draw(panels[-1], self.synthetic, height=2.4) as axes:
                _unit_square(axes, "1 \N{MINUS SIGN} specificity", "Sensitivity")
                for variant, curve in own.groupby("variant", sort=False):
                    self.pens[variant].line(axes, curve["false_positive_rate"], curve["sensitivity"])
        return panels

    def calibration(self, machine: str, model: Scores) -> Panel:
        ((scores,),), labels = model.values.values(), model.labels
        bins, brier = calibration_bins(labels, scores), np.mean((scores - labels) ** 2)
        panel = Panel(machine, f"Brier score {brier:.3f}")
        with draw(panel, self.synthetic, height=2.4) as axes:
            _unit_square(axes, "Mean score", "Share abnormal")
            Pen(INK).line(axes, bins["score"], bins["label"], marker="o", markersize=3.5)
        return panel

    def stability(self, stability: pd.DataFrame, measure: str) -> list[Panel]:
        """A panel for each effect that was swept, on one scale. `measure` is `auc` or `flip_rate`."""
        curves = stability[stability["effect"].isin(NEUTRAL)].dropna(subset=measure)
        panels = []
        for effect, own in curves.assign(level=curves["level"].astype(float)).groupby("effect", sort=False):
            title, label = _LEVELS[effect]
            panels.append(Panel(title))
            with draw(panels[-1], self.synthetic) as axes:
                axes.axvline(NEUTRAL[effect], color=GREY, linewidth=0.6)
                for variant, curve in own.groupby("variant", sort=False):
                    self.pens[variant].line(axes, curve["level"], curve[measure], marker="o", markersize=1.8)
                axes.locator_params(nbins=6)
                axes.set_xlabel(label)
                if effect == "gamma":
                    ticks = [own["level"].min(), 1, own["level"].max()]
                    ticks += [tick for tick in (0.5, 2) if 1.5 * ticks[0] < tick < ticks[2] / 1.5]
                    axes.set_xscale("log")
                    axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
                    axes.minorticks_off()
                if measure == "auc":
                    band = own[own["variant"] == self.reference]
                    axes.fill_between(band["level"], band["low"], band["high"], color=INK, alpha=0.1, lw=0)
                    axes.set(ylabel="AUC", ylim=(min(math.floor(10 * curves["auc"].min()) / 10, 0.8), 1))
                else:
                    axes.set(
                        ylabel="Flip rate", ylim=(0, max(math.ceil(10 * curves[measure].max()) / 10, 0.1))
                    )
                    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
                    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        return panels


@dataclass(frozen=True)
class ForestScale:
    """The axis that the forest plot's rows share. It holds zero and every point, but not the longest bars."""

    ticks: tuple[float, ...]

    @classmethod
    def of(cls, comparisons: pd.DataFrame) -> Self:
        tested = comparisons[["difference", "low", "high"]].astype(float).dropna()
        reach = 3 * (tested["high"] - tested["low"]).median()
        lows = tested["low"].clip(lower=tested["difference"] - reach)
        highs = tested["high"].clip(upper=tested["difference"] + reach)
        ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(min([-0.01, *lows]), max([0.01, *highs]))
        return cls(tuple(round(float(tick), 6) + 0.0 for tick in ticks))

    def x(self, difference: float) -> str:
        share = (difference - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return f"{7 + 86 * min(max(share, 0), 1):.2f}%"
