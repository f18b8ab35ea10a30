"""results/promotion.json: what was judged, gate by gate, and what came of it."""

from pathlib import Path
from typing import Literal

from rich.console import Console
from rich.text import Text

from anyray.config.base import Settings


class Gate(Settings):
    name: str
    machine: str | None = None
    passed: bool
    detail: str

    @property
    def title(self) -> str:
        return self.name if self.machine is None else f"{self.name} on {self.machine}"


class Outcome(Settings):
    format: Literal[1] = 1
    model: str
    version: str
    variant: str
    seed: int
    promoted: bool  # this version is the champion now
    champion: str | None
    headline: str
    unproven: tuple[str, ...] = ()  # machines that had too few cases, and that params.yaml let go
    gates: tuple[Gate, ...]


def headline(
    model: str,
    version: str,
    champion: str | None,
    gates: list[Gate],
    unproven: list[str],
    slipped: list[Gate],
) -> str:
    """`slipped` holds the gates that the version which it was compared with fails today."""
    subject = f"Version {version} of {model}"
    failed = f"{sum(not gate.passed for gate in gates)} of {len(gates)} gates"
    if champion != version:
        holder = f"version {champion} stays the champion" if champion else "there is no champion"
        titles = ", ".join(gate.title for gate in slipped)
        warning = f"WARNING: On today's images the champion fails {titles}: review it. " if slipped else ""
        return f"{warning}{subject} was not promoted: it failed {failed}, and {holder}."
    if not all(gate.passed for gate in gates):
        return (
            f"WARNING: {subject} is still the champion, but now fails {failed}: review it, or roll it back."
        )
    caveat = f", but is unproven on {', '.join(unproven)} for want of cases" if unproven else ""
    return f"{subject} passed all {len(gates)} gates and is the champion{caveat}."


def print_outcome(path: Path) -> None:
    """The headline, and each failed gate with its numbers."""
    outcome = Outcome.model_validate_json(path.read_bytes())
    failed = [gate for gate in outcome.gates if not gate.passed]
    colour = "green" if not failed else "red" if outcome.headline.startswith("WARNING") else "yellow"
    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
    console.print(outcome.headline, style=f"bold {colour}")
    console.print(f"  The candidate was {outcome.variant}, seed {outcome.seed}.")
    for gate in failed:
        console.print(Text.assemble("  Failed ", (gate.title, "bold"), ": ", gate.detail))
    if outcome.promoted and not failed:
        console.print(f"  Use it as models:/{outcome.model}@champion")
