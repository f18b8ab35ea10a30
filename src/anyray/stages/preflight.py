"""Check the settings that need PyTorch, and fetch the pretrained weights, before any work starts."""

from pathlib import Path

from anyray.config.crop import Crop
from anyray.config.learning import Sweep, Train, Variant
from anyray.files import write_json
from anyray.imaging.cropping import Cropper
from anyray.learning.networks import Classifier
from anyray.learning.recipes import Recipe
from anyray.learning.starting import starting_weights
from anyray.learning.sweep import conditions
from anyray.terminal import console


def run(*, crop: Crop, variants: dict[str, Variant], train: Train, sweep: Sweep, out: Path) -> None:
    recipes = [Recipe.resolve(name, variant, train) for name, variant in variants.items()]
    conditions(sweep)
    Cropper.load(crop)
    network = Classifier(train.backbone, crop.size, weights=starting_weights(train.backbone, train.weights))
    network.try_out()
    for recipe in recipes:
        recipe.objective.learner(network)
        if recipe.train.primed and not recipe.primed_file():
            console.print(
                f"Note: {recipe.name} starts from train.weights as they are. The primed weights are for the "
                "default backbone from ImageNet, and `anyray prime` makes others."
            )
    write_json(out, {"passed": True})
