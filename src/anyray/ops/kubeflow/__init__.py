"""Kubeflow Pipelines. Only `executor` runs inside the containers, so it alone must do without kfp."""
