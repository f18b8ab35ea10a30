"""MLflow, DVC, S3 and Kubeflow. No other package imports them."""
