"""How a study runs on a cluster."""

from anyray.config.base import Settings


class Kubeflow(Settings):
    pass
