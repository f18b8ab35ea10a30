"""Train one variant's seeds."""

import hashlib
from pathlib import Path

from anyray import fingerprint
from anyray.cohort.splits import is_validation
from anyray.config.cohort import Repeats
from anyray.config.crop import Crop
from anyray.config.learning import Train, Variant
from anyray.errors import AnyrayError
from anyray.files import remove
from anyray.learning.devices import use_device
from anyray.learning.loop import side_by_side
from anyray.learning.recipes import Recipe
from anyray.learning.seeds import train_seed
from anyray.store import ImageSet
from anyray.terminal import progress


def run(
    *,
    variants: dict[str, Variant],
    repeats: Repeats,
    crop: Crop,
    train: Train,
    crops: Path,
    normalised: Path,
    out: Path,
    seeds: str | None = None,
    checkpoints: str | None = None,
) -> None:
    """`seeds` is a list such as `0,1,2`; all by default. With `checkpoints`, an interrupted run goes on."""
    ((name, variant),) = variants.items()
    recipe, device = Recipe.resolve(name, variant, train), use_device(train.device)
    raw, ready = ImageSet.open(crops), ImageSet.open(normalised)
    shelf = Path(checkpoints, _identity(recipe, repeats, raw)) if checkpoints else None
    saved = {seed: shelf / f"seed-{seed}.safetensors" if shelf else None for seed in _chosen(seeds, repeats)}
    jobs = []
    for seed, checkpoint in saved.items():
        held = is_validation(raw.table["bucket"].to_numpy(), seed, repeats.validation_share)
        jobs.append(
            train_seed(recipe, seed, raw, ready, crop, held, device, checkpoint, out / f"seed-{seed}")
        )
    with progress(f"Training {name}", len(jobs) * recipe.train.steps) as advance:
        for steps in side_by_side(jobs, device):
            advance(steps)
    for checkpoint in filter(None, saved.values()):
        remove(checkpoint)


def _chosen(seeds: str | None, repeats: Repeats) -> list[int]:
    everyone = {str(seed): seed for seed in range(repeats.seeds)}
    try:
        return [everyone[word.strip()] for word in (seeds.split(",") if seeds else everyone)]
    except KeyError:
        raise AnyrayError(f"--seeds takes a list such as 0,1 of numbers under {repeats.seeds}.") from None


def _identity(recipe: Recipe, repeats: Repeats, crops: ImageSet) -> str:
    """Names all that a training depends on, so that no other training's checkpoint is ever taken up."""
    files = fingerprint.digest_files([*sorted(crops.folder.glob("*.npy")), *filter(None, [recipe.weights()])])
    cases = crops.table[["bucket", "label", "view"]].to_csv()
    parts = (recipe, repeats.validation_share, files, cases, fingerprint.core())
    return f"{recipe.name}-{hashlib.sha256(repr(parts).encode()).hexdigest()[:16]}"
