"""What each stage reads and writes. The command line and the Kubeflow components are built from this."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stage:
    """`anyray stage NAME` calls `run` in `anyray.stages.NAME`, with these names as keyword arguments.

    On the command line each input, output and option is a flag: `--development PATH`.
    """

    summary: str
    sections: tuple[str, ...] = ()  # top-level keys of params.yaml
    inputs: tuple[str, ...] = ()  # one path each
    gathers: tuple[str, ...] = ()  # inputs whose flag may be repeated; the stage gets a list of paths
    outputs: tuple[str, ...] = ("out",)  # the stage gets paths at which nothing exists yet
    options: tuple[str, ...] = ()  # optional text
    per_variant: bool = False  # takes --variant NAME, and sees only that entry of `variants`


_ADDRESSES = ("images", "labels", "repo", "revision")
_TRAINING = {
    "sections": ("variants", "repeats", "crop", "train"),
    "inputs": ("crops", "normalised"),
    "options": ("seeds", "checkpoints"),
}

STAGES = {
    "fingerprint": Stage(
        "Check that this installation can run the study, and digest its code, packages and weights.",
        ("crop", "train", "sweep", "evaluate"),
        options=("format",),
    ),
    "preflight": Stage(
        "Check the settings that need PyTorch, and fetch the pretrained weights.",
        ("crop", "variants", "train", "sweep"),
    ),
    "phantoms": Stage("Generate synthetic chests and their label table."),
    "identify": Stage(
        "Digest a container's code, your own weights and the pseudonym key, for Kubeflow's cache.",
        ("crop", "train"),
        outputs=("code", "weights", "key"),
    ),
    "resolve": Stage(
        "Digest the contents of the images and the label table.",
        ("source",),
        outputs=("digest",),
        options=(*_ADDRESSES, "hashes"),
    ),
    "snapshot": Stage(
        "Copy the images and the label table, so that the study has one fixed version of them.",
        ("source",),
        options=(*_ADDRESSES, "digest", "resolved", "hashes"),
    ),
    "ingest": Stage(
        "Read every file, match it with its label, and split the patients.",
        ("cohort",),
        inputs=("snapshot",),
        outputs=("development", "test", "summary", "ledger"),
    ),
    "validate": Stage(
        "Check the cohort, and stop the run if it is unsound.",
        ("checks", "repeats"),
        inputs=("development", "test", "summary"),
    ),
    "crop": Stage("Crop each image to its lungs.", ("crop",), inputs=("frames",)),
    "preprocess": Stage(
        "Normalise the development crops for one variant.", ("variants",), inputs=("crops",), per_variant=True
    ),
    "train": Stage("Train one variant's seeds.", per_variant=True, **_TRAINING),
    "train-dst": Stage(
        "Train one variant's seeds with the DST/DCP objective.", per_variant=True, **_TRAINING
    ),
    "sweep": Stage(
        "Score one variant's models on the same chests through simulated machines.",
        ("variants", "repeats", "sweep"),
        inputs=("development", "test"),
        gathers=("models",),
        per_variant=True,
    ),
    "evaluate": Stage(
        "Score the test images, and compare the variants on each machine.",
        ("variants", "repeats", "evaluate"),
        inputs=("crops",),
        gathers=("models", "sweeps"),
        outputs=("results", "scores"),
    ),
    "track": Stage(
        "Log the study to MLflow: a parent run, and a child for each variant and seed.",
        ("name", "cohort", "crop", "variants", "repeats", "train", "sweep", "evaluate"),
        inputs=("summary", "results", "scores"),
        gathers=("models",),
    ),
    "promote": Stage(
        "Register the best candidate, and make it the champion if it passes every gate.",
        ("name", "variants", "repeats", "promote"),
        inputs=("development", "test", "validation", "scores", "run"),
        gathers=("models", "sweeps"),
    ),
    "report": Stage(
        "Write the HTML report, and add it to the MLflow run.",
        ("name", "variants", "repeats", "evaluate"),
        inputs=("summary", "validation", "results", "scores", "promotion", "run"),
        gathers=("models",),
    ),
    "gallery": Stage(
        "Show crops, normalisations and the worst errors. It holds patients' images.",
        ("variants", "repeats"),
        inputs=("test", "scores", "promotion"),
        gathers=("models",),
    ),
}
