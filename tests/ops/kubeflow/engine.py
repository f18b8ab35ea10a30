"""A stand-in for the Docker client, which is all that KFP's local orchestrator lacks here.

As on a cluster, a task gets copies of its declared inputs, an empty working folder, and only its own Secrets.
"""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

from docker.errors import NotFound

from anyray.ops.kubeflow.plan import VOLUME
from anyray.ops.kubeflow.pods import SECRETS
from tests.study import SCRIPTS

_NO_ACCESS = {"AWS_ACCESS_KEY_ID": "nobody", "AWS_SECRET_ACCESS_KEY": "nothing"}


class Processes:
    """Each container is a process of this installation."""

    def __init__(self, folder):
        self.folder = folder
        self.started = []  # the stage, the image and the other options of each container
        self.lose = None  # a stage whose container fails, and is gone before anyone asks
        self.prelude = {}  # by stage, Python that its process runs first
        self.containers = self
        self.images = SimpleNamespace(list=list, pull=lambda image: None)
        self.volume = _open_folder(folder)

    def info(self):
        return {}

    def close(self):
        pass

    def stages(self):
        return sorted(container.stage for container in self.started)

    def run(self, image, command, environment, **options):
        stage = command[2]
        self.started.append(SimpleNamespace(stage=stage, image=image, environment=environment, **options))
        if stage == self.lose:
            return SimpleNamespace(logs=_gone, wait=_gone)
        withheld = {name for stages, names in SECRETS.values() if stage not in stages for name in names}
        withheld.discard("AWS_ENDPOINT_URL")
        variables = _NO_ACCESS | {name: value for name, value in environment.items() if name not in withheld}
        # These choose the arithmetic, and so the last digits. DVC's run had them too.
        variables |= {name: value for name, value in os.environ.items() if name.startswith("OPENBLAS_")}

        task, sandbox = json.loads(command[-1].partition("=")[2]), _open_folder(self.folder)
        home, inside = Path(task["outputs"]["outputFile"]).parent, self.inside(sandbox)
        moved = {f"{home}/": f"{inside}/out/", f"={VOLUME}/": f"={self.inside(self.volume)}/"}
        for name, listed in task["inputs"].get("artifacts", {}).items():
            source = Path(listed["artifacts"][0]["uri"])
            (shutil.copytree if source.is_dir() else shutil.copyfile)(source, sandbox / f"in-{name}")
            moved[str(source)] = f"{inside}/in-{name}"
        for old, new in moved.items():
            command = [part.replace(old, new) for part in command]
        if stage in self.prelude:
            command[:1] = ["python", "-c", f"{self.prelude[stage]}\nfrom anyray.cli import main\nmain()"]

        done = self.start(image, command, variables, sandbox)
        if done.returncode == 0:
            receipt = sandbox / "out/executor_output.json"
            receipt.write_text(receipt.read_text().replace(f"{inside}/out", str(home)))
            shutil.copytree(sandbox / "out", home)
        shutil.rmtree(sandbox)
        log = [done.stdout + done.stderr]
        return SimpleNamespace(logs=lambda stream: log, wait=lambda: {"StatusCode": done.returncode})

    def inside(self, folder):
        return folder

    def start(self, image, command, variables, sandbox):
        empty = _open_folder(sandbox)
        variables = variables | {"PATH": str(SCRIPTS), "HOME": str(empty)}
        variables["PYTHONPATH"] = os.environ.get("PYTHONPATH", "")
        return subprocess.run(command, cwd=empty, env=variables, capture_output=True)


class Buildah(Processes):
    """Each container is a fresh one of the real image, run as the image's own user."""

    def inside(self, folder):
        return VOLUME if folder == self.volume else "/task"

    def start(self, image, command, variables, sandbox):
        limits = ["--ulimit", "nofile=4096:4096", "--ulimit", "nproc=4096:4096"]
        container = subprocess.check_output(
            ["buildah", "from", "--pull-never", *limits, image], text=True
        ).strip()
        options = ["--isolation", "chroot", "-v", f"{sandbox}:/task", "-v", f"{self.volume}:{VOLUME}"]
        options += [f"--env={name}={value}" for name, value in variables.items()]
        try:
            return subprocess.run(
                ["buildah", "run", *options, container, "--", *command], capture_output=True
            )
        finally:
            subprocess.run(["buildah", "rm", container], check=True, capture_output=True)


def _open_folder(parent):
    folder = Path(tempfile.mkdtemp(dir=parent))
    folder.chmod(0o777)
    return folder


def _gone(**_):
    raise NotFound("No such container")


def real_images():
    """The CPU and the CUDA image that `make test-images` names, or nothing."""
    return os.environ.get("ANYRAY_TEST_IMAGES", "").split()
