"""DVC: making a folder a repository, and running its stages."""

import contextlib
import logging
import os
import signal
import sqlite3
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

from dulwich import porcelain
from dvc.exceptions import DvcException, ReproductionError
from dvc.lock import LockError
from dvc.repo import Repo
from dvc.stage import run as stage_running
from dvc.stage.exceptions import StageCmdFailedError
from filelock import FileLock, Timeout

from anyray.config import load_params
from anyray.config.cohort import Source
from anyray.errors import AnyrayError
from anyray.ops import embedded, forks
from anyray.studies import is_demo, stages_text
from anyray.terminal import console

_LOOKOUTS = ("fingerprint", "resolve")  # stages that always run, and only look for changes


class _Announcer(logging.Handler):
    """Of all that DVC says, passes on which stage is starting, and its warnings."""

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if message.startswith("Running stage"):
            if (stage := message.split("'")[1]) not in _LOOKOUTS:
                console.print(f"> {stage}", style="bold")
        elif record.levelno >= logging.WARNING and "is frozen" not in message:
            console.print(message)


@contextlib.contextmanager
def _inside(study: Path) -> Iterator[None]:
    """Work in the study, with this installation's `anyray` first on the path and DVC's log condensed."""
    logger, path = logging.getLogger("dvc"), os.environ.get("PATH", "")
    handlers, logger.handlers = logger.handlers, [_Announcer()]
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), path])
    try:
        with contextlib.chdir(study):
            yield
    finally:
        logger.handlers, os.environ["PATH"] = handlers, path


@contextlib.contextmanager
def _stages_forked() -> Iterator[None]:
    """DVC has no hook for how a command starts, so its function for that is replaced meanwhile."""
    by_shell = stage_running._run

    def run(executable: str, command: str, **options: Any) -> None:
        if not forks.can_fork(command):
            by_shell(executable, command, **options)
        elif status := start(command, options["cwd"], options["env"]):
            if status < 0 and (crash := signal.Signals(-status)) != signal.SIGINT:
                hint = ", as when memory runs out" if crash == signal.SIGKILL else ""
                console.print(f"The system ended the stage with {crash.name}{hint}.")
            raise StageCmdFailedError(command, status)

    with forks.forking(os.environ) as start, patch.object(stage_running, "_run", run):
        yield


def make_repository(study: Path) -> None:
    """Give a folder its own git and DVC repositories, if it has none. Nothing is committed."""
    if not (study / ".git").exists():
        porcelain.init(str(study)).close()
    opening = Repo if (study / ".dvc").exists() else Repo.init
    with _inside(study), opening(".") as repo, repo.config.edit() as config:
        config["core"].update(analytics=False, check_update=False)
        config["cache"]["type"] = "reflink,hardlink,copy"  # one copy of the images, not two
        _keep_private(repo)


def _keep_private(repo: Repo) -> None:
    """DVC lists every file's name in a folder outside the study, which all users could otherwise read."""
    Path(repo.site_cache_dir).chmod(0o700)


def repro(study: Path, force: str | None = None) -> bool:
    """Run what is out of date, and the stage `force` in any case. Says whether anything ran."""
    params = load_params(study / "params.yaml")
    if not (stages := study / "dvc.yaml").exists():  # how an old study gets this release's stages
        stages.write_text(stages_text(demo=is_demo(params)), "utf-8")
    (study / ".anyray").mkdir(exist_ok=True)
    with contextlib.suppress(sqlite3.Error):  # a stage that needs the store says what is wrong with it
        embedded.follow_move(study)  # for MLflow's own commands, even if no stage runs
    try:
        with FileLock(study.absolute() / ".anyray/run.lock", timeout=0), _inside(study), Repo(".") as repo:
            _keep_private(repo)
            _require_source(repo, params.source)
            if force:
                for output in repo.stage.get_target(force).outs:
                    output.remove()
            with _stages_forked() if forks.SUPPORTED else contextlib.nullcontext():
                return any(stage.name not in _LOOKOUTS for stage in repo.reproduce())
    except Timeout, LockError:
        raise AnyrayError("This study is running already. Wait for that run to end.") from None
    except KeyboardInterrupt:
        raise AnyrayError("The run was stopped. Finished stages are kept: run again to go on.") from None
    except DvcException as error:
        raise AnyrayError(_explain(error)) from None


def _require_source(repo: Repo, source: Source) -> None:
    for key, address in source.model_dump().items():
        if "://" not in address and not Path(address).exists() and not _is_provided(repo):
            raise AnyrayError(
                f"params.yaml: source.{key}: there is nothing at {address}. "
                "To work from the versioned copy instead, run `dvc pull` and `dvc freeze resolve snapshot`."
            )


def _is_provided(repo: Repo) -> bool:
    """Whether the study does without its source: it is frozen, or a stage generates it."""
    return any(s.name == "phantoms" or (s.name == "resolve" and s.frozen) for s in repo.index.stages)


def _explain(error: DvcException) -> str:
    cause = error.__cause__
    if isinstance(error, ReproductionError) and isinstance(cause, StageCmdFailedError):
        stage = str(error).removeprefix("failed to reproduce ")
        return f"The stage {stage} failed. Finished stages are kept: run again to go on from this one."
    if isinstance(cause, OSError):  # its text would name a source file
        return f"DVC {error}: {cause.strerror}."
    return f"DVC: {error}" + (f": {cause}" if cause else "")
