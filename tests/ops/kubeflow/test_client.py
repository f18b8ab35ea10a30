"""`run` and `schedule` against a small imitation of the Pipelines API, which pages by twos."""

import json
import os
import re
import socket
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest
from google.protobuf.json_format import ParseDict
from kfp.kubernetes.kubernetes_executor_config_pb2 import KubernetesExecutorConfig
from kfp.pipeline_spec.pipeline_spec_pb2 import PipelineSpec, PlatformSpec

from anyray.errors import AnyrayError
from tests.ops.kubeflow.compiled import S3, anyray_kubeflow, write_params
from tests.services import Handler, serving

IDS = {"experiments": "experiment_id", "runs": "run_id", "recurringruns": "recurring_run_id"}


def matches(item, query):
    for test in json.loads(query.get("filter", "{}")).get("predicates", []):
        if item.get(test["key"]) not in test.get("stringValues", {}).get("values", [test.get("stringValue")]):
            return False
    return all(item.get(key) == query[key] for key in ("namespace", "experiment_id") if key in query)


def reply(api, method, path, query, body):
    kind, _, rest = path.removeprefix("/apis/v2beta1/").partition("/")
    items = getattr(api, kind)
    if method == "GET":
        found, start = [item for item in items if matches(item, query)], int(query.get("page_token") or 0)
        more = {"next_page_token": str(start + 2)} if len(found) > start + 2 else {}
        return {kind.replace("gruns", "gRuns"): found[start : start + 2], **more}
    if not rest:
        items.append(body | {IDS[kind]: f"id-{len(api.requests)}"})
        return items[-1]
    key, _, action = rest.partition(":")
    (item,) = (item for item in items if item[IDS[kind]] == key)
    items.remove(item) if method == "DELETE" else item.update(mode=action.upper())
    return {}


@pytest.fixture
def api(tmp_path, monkeypatch):
    api = SimpleNamespace(experiments=[], runs=[], recurringruns=[], requests=[], refuse={}, most_enabled=0)

    class Pipelines(Handler):
        def do_GET(self):
            address, body = urlsplit(self.path), json.loads(self.body() or "null")
            request = (
                self.command,
                address.path.removeprefix("/pipeline"),
                dict(parse_qsl(address.query)),
                body,
            )
            api.requests.append(request)
            status, answer = api.refuse.get(request[:2], (200, None))
            if self.headers["authorization"] != "Bearer sesame":
                status, answer = 401, {"code": 16, "message": "Unauthenticated"}
            answer = answer or reply(api, *request)
            ours = [one for one in api.recurringruns if one["display_name"] == "anyray-study"]
            api.most_enabled = max(api.most_enabled, sum(one["mode"] == "ENABLE" for one in ours))
            self.answer(status, (answer if isinstance(answer, str) else json.dumps(answer)).encode())

        do_POST = do_DELETE = do_GET

    monkeypatch.setenv("ANYRAY_KUBEFLOW_TOKEN", "sesame")
    monkeypatch.setattr("kfp.Client._LOCAL_KFP_CONTEXT", str(tmp_path / "no-context"))
    with serving(Pipelines) as address:
        api.host = f"{address}/pipeline"
        monkeypatch.chdir(write_params(tmp_path, "demo", name="study", kubeflow={"host": api.host}))
        yield api
    if swagger := os.environ.get("ANYRAY_KFP_SWAGGER"):
        for request in api.requests:
            check_against(json.loads(Path(swagger).read_bytes()), *request)


def check_against(swagger, method, path, query, body):
    """ANYRAY_KFP_SWAGGER may name kfp_api_single_file.swagger.json from KFP's source. Unknown fields fail."""
    from jsonschema import Draft4Validator

    (operation,) = (
        methods[method.lower()]
        for template, methods in swagger["paths"].items()
        if re.fullmatch(re.sub(r"{\w+}", "[^/:]+", template), path) and method.lower() in methods
    )
    parameters = operation["parameters"]
    assert set(query) <= {parameter["name"] for parameter in parameters if parameter["in"] == "query"}
    strict = {
        name: {"additionalProperties": False, **schema} if "properties" in schema else schema
        for name, schema in swagger["definitions"].items()
    }
    for schema in (parameter["schema"] for parameter in parameters if parameter["in"] == "body"):
        sent = body | {"max_concurrency": str(body["max_concurrency"])} if "max_concurrency" in body else body
        Draft4Validator(schema | {"definitions": strict}).validate(sent)  # protobuf takes an int64 either way


