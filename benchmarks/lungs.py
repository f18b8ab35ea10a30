"""The figures of docs/lungs.md: python benchmarks/lungs.py DATA

DATA holds chest/images/SITE, chest/masks/SITE and dicom/. Neither network was trained on Shenzhen or dicom/.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import Tensor
from torch.nn import functional as F

from anyray.config.crop import Crop
from anyray.imaging import effects, physics
from anyray.imaging.boxes import overlap
from anyray.imaging.chest import BONES_DARK, PROBLEMS, SIDEWAYS, UPSIDE_DOWN, ChestCheck
from anyray.imaging.cropping import Cropper, segment
from anyray.imaging.folders import list_files
from anyray.imaging.levels import to_batch
from anyray.imaging.lungs import FRAME, find_lungs
from anyray.imaging.machines import PROFILES
from anyray.imaging.reading import read
from anyray.imaging.small_nets import shrink
from anyray.learning.anatomy.examples import held_out, make_others, make_phantoms, pair_masks, read_mask

CHECK, CROPPER = ChestCheck.load(), Cropper.load(Crop(margin=0))
BORDER = 64  # pixels on each side of a frame


def frames_of(paths: list[Path]) -> Tensor:
    return to_batch(np.stack([read(path).frame(FRAME) for path in paths]))


def tight_box(mask: np.ndarray) -> Tensor:
    rows, columns = np.nonzero(mask)
    box = np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])
    return torch.tensor(box / np.tile(mask.shape[::-1], 2))[None]


def refused(frames: Tensor) -> str:
    return f"{len(frames) - CHECK.problems(frames).count('')} / {len(frames)}"


def show(rows: list[dict[str, object]]) -> None:
    print(pd.DataFrame(rows).to_string(index=False, float_format="{:.3f}".format), end="\n\n")


def against_masks(site: str, pairs: list[tuple[Path, Path]]) -> dict[str, object]:
    ious, dices = [], []
    for image, mask in pairs:
        found, drawn = find_lungs(read(image)), read_mask(mask)
        box = torch.tensor(found.box) / torch.tensor(found.mask.shape[::-1] * 2)
        ious.append(float(overlap(box[None], tight_box(drawn))))
        lungs = F.interpolate(torch.tensor(found.mask)[None, None].float(), drawn.shape)[0, 0].numpy()
        dices.append(2 * (lungs * drawn).sum() / (lungs.sum() + drawn.sum()))
    return {
        "masks": site,
        "n": len(ious),
        "box IoU": np.mean(ious),
        "lowest": min(ious),
        "Dice": np.mean(dices),
    }


def changes() -> dict[str, Callable[[Tensor], Tensor]]:
    generator = torch.Generator().manual_seed(0)
    return {
        **{f"gamma {g}": partial(effects.gamma, exponent=g) for g in (0.2, 5)},
        **{f"sharpness {s}": partial(effects.sharpness, s=s) for s in (-12, 12)},
        "noise 0.1": partial(effects.noise, sigma=0.1, generator=generator),
        "black border": lambda x: shrink(F.pad(x, (BORDER,) * 4, value=0), FRAME),
        "white border": lambda x: shrink(F.pad(x, (BORDER,) * 4, value=1), FRAME),
        "one side white": one_side_white,
        **{name: partial(machine, generator=generator) for name, machine in PROFILES.items()},
    }


def one_side_white(frames: Tensor) -> Tensor:
    """Cruder than the disease that training draws: one lung is raised to the grey of the mediastinum."""
    lungs = shrink(segment(CROPPER.net, frames), FRAME)
    box = CROPPER.crop(frames).boxes[..., None, None, None]
    x = torch.linspace(0, 1, FRAME)
    hidden = effects.blur(F.max_pool2d(lungs, 9, 1, 4) * (x < (box[:, 0] + box[:, 2]) / 2), 3.0)
    grey = frames[..., 110:170, 116:140].mean((2, 3), keepdim=True)
    return torch.lerp(frames, torch.maximum(frames, grey), hidden)


def stability(frames: Tensor) -> list[dict[str, object]]:
    clean, rows = CROPPER.crop(frames).boxes, []
    for name, change in changes().items():
        changed = change(frames)
        boxes = CROPPER.crop(changed).boxes
        if name.endswith("border"):
            boxes = (boxes * (FRAME + 2 * BORDER) - BORDER) / FRAME
        elif name in PROFILES and (border := PROFILES[name].collimate):
            field = tight_box(physics.collimate(torch.ones_like(frames[:1]), border)[0, 0].numpy())
            boxes = (boxes - field[:, :2].repeat(1, 2)) / (field[:, 2:] - field[:, :2]).repeat(1, 2)
        iou = overlap(boxes, clean).numpy()
        rows.append(
            {
                "change": name,
                "IoU with clean box": iou.mean(),
                "lowest": iou.min(),
                "refused": refused(changed),
            }
        )
    return rows


def main(data: Path) -> None:
    torch.set_num_threads(1)
    images, masks = data / "chest" / "images", data / "chest" / "masks"
    montgomery, shenzhen = (pair_masks(images / site, masks / site) for site in ("montgomery", "shenzhen"))
    unseen = [pair for pair, out in zip(montgomery, held_out(len(montgomery)), strict=True) if out]
    show([against_masks("montgomery, held out", unseen), against_masks("shenzhen", shenzhen)])

    sites = {folder.name: frames_of(list_files([folder])) for folder in sorted(images.iterdir())}
    drawn = {"new phantoms": make_phantoms(100, 1).images, "new drawings and laterals": make_others(800, 1)}
    show([{"images": name, "refused": refused(frames)} for name, frames in (sites | drawn).items()])

    frames = sites["shenzhen"]
    show(stability(frames))
    wrong = {UPSIDE_DOWN: frames.rot90(2, (2, 3)), SIDEWAYS: frames.rot90(1, (2, 3)), BONES_DARK: 1 - frames}
    show(
        [
            {
                "shenzhen": PROBLEMS[kind],
                "refused": refused(x),
                "named": CHECK.problems(x).count(PROBLEMS[kind]),
            }
            for kind, x in wrong.items()
        ]
    )

    files = list_files([data / "dicom"])
    problems = CHECK.problems(frames_of(files))
    show(
        [{"file": file.name, "answer": why or "accepted"} for file, why in zip(files, problems, strict=True)]
    )

    start = time.process_time()
    for part in frames.split(16):
        CHECK.problems(part)
        CROPPER.crop(part)
    print(f"Check and crop: {(time.process_time() - start) / len(frames) * 1000:.1f} CPU ms an image")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
