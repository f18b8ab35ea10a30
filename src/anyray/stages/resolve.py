"""Digest the source's contents. It runs every time, and all that follows is cached under this digest."""

from pathlib import Path

from anyray.config.cohort import Source
from anyray.ops.sources import open_export


def run(
    *,
    source: Source,
    digest: Path,
    images: str | None = None,
    labels: str | None = None,
    repo: str | None = None,
    revision: str | None = None,
    hashes: str | None = None,
) -> None:
    """`images` and `labels` override `source`. In the folder `hashes`, local files' hashes are remembered."""
    addresses = (images or source.images, labels or source.labels, repo or "", revision or "")
    with open_export(*addresses, Path(hashes) if hashes else None) as export:
        digest.write_text(export.digest())
