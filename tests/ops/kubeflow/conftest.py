from tests.servers import closed_port  # noqa: F401
from tests.services import infra_mlflow, minio  # noqa: F401
from tests.study import finished_study  # noqa: F401
