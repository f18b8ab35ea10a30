"""A rough lateral chest: what a frontal model must refuse. The patient faces negative x."""

import numpy as np

from anyray.imaging.phantoms.canvas import Canvas, Layer, ellipse, smooth


def side_view(canvas: Canvas) -> Layer:
    rng = canvas.rng
    dome, depth, stoop = rng.uniform(0.66, 0.8), rng.uniform(0.85, 1.15), rng.uniform(0, 0.06)

    def outline(corners: list[tuple[float, float]], closed: bool = True) -> np.ndarray:
        return smooth(canvas.vary(corners, 0.008) * (depth, 1), closed)

    front = [(-0.4, -0.3), (-0.17, 0.12), (-0.36, 0.4), (-0.39, 0.7), (-0.33, 1.5)]
    skin = canvas.fill([outline([*front, (0.3, 1.5), (0.34, 0.7), (0.37 + stoop, 0.3), (0.13, -0.3)])], 0.004)
    sulcus = (0.28, dome + 0.15)
    ribs = [(-0.06, 0.1), (0.16, 0.1), (0.29 + stoop, 0.4), sulcus, sulcus]
    floor = [(0.14, dome), (-0.08, dome - 0.05), (-0.31, dome + 0.02), (-0.31, 0.5), (-0.22, 0.28)]
    cavity = canvas.fill([outline(ribs + floor)], 0.005)
    heart = canvas.fill([ellipse(-0.13 * depth, dome - 0.11, *rng.uniform(0.13, 0.18, 2))], 0.015)
    shoulders = canvas.fill([ellipse(0.06, 0.08, 0.28, rng.uniform(0.14, 0.24))], 0.05)
    aorta = canvas.stroke(
        [outline([(-0.12, 0.5), (-0.1, 0.26), (0.12, 0.26), (0.13, 0.6)], False)], 0.07, 0.012
    )
    hilum = canvas.fill([ellipse(0, 0.44, 0.05, 0.08)], 0.02)
    spine = outline([(0.03, -0.05), (0.2 + stoop, 0.25), (0.21 + stoop, 0.55), (0.13, 1.1)], False)
    along = np.arange(0, 1.1, 0.062)
    joints = np.stack([np.interp(along, spine[:, 1], spine[:, 0]), along], 1)
    square = np.array([(-0.042, 0), (0.042, 0), (0.042, 0.05), (-0.042, 0.05)])
    arcs = [
        smooth([(x + 0.05, y), (x + 0.1, y + 0.04), (0, y + 0.13), (-0.25, y + 0.2)]) for x, y in joints[2:12]
    ]
    bones = (
        0.05 * canvas.fill([square + joint for joint in joints], 0.004)
        + 0.035 * canvas.bone(arcs, 0.022)
        + 0.02 * canvas.bone([arc + rng.uniform(0.01, 0.03) for arc in arcs], 0.022)
        + 0.1 * canvas.bone([outline([(-0.16, 0.19), (-0.28, 0.35), (-0.33, 0.58)], False)], 0.028)
        + 0.08 * canvas.bone([outline([(0.04, 0.2), (rng.uniform(-0.4, -0.1), -0.1)], False)], 0.05)
    )
    air = cavity * (0.3 + 0.7 * canvas.blur(cavity, 0.04)) * (0.55 + 0.02 * canvas.mottle(60))
    for layer, density in ((heart, 0.6), (shoulders, 0.75), (aorta, 0.2), (hilum, 0.35)):
        air *= 1 - density * layer
    trachea = canvas.stroke([[(-0.04, 0), (0.01, 0.4)]], 0.03, 0.006)
    return skin * (0.1 + 0.66 * canvas.blur(skin, 0.04) + bones) - air - 0.07 * trachea
