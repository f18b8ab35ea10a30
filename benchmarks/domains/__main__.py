"""Train on some domains and test on the others. The defaults are the paper's settings for PACS.

For Office-Home the paper has --backbone resnet50.tv_in1k --batch 32.
"""

import argparse
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

import torch

from anyray.config.learning import Optimisation
from anyray.learning.devices import precision_on, use_device
from anyray.learning.loop import Training, side_by_side
from anyray.learning.networks import Classifier
from anyray.learning.objectives.base import Objective
from anyray.learning.objectives.dst import Dst
from anyray.learning.starting import starting_weights
from benchmarks.domains.pictures import PictureTask, accuracy, read_tree

METHODS = {
    "plain": Objective(),
    "sagnet": Dst(gate="uniform", consistency=0),
    "dst-dcp": Dst(),
    "dst-alone": Dst(consistency=0),
    "consistency-1": Dst(consistency=1),
    "consistency-0.01": Dst(consistency=0.01),
    "stride-4": Dst(stride=4),
    "stride-16": Dst(stride=16),
    "learned-gate": Dst(gate="learned"),
}


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.domains", description=__doc__)
    parser.add_argument("root", type=Path, help="a domain/class/image tree")
    parser.add_argument("--splits", type=Path, help="a folder of DOMAIN_crossval_kfold.txt lists")
    parser.add_argument("--leave-one-out", action="store_true", help="train on all domains but one")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=["plain", "sagnet", "dst-dcp"])
    parser.add_argument("--backbone", default="resnet18.tv_in1k")
    parser.add_argument("--weights", default="imagenet")
    parser.add_argument("--learning-rate", type=float, default=0.0004)
    parser.add_argument("--precision", default="auto")
    parser.add_argument(
        "--jitter", type=float, default=0.4, help="of colour: SagNet's, as the paper names none"
    )
    parser.add_argument("--auxiliary-share", type=float, default=1, help="of each batch: 0.5 is quicker")
    parser.add_argument("--device", default="auto")
    for name, default in (("size", 224), ("steps", 2000), ("batch", 96), ("seed", 0)):
        parser.add_argument(f"--{name}", type=int, default=default)
    return parser.parse_args(arguments)


def main(arguments: list[str] | None = None) -> None:
    given = parse(arguments)
    device = use_device(given.device)
    torch.backends.cudnn.benchmark = True
    domains = read_tree(given.root, given.size, given.splits, device)
    classes = 1 + max(int(domain.labels.max()) for domain in domains.values())
    weights = starting_weights(given.backbone, given.weights)
    settings = Optimisation(
        steps=given.steps,
        batch=given.batch,
        optimiser="sgd",
        learning_rate=given.learning_rate,
        weight_decay=1e-4,
        schedule="cosine",
        validations=4,
        precision=given.precision,
    )
    # For each model: its sources, and the heading of each of its targets.
    others = {name: [other for other in domains if other != name] for name in domains}
    if given.leave_one_out:
        plans = [(rest, {name: name}) for name, rest in others.items()]
    else:
        plans = [([a], {b: f"{a[0]}→{b[0]}".upper() for b in rest}) for a, rest in others.items()]
    dtype = precision_on(device, settings.precision)
    tasks = [
        PictureTask([domains[name] for name in sources], given.size, given.batch, given.jitter, dtype)
        for sources, _ in plans
    ]

    def row(objective: Objective) -> Iterator[float]:
        if isinstance(objective, Dst):
            objective = Dst(**objective.model_dump() | {"auxiliary_share": given.auxiliary_share})
        trainings = []
        for task in tasks:
            network = Classifier(
                given.backbone, given.size, weights=weights, channels=3, classes=classes, seed=given.seed
            )
            trainings.append(Training(network, objective, task, settings, given.seed, device))
        for _ in side_by_side([iter(training) for training in trainings], device):
            pass
        cells = [
            accuracy(training.network, domains[name].pixels, domains[name].labels, given.size, dtype)
            for training, (_, targets) in zip(trainings, plans, strict=True)
            for name in targets
        ]
        yield from (*cells, statistics.mean(cells), statistics.mean(t.state.best_score for t in trainings))
        if gates := [t.state.curves["gate"][-1][1] for t in trainings if "gate" in t.state.curves]:
            print(f"The partner's share of the style ended at {statistics.mean(gates):.3f}.", file=sys.stderr)

    headings = ["Method", *(title for _, targets in plans for title in targets.values()), "Mean", "Source"]
    print("|", " | ".join(headings), "|\n|", " | ".join(["---"] * len(headings)), "|")
    for method in given.methods:
        print("|", " | ".join([method, *(f"{value:.1f}" for value in row(METHODS[method]))]), "|", flush=True)


if __name__ == "__main__":
    main()
