"""Starting and scheduling runs on a cluster."""

import io
import json
import logging
import os
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import kfp
from kfp_server_api import ApiException
from urllib3.exceptions import HTTPError, SSLError

from anyray.config import Params
from anyray.errors import AnyrayError
from anyray.ops.kubeflow.pipeline import pipeline, write_spec
from anyray.ops.kubeflow.plan import is_generated

_UNFINISHED = {
    "key": "state",
    "operation": "IN",
    "stringValues": {"values": ["PENDING", "RUNNING", "PAUSED"]},
}
_PATIENCE = (10, 60)  # seconds to connect, and to answer. A request that only reads is tried four times.
_SIGN_IN = "Give a token for this namespace with --token-file, or in ANYRAY_KUBEFLOW_TOKEN."


@dataclass(frozen=True)
class Cluster:
    """One study in one namespace. Each method returns the address of what it made in the UI."""

    client: kfp.Client
    params: Params
    job: dict[str, Any]  # what a run and a schedule have in common

    def run(self) -> str:
        name = f"{self.params.name} {datetime.now(UTC):%Y-%m-%d %H:%M}"
        return self._page("runs", self.client.run_pipeline(job_name=name, **self.job).run_id)

    def schedule(self, cron: str) -> str:
        """KFP can't change a schedule, so it is replaced. Two are never on, and a refusal costs none."""
        client, name = self.client, f"anyray-{self.params.name}"
        everyone = self._pages(client.list_recurring_runs, "recurring_runs")
        earlier = [one.recurring_run_id for one in everyone if one.display_name == name]
        unfinished = self._pages(client.list_runs, "runs", filter=json.dumps({"predicates": [_UNFINISHED]}))
        if earlier and (busy := next((run for run in unfinished if run.recurring_run_id in earlier), None)):
            raise AnyrayError(
                "The schedule has a run under way, and replacing it would end that run. "
                f"Wait for it, or terminate it: {self._page('runs', busy.run_id)}"
            )
        new = client.create_recurring_run(
            job_name=name, cron_expression=cron, max_concurrency=1, no_catchup=True, enabled=False, **self.job
        ).recurring_run_id
        for old in earlier:
            client.delete_recurring_run(old)
        client.enable_recurring_run(new)
        return self._page("recurringrun", new)

    def _pages(self, request: Callable[..., Any], field: str, **query: str) -> Iterator[Any]:
        token = ""
        while True:
            page = request(page_token=token, page_size=50, experiment_id=self.job["experiment_id"], **query)
            yield from getattr(page, field) or ()
            if not (token := page.next_page_token):
                return

    def _page(self, kind: str, key: str) -> str:
        return f"{self.params.kubeflow.host.rstrip('/')}/#/{kind}/details/{key}"


@contextmanager
def cluster(params: Params, token: str) -> Iterator[Cluster]:
    """Compile the study, and connect to `kubeflow.host`. No other host is ever tried."""
    settings = params.kubeflow
    if not re.fullmatch(r"https?://[^/@\s]+(/\S*)?", settings.host):
        raise AnyrayError(
            "Name the Pipelines API with --host, or as kubeflow.host in params.yaml: https://HOST/pipeline"
        )
    if not re.fullmatch(r"[!-~]*", token):
        raise AnyrayError("The token must be one word of plain ASCII.")
    with TemporaryDirectory() as scratch, _explained(settings.host):
        write_spec(pipeline(params), spec := Path(scratch, "pipeline.yaml"))
        # Every call names its namespace. Without one here, the client would go looking for a default.
        client = kfp.Client(
            settings.host, namespace="-", existing_token=token, ssl_ca_cert=os.environ.get("SSL_CERT_FILE")
        )
        _limit_waiting(client)
        job = {
            "experiment_id": client.create_experiment(
                params.name, namespace=settings.namespace
            ).experiment_id,
            "pipeline_package_path": str(spec),
            "params": {} if is_generated(params) else settings.data.model_dump(),
            "service_account": settings.service_account,
        }
        if not job["experiment_id"]:
            raise AnyrayError(f"{settings.host} does not answer as the Pipelines API does. {_SIGN_IN}")
        yield Cluster(client, params, job)


def _limit_waiting(client: kfp.Client) -> None:
    """The client has no setting for it, and would wait for ever on a server that has hung."""
    rest = client._run_api.api_client.rest_client
    request = rest.request
    rest.request = lambda *where, **how: request(*where, **how | {"_request_timeout": _PATIENCE})


@contextmanager
def _explained(host: str) -> Iterator[None]:
    """Keep the client's chatter back, and put its errors in plain words."""
    logger = logging.getLogger("urllib3")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore", category=FutureWarning), redirect_stdout(io.StringIO()):
            yield
    except ApiException as error:
        said = error.reason
        with suppress(ValueError, TypeError, KeyError):
            said = json.loads(error.body)["message"]
        advice = f" {_SIGN_IN}" if error.status in (401, 403) else ""
        raise AnyrayError(f"{host} answered {error.status}: {str(said)[:600].rstrip('.')}.{advice}") from None
    except HTTPError as error:
        if isinstance(getattr(error, "reason", error), SSLError):
            raise AnyrayError(f"No trusted connection to {host}. Name its CA in SSL_CERT_FILE.") from None
        raise AnyrayError(f"{host} does not answer.") from None
    finally:
        logger.setLevel(level)
