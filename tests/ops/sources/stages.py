"""The two stages that read a source, called as functions."""

import tempfile
from pathlib import Path

from anyray.config.cohort import Source
from anyray.stages import resolve, snapshot


def digest(images, labels, **options):
    with tempfile.TemporaryDirectory() as scratch:
        resolve.run(
            source=Source(images=str(images), labels=str(labels)), digest=Path(scratch, "d"), **options
        )
        return Path(scratch, "d").read_text()


def copied(images, labels, **options):
    """The snapshot's files, by name."""
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "a/b/out")
        snapshot.run(source=Source(images=str(images), labels=str(labels)), out=out, **options)
        files = [path for path in Path(scratch).rglob("*") if path.is_file()]
        return {path.relative_to(out).as_posix(): path.read_bytes() for path in files}
