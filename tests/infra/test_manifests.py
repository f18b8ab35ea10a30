"""infra/ on a real API server. It has no nodes, so nothing is started."""

import base64
import json
import os
import subprocess
from pathlib import Path

import pytest
import yaml
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from anyray.config.kubeflow import Kubeflow
from anyray.ops.kubeflow.pods import SECRETS
from tests.servers import answers, free_port, running
from tests.services import ROOT, program

pytestmark = pytest.mark.xdist_group("infra")
STRICT = (
    "apply",
    "--server-side",
    "--dry-run=server",
    "--validate=strict",
    "--warnings-as-errors",
    "-f",
    "-",
)


@pytest.fixture(scope="module")
def manifests():
    built = subprocess.check_output([program("kustomize"), "build", ROOT / "infra"])
    return list(yaml.safe_load_all(built))


@pytest.fixture(scope="module")
def cluster(manifests, tmp_path_factory):
    """Runs a command with kubectl on its path, against a server that has infra/'s namespaces."""
    folder, store = tmp_path_factory.mktemp("apiserver"), tmp_path_factory.mktemp("etcd")
    port, client_port, peer = free_port(), free_port(), f"http://127.0.0.1:{free_port()}"
    client = f"http://127.0.0.1:{client_port}"
    key = ec.generate_private_key(ec.SECP256R1())
    form = serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL
    (folder / "key").write_bytes(key.private_bytes(*form, serialization.NoEncryption()))
    (folder / "tokens").write_text("sesame,admin,1,system:masters\n")
    server = {"server": f"https://127.0.0.1:{port}", "insecure-skip-tls-verify": True}
    config = {
        "clusters": [{"name": "test", "cluster": server}],
        "users": [{"name": "test", "user": {"token": "sesame"}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "current-context": "test",
    }
    (folder / "config").write_text(json.dumps(config))
    path = f"{Path(program('kubectl')).parent}{os.pathsep}{os.environ['PATH']}"

    def run(*command, documents=()):
        variables = {"KUBECONFIG": str(folder / "config"), "HOME": str(folder), "PATH": path}
        text = yaml.safe_dump_all(documents)
        return subprocess.run(command, input=text, env=variables, capture_output=True, text=True)

    etcd = f"""--listen-client-urls {client} --advertise-client-urls {client} --listen-peer-urls {peer}
        --initial-advertise-peer-urls {peer} --initial-cluster default={peer}"""
    api = f"""--etcd-servers {client} --bind-address 127.0.0.1 --advertise-address 127.0.0.1
        --secure-port {port} --cert-dir certs
        --endpoint-reconciler-type none --service-cluster-ip-range 10.96.0.0/24
        --service-account-key-file key --service-account-signing-key-file key --service-account-issuer test
        --token-auth-file tokens --authorization-mode RBAC"""
    with (
        running([program("etcd"), *etcd.split()], store, lambda: answers(client_port, "/health")),
        running(
            [program("kube-apiserver"), *api.split()],
            folder,
            lambda: run("kubectl", "get", "--raw", "/readyz").returncode == 0,
        ),
    ):
        basics = of_kind(manifests, "Namespace", "ServiceAccount", "Role", "RoleBinding")
        done = run("kubectl", "apply", "--server-side", "-f", "-", documents=basics)
        assert done.returncode == 0, done.stderr
        yield run


def of_kind(manifests, *kinds):
    return [manifest for manifest in manifests if manifest["kind"] in kinds]


def pods(manifests):
    return [
        {
            "apiVersion": "v1",
            "kind": "Pod",
            "metadata": owner["metadata"],
            "spec": owner["spec"]["template"]["spec"],
        }
        for owner in of_kind(manifests, "Deployment", "Job")
    ]


def test_a_strict_dry_run_passes(cluster, manifests):
    done = cluster("kubectl", *STRICT, documents=manifests + pods(manifests))
    assert (done.returncode, done.stderr) == (0, "")
    assert len(done.stdout.splitlines()) == len(manifests) + 2


@pytest.mark.parametrize("namespace", ["anyray", "anyray-mlflow"])
def test_the_dry_run_would_catch_a_typo_or_a_root_pod(cluster, manifests, namespace):
    account = Kubeflow().service_account if namespace == "anyray" else "mlflow"
    pod = pods(manifests)[0] | {"metadata": {"name": "wrong", "namespace": namespace}}
    for fault, message in (({"securityContext": {}}, "violates PodSecurity"), ({"hostnam": "x"}, "hostnam")):
        spec = pod["spec"] | fault | {"serviceAccountName": account}
        assert message in cluster("kubectl", *STRICT, documents=[pod | {"spec": spec}]).stderr


def test_the_pipeline_s_account_may_do_little(cluster):
    settings = Kubeflow()
    who = ("--namespace", settings.namespace, f"--as=system:serviceaccount:anyray:{settings.service_account}")
    allowed = ["get secret/mlpipeline-minio-artifact", "get configmap/kfp-launcher"]
    refused = ["get secret/anyray-key", "list secrets", "create pods", "delete persistentvolumeclaims"]
    may = [
        act
        for act in allowed + refused
        if not cluster("kubectl", "auth", "can-i", *act.split(), *who).returncode
    ]
    assert may == allowed


def test_secrets_are_random_complete_and_never_overwritten(cluster, manifests, tmp_path):
    assert not of_kind(manifests, "Secret")

    def create(key):
        (tmp_path / "key").write_text(key + "\n")
        done = cluster(ROOT / "infra/create-secrets", tmp_path / "key")
        assert done.returncode == 0, done.stderr
        listed = json.loads(cluster("kubectl", "get", "secrets", "--all-namespaces", "-o", "json").stdout)
        return {
            item["metadata"]["name"]: {
                name: base64.b64decode(value).decode() for name, value in item["data"].items()
            }
            for item in listed["items"]
        }

    made = create("a $key `too`")
    assert create("another") == made
    assert made["anyray-key"] == {"ANYRAY_PSEUDONYM_KEY": "a $key `too`"}
    assert set(made["anyray-mlflow"]) == set(SECRETS["mlflow"][1])
    assert made["anyray-mlflow"]["MLFLOW_TRACKING_PASSWORD"] == made["mlflow"]["PIPELINE_PASSWORD"]
    assert len({value for value in made["mlflow"].values() if len(value) >= 32}) == 4
    for owner in of_kind(manifests, "Deployment", "Job", "StatefulSet"):
        for variable in owner["spec"]["template"]["spec"]["containers"][0].get("env", []):
            if reference := variable.get("valueFrom", {}).get("secretKeyRef"):
                assert reference["key"] in made[reference["name"]]
