"""Generate synthetic chests and their label table."""

from pathlib import Path

from anyray.imaging.phantoms import write_phantoms


def run(*, out: Path) -> None:
    write_phantoms(out)
