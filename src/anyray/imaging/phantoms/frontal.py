"""The anatomy of a frontal chest, as layers of x-ray attenuation. The patient's left is at positive x."""

from typing import NamedTuple

import numpy as np

from anyray.imaging.phantoms.canvas import Canvas, Layer, Points, ellipse, mirrored, smooth

WALL = 0.35  # half the width of the rib cage
APEX = 0.12


class Chest(NamedTuple):
    tissue: Layer  # the body as if it held no air
    air: Layer  # what the lungs take away from that; disease gives some of it back
    lungs: Layer  # 1 over the lung fields, as a person would outline them
    dome: float  # the height of the diaphragm


def chest(canvas: Canvas) -> Chest:
    rng = canvas.rng
    dome = rng.uniform(0.64, 0.77)
    cavities = canvas.fill(
        [mirrored(_cavity(canvas, dome)), _cavity(canvas, dome + rng.uniform(0, 0.04))], 0.003
    )
    heart = _heart_and_mediastinum(canvas, dome)
    depth = cavities * (0.1 + 0.9 * canvas.blur(cavities, 0.035))
    markings = rng.uniform(0.8, 1.2) * _vessels(canvas, dome) + 0.012 * canvas.mottle(90)
    air = depth * (1 - 0.78 * heart) * (rng.uniform(0.47, 0.56) - markings)
    belly = canvas.fill([ellipse(0, dome + 0.34, 0.6, 0.32)], 0.04)  # its scatter veils the bones
    bones = rng.uniform(0.8, 1.25) * (1 - 0.55 * belly) * _skeleton(canvas, dome)
    tissue = _body(canvas, dome) * (1 + 0.2 * belly) + bones + 0.04 * heart
    return Chest(
        tissue - _airways_and_gut(canvas, dome), air.astype(np.float32), cavities * (1 - heart), dome
    )


def _cavity(canvas: Canvas, dome: float) -> Points:
    """One side of the thorax: down the ribs, into the costophrenic angle and over the diaphragm."""
    angle = (WALL + 0.005, dome + canvas.rng.uniform(0.07, 0.11))
    wall = [(0.03, 0.2), (0.06, APEX - 0.01), (0.19, APEX), (0.29, 0.26), (WALL - 0.005, 0.47), (WALL, dome)]
    floor = [(0.31, dome + 0.02), (0.19, dome - 0.03), (0.03, dome + 0.03), (0.025, 0.5)]
    return smooth([*canvas.vary(wall, 0.005), angle, angle, *canvas.vary(floor, 0.007)], closed=True)


def _heart_and_mediastinum(canvas: Canvas, dome: float) -> Layer:
    rng = canvas.rng
    tip, atrium, knob = rng.uniform(0.17, 0.26), -rng.uniform(0.09, 0.135), rng.uniform(0.07, 0.1)
    left = [(0.045, 0), (0.04, 0.25), (knob, 0.28), (knob, 0.34), (0.06, 0.36), (0.1, 0.44)]
    base = [
        (tip - 0.03, dome - 0.15),
        (tip + 0.01, dome),
        (tip - 0.08, dome + 0.09),
        (atrium + 0.03, dome + 0.06),
    ]
    right = [(atrium - 0.01, dome - 0.09), (-0.065, dome - 0.23), (-0.065, 0.33), (-0.04, 0.22), (-0.045, 0)]
    return canvas.fill([smooth(canvas.vary(left + base + right, 0.004), closed=True)], 0.005)


def _vessels(canvas: Canvas, dome: float) -> Layer:
    """A tree that fans out from each hilum, larger towards the bases."""
    rng = canvas.rng
    fan = np.tile([-1.25, -0.8, -0.2, 0.4, 0.85, 1.1, 1.3], 2)
    sides = np.repeat([-1.0, 1.0], 7)
    starts = np.stack([0.085 * sides, dome - 0.29 - 0.012 * sides + 0.02 * fan], 1)
    layer = 0.12 * canvas.fill([ellipse(0.1 * side, dome - 0.27, 0.03, 0.07) for side in (-1, 1)], 0.02)
    lengths = 0.07 + 0.015 * fan
    for width, density in ((0.013, 0.085), (0.008, 0.06), (0.005, 0.05), (0.003, 0.045)):
        turns = fan[:, None] + rng.normal(0, 0.25, (len(fan), 3))
        steps = np.stack([np.cos(turns) * sides[:, None], np.sin(turns)], 2) * lengths[:, None, None] / 3
        paths = np.concatenate([starts[:, None], starts[:, None] + steps.cumsum(1)], 1)
        layer += density * canvas.stroke(paths, width, 0.002 + width / 5)
        starts, sides, fan, lengths = (
            part.repeat(2, 0) for part in (paths[:, -1], sides, fan, 0.9 * lengths)
        )
        fan += np.resize([-1, 1], len(fan)) * rng.uniform(0.1, 0.5, len(fan))
    return layer


