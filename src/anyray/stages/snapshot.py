"""Copy the images and the label table, so that the study has one fixed version of them."""

from pathlib import Path

from anyray.config.cohort import Source
from anyray.errors import AnyrayError
from anyray.ops.sources import open_export


def run(
    *,
    source: Source,
    out: Path,
    images: str | None = None,
    labels: str | None = None,
    repo: str | None = None,
    revision: str | None = None,
    digest: str | None = None,
    resolved: str | None = None,
    hashes: str | None = None,
) -> None:
    """With resolve's `digest`, other data is refused: it would be cached under the wrong name.

    `resolved` is a file that holds the digest, and `hashes` is as for resolve.
    """
    digest = Path(resolved).read_text() if resolved else digest
    addresses = (images or source.images, labels or source.labels, repo or "", revision or "")
    with open_export(*addresses, Path(hashes) if hashes else None) as export:
        if digest and export.digest() != digest:
            raise AnyrayError("The source has changed since this run began. Start a new run.")
        export.copy_to(out)
