"""One small chart as inline SVG. Titles and legends are left to the page, so no user's text is drawn here."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

from markupsafe import Markup
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

INK, GREY = "#17324d", "#7b8794"

# Okabe and Ito's colours, which colour-blind readers can tell apart. Dashes do the same in grey print.
_COLOURS = ("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5195", "#8c8c2a")
_DASHES = ((), (4, 1.5), (1, 1.2), (), (5, 1.2, 1, 1.2), (2.5, 2), ())
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "anyray",  # the same chart gives the same bytes
    "font.size": 7.5,
    "axes.edgecolor": GREY,
    "axes.labelcolor": "#3e4c59",
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e8ebef",
    "grid.linewidth": 0.6,
    "xtick.color": "#52606d",
    "ytick.color": "#52606d",
    "xtick.major.size": 2,
    "ytick.major.size": 2,
}


@dataclass(frozen=True)
class Pen:
    colour: str
    dashes: tuple[float, ...] = ()
    width: float = 1.2

    def line(self, axes: Axes, x: Iterable[float], y: Iterable[float], **more: Any) -> None:
        pattern = (0, self.dashes) if self.dashes else "-"
        more.update(color=self.colour, linestyle=pattern, linewidth=self.width, zorder=2 + self.width)
        axes.plot(list(x), list(y), clip_on=False, **more)


def pens(variants: Sequence[str], reference: str) -> Mapping[str, Pen]:
    """A variant looks the same in every chart, and the reference stands out."""
    looks = zip(cycle(_COLOURS), cycle(_DASHES))
    return {name: Pen(INK, width=2) if name == reference else Pen(*next(looks)) for name in variants}


@dataclass
class Panel:
    title: str
    note: str = ""
    svg: Markup = field(default_factory=Markup)


@contextmanager
def draw(panel: Panel, synthetic: bool, height: float = 2.1) -> Iterator[Axes]:
    """Yield axes to draw on, and then fill in `panel.svg`. The user's matplotlibrc has no say."""
    with style.context(["default", _STYLE]):
        figure = Figure(figsize=(2.5, height))
        yield figure.add_axes((0.21, 0.38 / height, 0.75, 1 - 0.52 / height))
        if synthetic:
            figure.text(
                0.96, 1 - 0.09 / height, "synthetic", ha="right", size=7, color="#9a5b00", style="italic"
            )
        text = io.StringIO()
        figure.savefig(text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    # A page needs no XML preamble or namespaces, and its charts must not repeat each other's group ids.
    svg = text.getvalue().partition("<svg")[2]
    panel.svg = Markup('<svg role="img"' + re.sub(r' xmlns(:\w+)?="[^"]*"|(?<=<g) id="[^"]*"', "", svg))
