"""Give the pipeline an account that is no administrator's, or bring its password up to date."""

import os

from mlflow import MlflowException
from mlflow.server.auth.client import AuthServiceClient

client = AuthServiceClient(os.environ["MLFLOW_TRACKING_URI"])
try:
    client.create_user("pipeline", os.environ["PIPELINE_PASSWORD"])
except MlflowException as error:
    if error.error_code != "RESOURCE_ALREADY_EXISTS":
        raise
    client.update_user_password("pipeline", os.environ["PIPELINE_PASSWORD"])
