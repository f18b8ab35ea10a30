"""The commands that make the shipped weights, or your own in their place."""

from pathlib import Path
from typing import Annotated

import typer

from anyray.errors import AnyrayError
from anyray.files import whole

Out = Annotated[Path, typer.Option(help="The safetensors file to write.")]
Steps = Annotated[int, typer.Option(min=1, help="Training steps.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1)]


def train_lungs(
    images: Annotated[Path, typer.Option(help="A folder of upright frontal chests.")],
    masks: Annotated[Path, typer.Option(help="A folder of lung masks, named as their images are.")],
    out: Out,
    unlabelled: Annotated[
        list[Path] | None, typer.Option(help="Chests with no masks, for self-training. May be repeated.")
    ] = None,
    steps: Steps = 8000,
    seed: Seed = 0,
) -> None:
    """Train a lung segmenter on your own masks. To use it, set crop.segmenter in params.yaml."""
    from anyray.imaging.boxes import enclose, overlap
    from anyray.imaging.cropping import segment
    from anyray.learning.anatomy.examples import held_out, make_phantoms, read_drawn, read_images
    from anyray.learning.anatomy.fitting import Chests
    from anyray.learning.anatomy.segmenter import train_segmenter

    _refuse_to_replace(out)
    drawn, others = read_drawn(images, masks), read_images(unlabelled or [])
    unseen = held_out(len(drawn.images))
    with whole(out) as scratch:
        scratch.touch()  # fail now, not after the training
        seen = Chests(drawn.images[~unseen], drawn.masks[~unseen])
        phantoms = make_phantoms(steps // 20 + 1, seed)
        net = train_segmenter(seen, phantoms, others[~held_out(len(others))], steps, seed)
        net.save(scratch)
    iou = overlap(enclose(segment(net, drawn.images[unseen])), enclose(drawn.masks[unseen]))
    typer.echo(
        f"Wrote {out}. Box IoU on {len(iou)} held-out masks: mean {iou.mean():.3f}, lowest {iou.min():.3f}."
    )


def train_chest_check(
    images: Annotated[list[Path], typer.Option(help="Upright frontal chests. May be repeated.")],
    out: Out,
    steps: Steps = 6000,
    seed: Seed = 0,
) -> None:
    """Train the network that tells upright frontal chests from all else."""
    from anyray.imaging.chest import ChestCheck
    from anyray.imaging.small_nets import SHIPPED, Segmenter
    from anyray.learning.anatomy.examples import HOLD_OUT, held_out, make_others, make_phantoms, read_images
    from anyray.learning.anatomy.fitting import Chests
    from anyray.learning.anatomy.recogniser import train_recogniser
    from anyray.learning.anatomy.segmenter import label

    _refuse_to_replace(out)
    chests = read_images(images)
    if len(chests) < HOLD_OUT:
        raise AnyrayError(f"Training needs at least {HOLD_OUT} chests, and there are {len(chests)}.")
    unseen = held_out(len(chests))
    with whole(out) as scratch:
        scratch.touch()
        seen = Chests(chests[~unseen], label(Segmenter.load(SHIPPED / Segmenter.file), chests[~unseen]))
        phantoms, others = make_phantoms(steps // 20 + 1, seed), make_others(steps // 2 + 1, seed)
        net = train_recogniser(seen, phantoms, others, steps, seed)
        net.save(scratch)
    problems = ChestCheck(net).problems(chests[unseen])
    typer.echo(f"Wrote {out}. It accepts {problems.count('')} of {len(problems)} held-out chests.")


def prime(
    out: Out,
    backbone: Annotated[str | None, typer.Option(help="By default, quick's train.backbone.")] = None,
    weights: Annotated[str, typer.Option(help="As train.weights: where it starts from.")] = "imagenet",
    size: Annotated[int | None, typer.Option(min=32, max=1024, help="By default, quick's crop.size.")] = None,
    steps: Steps = 3000,
    seed: Seed = 0,
    device: Annotated[str, typer.Option(help="auto, cpu, cuda or cuda:N.")] = "auto",
) -> None:
    """Teach a backbone to find lesions in phantoms. To start from it, set train.weights in params.yaml."""
    from anyray.learning import priming
    from anyray.learning.devices import use_device
    from anyray.studies import preset_params

    _refuse_to_replace(out)
    train = {"weights": weights} | ({"backbone": backbone} if backbone else {})
    params = preset_params("quick", {"train": train, "crop": {"size": size} if size else {}})
    with whole(out) as scratch:
        scratch.touch()
        primed, auc = priming.prime(params, steps, seed, use_device(device))
        scratch.write_bytes(primed)
    typer.echo(f"Wrote {out}. Its AUC on held-out phantoms, painted or not, is {auc:.3f}.")


def _refuse_to_replace(out: Path) -> None:
    if out.exists():
        raise AnyrayError(f"{out} is already there. Remove it, or choose another --out.")
