"""The first download of ImageNet's weights, from a hub on loopback, as a study's first run makes it."""

import hashlib

import pytest
import timm
from safetensors.torch import save

from anyray.studies import study_files
from tests.services import Handler, serving
from tests.study import SETTINGS, command

WEIGHTS = save(timm.create_model("test_resnet").state_dict())
FACTS = {"X-Repo-Commit": "1" * 40, "ETag": hashlib.sha256(WEIGHTS).hexdigest()}


class Hub(Handler):
    def do_HEAD(self):
        self.answer(200, WEIGHTS, FACTS)

    do_GET = do_HEAD


class CutShort(Hub):
    def do_GET(self):
        self.answer(200, b"", {"Content-Length": len(WEIGHTS)})


class Forbidding(Handler):
    def do_HEAD(self):
        self.answer(403, b"")

    do_GET = do_POST = do_CONNECT = do_HEAD


class BlockedStore(Forbidding):
    """The hub answers, but a firewall stands before the host that keeps its large files."""

    def do_HEAD(self):
        route = f"http://{self.headers['Host']}/token"
        self.answer(200, WEIGHTS, FACTS | {"X-Xet-Hash": "2" * 64, "X-Xet-Refresh-Route": route})

    def do_GET(self):
        token = {"X-Xet-Access-Token": "t", "X-Xet-Token-Expiration": 2**32}
        token["X-Xet-Cas-Url"] = f"http://{self.headers['Host']}/store"
        self.answer(403 if self.path.startswith("/store") else 200, b"", token)


@pytest.fixture
def preflight(tmp_path):
    changes = {"train": SETTINGS["train"] | {"weights": "imagenet"}}
    (tmp_path / "params.yaml").write_text(study_files("quick", SETTINGS | changes)["params.yaml"])
    own = {"HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path / "hub")}
    own |= dict.fromkeys(("HF_TOKEN", "HF_HUB_OFFLINE", "HF_HUB_DISABLE_XET"), "")

    def run(hub, **variables):
        words = ("anyray", "stage", "preflight", "--out", "passed.json")
        return command(*words, cwd=tmp_path, check=False, HF_ENDPOINT=hub, **own, **variables)

    return run


def refused(done):
    return done.returncode == 1 and "set train.weights" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("seconds", ["10", "1500000000"])
def test_one_file_is_asked_for_once_whatever_the_time_limit(preflight, tmp_path, seconds):
    asked = []

    class Noting(Hub):
        def log_request(self, *_):
            asked.append(f"{self.command} {self.path}")

    with serving(Noting) as hub:
        for _ in range(2):
            done = preflight(hub, HF_HUB_ETAG_TIMEOUT=seconds, HF_HUB_DOWNLOAD_TIMEOUT=seconds)
            assert done.returncode == 0, done.stderr
    path = "/timm/test_resnet.r160_in1k/resolve/main/model.safetensors"
    assert asked == [f"HEAD {path}", f"GET {path}"]
    assert next(tmp_path.rglob("model.safetensors")).read_bytes() == WEIGHTS


@pytest.mark.parametrize("server", [Forbidding, CutShort, BlockedStore])
def test_a_failed_download_names_the_way_out_and_leaves_no_file(preflight, tmp_path, server):
    with serving(server) as hub:
        done = preflight(hub)
    assert refused(done), done.stderr
    assert not list(tmp_path.rglob("model.safetensors"))


def test_a_proxy_that_refuses_is_named(preflight, closed_port):
    with serving(Forbidding) as proxy:
        done = preflight(f"https://127.0.0.1:{closed_port}", https_proxy=proxy, no_proxy="")
    assert refused(done) and "ProxyError" in done.stderr, done.stderr
