"""What stands beside a cluster, on loopback: MinIO, git, and infra/'s MLflow server on PostgreSQL.

.ci/install-servers installs the programs. Without one a test is skipped, but fails where CI is `true`.
"""

import base64
import os
import shutil
import signal
import subprocess
import sys
import threading
import uuid
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from ruamel.yaml import YAML

from tests.servers import answers, free_port, running

ROOT = Path(__file__).parent.parent
GIT_TOKEN = "t0ken/with@odd:signs"


def program(name):
    installed = Path(os.environ.get("ANYRAY_SERVERS", Path.home() / ".cache/anyray/servers"), "bin")
    folders = [installed, *Path("/usr/lib/postgresql").glob("*/bin"), os.environ["PATH"]]
    if not (found := shutil.which(name, path=os.pathsep.join(map(str, folders)))):
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"{name} is not installed: run .ci/install-servers")
    return found


class Handler(BaseHTTPRequestHandler):
    def body(self):
        if self.headers["Transfer-Encoding"] != "chunked":
            return self.rfile.read(int(self.headers["Content-Length"] or 0))
        chunks = iter(lambda: self.rfile.read(int(self.rfile.readline(), 16) + 2)[:-2], b"")
        return b"".join(chunks)

    def answer(self, status, body, headers=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(handler):
    """Serve HTTP from a thread, and yield the address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def aws_variables(port):
    return {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
        "AWS_ACCESS_KEY_ID": "minio-user",
        "AWS_SECRET_ACCESS_KEY": "minio-password",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
    }


class Minio:
    def __init__(self, folder):
        import boto3

        self.folder, self.port = folder, free_port()
        self.variables = aws_variables(self.port)
        self.user, self.password = (
            self.variables[f"AWS_{key}"] for key in ("ACCESS_KEY_ID", "SECRET_ACCESS_KEY")
        )
        session = boto3.Session(self.user, self.password, region_name="us-east-1")
        self.client = session.client("s3", endpoint_url=self.variables["AWS_ENDPOINT_URL"])

    def up(self):
        return running(
            [
                program("minio"),
                "server",
                "data",
                "--address",
                f"127.0.0.1:{self.port}",
                "--certs-dir",
                "certs",
            ],
            self.folder,
            lambda: answers(self.port, "/minio/health/cluster"),
            MINIO_ROOT_USER=self.user,
            MINIO_ROOT_PASSWORD=self.password,
            MINIO_BROWSER="off",
            MINIO_UPDATE="off",
            MINIO_CI_CD="1",  # or it reserves 2 GB
        )

    def bucket(self, objects=None):
        """The address of a new bucket with these contents."""
        self.client.create_bucket(Bucket=(name := uuid.uuid4().hex))
        for key, body in (objects or {}).items():
            self.put(f"s3://{name}", key, body)
        return f"s3://{name}"

    def put(self, bucket, key, body):
        self.client.put_object(Bucket=bucket.removeprefix("s3://"), Key=key, Body=body)


@pytest.fixture(scope="session")
def minio(tmp_path_factory):
    server = Minio(tmp_path_factory.mktemp("minio"))
    with server.up():
        yield server


@pytest.fixture
def s3(minio, monkeypatch):
    """MinIO, with the AWS variables pointing at it."""
    for name, value in minio.variables.items():
        monkeypatch.setenv(name, value)
    return minio


@contextmanager
def git_server(folder):
    """The address of the repository in `folder`, which asks for GIT_TOKEN."""
    signed = "Basic " + base64.b64encode(f"git:{GIT_TOKEN}".encode()).decode()

    class Git(Handler):
        def do_GET(self):
            body = self.body()
            if self.headers["Authorization"] != signed:
                return self.answer(401, b"", {"WWW-Authenticate": 'Basic realm="git"'})
            path, _, query = self.path.partition("?")
            request = {"PATH_INFO": path, "QUERY_STRING": query, "REQUEST_METHOD": self.command}
            request |= {"CONTENT_TYPE": self.headers["Content-Type"] or "", "PATH": os.environ["PATH"]}
            request |= {"GIT_PROJECT_ROOT": str(folder.parent), "GIT_HTTP_EXPORT_ALL": "1"}
            reply = subprocess.run(["git", "http-backend"], input=body, env=request, capture_output=True)
            head, _, content = reply.stdout.partition(b"\r\n\r\n")
            return self.answer(200, content, dict(line.split(": ") for line in head.decode().splitlines()))

        do_POST = do_GET

    with serving(Git) as address:
        yield f"{address}/{folder.name}/.git"


@contextmanager
def postgres():
    """Yields the PG variables of a server with the database `mlflow`."""
    port, initdb = free_port(), program("initdb")
    user = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"] if os.geteuid() == 0 else []
    variables = {"PGHOST": "127.0.0.1", "PGPORT": str(port), "PGUSER": "mlflow", "PGPASSWORD": "pg-password"}

    def create_database():
        done = subprocess.run(
            [program("createdb"), "mlflow"], env=os.environ | variables, capture_output=True
        )
        return done.returncode == 0

    with TemporaryDirectory() as scratch:  # pytest's folders are closed to other users
        folder = Path(scratch)
        folder.chmod(0o777)
        (folder / "password").write_text(variables["PGPASSWORD"])
        setup = "-D data -U mlflow --pwfile password --auth scram-sha-256 -E UTF8 --no-locale --no-sync"
        subprocess.run([*user, initdb, *setup.split()], cwd=folder, check=True, capture_output=True)
        options = ["-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
        with running([*user, program("postgres"), *options], folder, create_database) as process:
            yield variables
            process.send_signal(signal.SIGINT)
            process.wait()


@pytest.fixture(scope="session")
def infra_mlflow(minio, tmp_path_factory):
    """infra/'s server with its own command, settings and account. Gives the pipeline's MLFLOW variables."""
    source, port = ROOT / "infra/mlflow", free_port()
    deployment = next(iter(YAML().load_all(source / "server.yaml")))
    lines = (source / "server.env").read_text().splitlines()
    settings = dict(line.split("=", 1) for line in lines if not line.startswith("#"))
    settings |= minio.variables | {
        "MLFLOW_HOST": "127.0.0.1",
        "MLFLOW_PORT": str(port),
        "MLFLOW_WORKERS": "1",
        "MLFLOW_SERVER_ALLOWED_HOSTS": settings["MLFLOW_SERVER_ALLOWED_HOSTS"].replace("5000", str(port)),
        "MLFLOW_AUTH_CONFIG_PATH": str(source / "auth.ini"),
        "MLFLOW_AUTH_ADMIN_PASSWORD": "the-admin-password",
        "MLFLOW_FLASK_SERVER_SECRET_KEY": "for-the-tests",
        "MLFLOW_ARTIFACTS_DESTINATION": minio.bucket(),
        "MLFLOW_DISABLE_TELEMETRY": "true",
        "MLFLOW_MODEL_CATALOG_URI": "",
    }

    def account(name):
        return {
            "MLFLOW_TRACKING_URI": f"http://127.0.0.1:{port}",
            "MLFLOW_TRACKING_USERNAME": name,
            "MLFLOW_TRACKING_PASSWORD": f"the-{name}-password",
        }

    command = deployment["spec"]["template"]["spec"]["containers"][0]["command"]
    folder = tmp_path_factory.mktemp("infra-mlflow")
    with (
        postgres() as database,
        running(command, folder, lambda: answers(port, "/health"), **settings | database),
    ):
        job = os.environ | settings | account("admin") | {"PIPELINE_PASSWORD": "the-pipeline-password"}
        subprocess.run([sys.executable, source / "add_account.py"], env=job, check=True)
        yield account("pipeline")