def test_a_run_carries_its_pipeline_its_data_and_its_account(api, tmp_path, monkeypatch):
    monkeypatch.delenv("ANYRAY_KUBEFLOW_TOKEN")
    (tmp_path / "token").write_text("sesame\n")
    options = [f"--{key}={value}" for key, value in S3.items()]
    printed = anyray_kubeflow("run", "--namespace", "ward", "--token-file", "token", *options)
    (experiment,), (run,) = api.experiments, api.runs
    assert printed == f"Started: {api.host}/#/runs/details/{run['run_id']}\n"
    assert (experiment["namespace"], run["experiment_id"]) == ("ward", experiment["experiment_id"])
    assert run["service_account"] == "anyray-pipeline" and "sesame" not in json.dumps(run)

    spec = ParseDict(run["pipeline_spec"]["pipeline_spec"], PipelineSpec())
    assert run["runtime_config"]["parameters"] == S3 | {"repo": "", "revision": ""}
    assert set(spec.root.input_definitions.parameters) == set(run["runtime_config"]["parameters"])
    assert not spec.root.dag.tasks["promote"].caching_options.enable_cache
    platform = ParseDict(run["pipeline_spec"]["platform_spec"], PlatformSpec())
    pods = run["pipeline_spec"]["platform_spec"]["platforms"]["kubernetes"]["deploymentSpec"]["executors"]
    assert len(platform.platforms["kubernetes"].deployment_spec.executors) == len(spec.root.dag.tasks)
    assert all(
        ParseDict(pod, KubernetesExecutorConfig()).security_context.run_as_non_root for pod in pods.values()
    )


def test_a_schedule_replaces_its_own_on_any_page_and_no_other(api):
    anyray_kubeflow("schedule", "--cron", "@daily")
    (first,) = api.recurringruns
    others = [first | {"display_name": f"anyray-study-{n}", "recurring_run_id": str(n)} for n in range(5)]
    api.recurringruns[:0] = others
    api.runs.append({"experiment_id": first["experiment_id"], "recurring_run_id": "3", "state": "RUNNING"})
    anyray_kubeflow("schedule", "--cron", "0 2 * * MON")
    *kept, new = api.recurringruns
    assert kept == others and len(api.experiments) == 1 and api.most_enabled == 1
    assert new["trigger"] == {"cron_schedule": {"cron": "0 0 2 * * mon"}}
    assert (new["mode"], int(new["max_concurrency"]), new["no_catchup"]) == ("ENABLE", 1, True)


def test_a_schedule_is_kept_if_its_run_is_under_way_or_the_new_one_is_refused(api):
    anyray_kubeflow("schedule", "--cron", "@daily")
    before = [dict(api.recurringruns[0])]
    run = {key: before[0][key] for key in ("experiment_id", "recurring_run_id")} | {"run_id": "r"}
    api.runs += [run | {"state": "RUNNING", "recurring_run_id": None}] * 2 + [run | {"state": "RUNNING"}]
    with pytest.raises(AnyrayError, match="has a run under way"):
        anyray_kubeflow("schedule", "--cron", "@weekly")
    api.runs[-1]["state"] = "SUCCEEDED"
    api.refuse["POST", "/apis/v2beta1/recurringruns"] = 400, {"code": 3, "message": "Quota exceeded"}
    with pytest.raises(AnyrayError, match="answered 400: Quota exceeded"):
        anyray_kubeflow("schedule", "--cron", "@weekly")
    assert api.recurringruns == before


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((403, "RBAC: access denied"), "answered 403: Forbidden. Give a token"),
        ((502, "<html>Bad gateway</html>"), "answered 502"),
        ((200, "<html>Sign in</html>"), "does not answer as the Pipelines API"),
    ],
)
def test_a_refusal_is_put_in_words(api, answer, message):
    api.refuse = {(method, "/apis/v2beta1/experiments"): answer for method in ("GET", "POST")}
    with pytest.raises(AnyrayError, match=message):
        anyray_kubeflow("run")
    assert not api.runs


def test_a_wrong_token_or_host_is_named(api, closed_port, monkeypatch):
    monkeypatch.setenv("ANYRAY_KUBEFLOW_TOKEN", "stale")
    with pytest.raises(AnyrayError, match=r"401: Unauthenticated\. Give a token"):
        anyray_kubeflow("run")
    with pytest.raises(AnyrayError, match=r"does not answer\.$"):
        anyray_kubeflow("run", "--host", f"http://127.0.0.1:{closed_port}")


def test_a_server_that_hangs_is_given_up(api, monkeypatch):
    monkeypatch.setattr("anyray.ops.kubeflow.client._PATIENCE", (10, 0.05))
    with socket.create_server(("127.0.0.1", 0)) as mute, pytest.raises(AnyrayError, match="does not answer"):
        anyray_kubeflow("run", "--host", f"http://127.0.0.1:{mute.getsockname()[1]}")


def test_mistakes_are_caught_before_any_request(api, tmp_path, monkeypatch):
    monkeypatch.setattr("kfp.Client", lambda *_, **__: pytest.fail("a client was made"))
    with pytest.raises(AnyrayError, match="hour can't be"):
        anyray_kubeflow("schedule", "--cron", "0 25 * * *")
    with pytest.raises(AnyrayError, match="A pod can't read"):
        anyray_kubeflow("schedule", "--cron", "@daily", "--images", "images")
    with pytest.raises(AnyrayError, match="Name the Pipelines API"):
        anyray_kubeflow("run", write_params(tmp_path / "hostless"))
