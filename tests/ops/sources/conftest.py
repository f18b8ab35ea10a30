from tests.services import minio, s3  # noqa: F401