def _body(canvas: Canvas, dome: float) -> Layer:
    rng = canvas.rng
    flank, neck = WALL + rng.uniform(0.045, 0.1), rng.uniform(0.1, 0.14)
    half = [(neck, -0.4), (neck, 0.05), (0.3, 0.09), (0.44, 0.12), (flank + 0.04, 0.35), (flank - 0.01, 0.7)]
    half.append((flank, 1.6))
    trunk = smooth([*canvas.vary(half, 0.006), *mirrored(canvas.vary(half, 0.006))[::-1]], closed=True)
    arm = [(0.3, 0.1), (0.5, 0.09), (0.58, 0.25), (0.72, 0.8), (rng.uniform(0.5, 0.68), 0.8), (0.4, 0.33)]
    arms = [smooth(canvas.vary(outline, 0.008), closed=True) for outline in (arm, mirrored(arm))]
    skin = canvas.fill([trunk, *arms], 0.003)
    bulk = canvas.fill([ellipse(0, 0.75, WALL + 0.06, 0.68)], 0.06)
    layer = skin * (0.05 + 0.31 * canvas.blur(skin, 0.03) + 0.31 * bulk + 0.008 * canvas.mottle(12))
    if rng.random() < 0.4:
        fold = dome + rng.uniform(-0.06, 0.06)
        breasts = canvas.fill([ellipse(0.26 * side, fold - 0.14, 0.17, 0.15) for side in (-1, 1)], 0.006)
        lower = canvas.fill([ellipse(0, fold, 0.6, 0.12)], 0.05)
        layer += rng.uniform(0.04, 0.1) * breasts * lower * skin
    return layer


def _skeleton(canvas: Canvas, dome: float) -> Layer:
    rng = canvas.rng
    spacing, slope = rng.uniform(0.066, 0.076), rng.uniform(0.8, 1.25)
    backs, fronts = [], []
    for rib in range(11):
        y = APEX - 0.005 + spacing * rib - 0.018 * min(rib, 3)
        drop = slope * (0.06 + 0.011 * min(rib, 7))
        x = float(
            np.interp(
                y + drop, [APEX, 0.17, 0.27, 0.47, dome], [0.1, 0.21, 0.285, WALL - 0.005, WALL + 0.012]
            )
        )
        backs.append([(0.03, y + 0.012), (0.42 * x, y - 0.022), (0.92 * x, y + 0.4 * drop), (x, y + drop)])
        fronts.append(
            [(x, y + drop), (x, y + drop + 0.04), (0.75 * x, y + drop + 0.1), (0.45 * x, y + drop + 0.125)]
        )

    def pairs(curves: list[list[tuple[float, float]]], spread: float = 0.002) -> list[Points]:
        return [smooth(canvas.vary(curve, spread)) for one in curves for curve in (one, mirrored(one))]

    lift = rng.uniform(-0.03, 0.03)
    clavicle = [(0.04, 0.235), (0.13, 0.21), (0.25, 0.15 + lift), (0.39, 0.135 + lift)]
    scapula = [(0.42, 0.2), (0.27, 0.19), (0.26, 0.3), (0.33, 0.5), (0.38, 0.33)]
    heads = [ellipse(0.47 * side, 0.215 + lift, 0.05, 0.052) for side in (-1, 1)]
    return (
        0.055 * canvas.bone(pairs(backs), 0.023)
        + 0.028 * canvas.stroke(pairs(fronts[:8]), 0.026, 0.005)
        + 0.07
        * canvas.stroke(
            pairs([[back[3], *front[1:2]] for back, front in zip(backs, fronts, strict=True)]), 0.014, 0.005
        )
        + 0.085 * canvas.bone(pairs([clavicle], 0.005), 0.028)
        + 0.04 * canvas.fill(pairs([scapula], 0.008), 0.004)
        + 0.08 * canvas.bone(pairs([[(0.49, 0.25 + lift), (0.54, 0.45), (0.64, 0.75)]]), 0.05)
        + 0.1 * canvas.fill(heads, 0.005)
        + _spine(canvas)
    )


def _spine(canvas: Canvas) -> Layer:
    heights = -0.12 + np.cumsum(np.linspace(0.04, 0.075, 23))
    sway = canvas.rng.normal(0, 0.005) * np.sin(7 * heights + canvas.rng.uniform(0, 6))
    waisted = np.array([(-1, 0.08), (1, 0.08), (0.85, 0.5), (1, 0.92), (-1, 0.92), (-0.85, 0.5)])
    bodies = [
        waisted * (0.033 + 0.016 * top, bottom - top) + (x, top)
        for x, top, bottom in zip(sway, heights, heights[1:], strict=False)
    ]
    column = canvas.stroke([np.stack([sway, heights], 1)], 0.09, 0.015)
    return 0.11 * column + 0.035 * canvas.fill(bodies, 0.004)


def _airways_and_gut(canvas: Canvas, dome: float) -> Layer:
    rng = canvas.rng
    carina = (rng.normal(-0.005, 0.004), dome - 0.35)
    trachea = canvas.stroke([[(0, 0), carina]], 0.03, 0.006)
    bronchi = canvas.stroke([[(-0.06, dome - 0.28), carina, (0.07, dome - 0.29)]], 0.018, 0.006)
    bubble = ellipse(rng.uniform(0.13, 0.22), dome + 0.11, rng.uniform(0.03, 0.07), rng.uniform(0.02, 0.04))
    return np.maximum(0.11 * trachea, 0.07 * bronchi) + rng.uniform(0, 0.16) * canvas.fill([bubble], 0.009)
