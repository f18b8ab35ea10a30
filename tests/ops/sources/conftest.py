from tests.servers import closed_port  # noqa: F401
from tests.services import minio, s3  # noqa: F401
