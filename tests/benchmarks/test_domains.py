import numpy as np
import pytest
from PIL import Image

from benchmarks.domains.__main__ import main

SMALL = "--backbone test_resnet --weights random --size 32 --steps 40 --batch 16 --learning-rate 0.05"


@pytest.fixture
def tree(tmp_path):
    """The class is the direction of the stripes. In the domain `wrong`, the labels are swapped."""
    rng = np.random.default_rng(0)
    for domain in ("day", "night", "wrong"):
        for index in range(60):
            stripes = np.sin(0.7 * np.arange(40) + rng.uniform(0, 6))[:, None, None] * np.ones((40, 40, 3))
            pixels = 128 + 90 * (stripes.swapaxes(0, 1) if index % 2 else stripes)
            folder = tmp_path / domain / f"class-{(index + (domain == 'wrong')) % 2}"
            folder.mkdir(parents=True, exist_ok=True)
            Image.fromarray(pixels.astype(np.uint8)).save(folder / f"{index}.png")
    return tmp_path


def table(capsys, *arguments):
    main([*map(str, arguments), *SMALL.split(), "--device", "cpu"])
    headings, _, row = (line.strip("| ").split(" | ") for line in capsys.readouterr().out.splitlines())
    return dict(zip(headings[1:], map(float, row[1:]), strict=True))


def test_a_model_learns_from_its_source_and_is_scored_on_each_other_domain(tree, capsys):
    found = table(capsys, tree, "--methods", "plain")
    assert min(found["D→N"], found["N→D"], found["Source"]) > 90
    assert max(found["D→W"], found["N→W"], found["W→D"], found["W→N"]) < 10


def test_a_domain_that_is_left_out_teaches_nothing(tree, capsys):
    found = table(capsys, tree, "--methods", "dst-dcp", "--leave-one-out")
    assert list(found) == ["day", "night", "wrong", "Mean", "Source"]
    assert found["wrong"] < 10
