import os
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.servers", "tests.study"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

# With no keys, boto3 would ask the cloud's metadata address for some.
os.environ.update(
    AWS_ACCESS_KEY_ID="testing", AWS_SECRET_ACCESS_KEY="testing", AWS_EC2_METADATA_DISABLED="true"
)
os.environ.pop("MLFLOW_TRACKING_URI", None)
os.environ.setdefault("OMP_NUM_THREADS", "1")  # the tests already run on every core


@pytest.fixture(scope="session")
def sample_data():
    """The folder of real radiographs and reference values."""
    if not (folder := os.environ.get("ANYRAY_SAMPLE_DATA")):
        pytest.skip("ANYRAY_SAMPLE_DATA is not set")
    return Path(folder).resolve()
