from tests.services import infra_mlflow, minio  # noqa: F401
