import inspect
import sys
import traceback
from types import SimpleNamespace

import pytest

from tests.services import infra_mlflow, minio  # noqa: F401


@pytest.fixture(autouse=True, scope="module")
def _quick_stack():
    """KFP calls inspect.stack() for each setting of a task, only to name its caller in an error message.

    Under pytest, with thousands of modules loaded, that makes a compile ten times slower.
    """

    def stack():
        return [
            (frame, "", line, frame.f_code.co_name) for frame, line in traceback.walk_stack(sys._getframe(1))
        ]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("kfp.dsl.pipeline_task.inspect", SimpleNamespace(**vars(inspect) | {"stack": stack}))
        yield
