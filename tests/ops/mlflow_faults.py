"""Crashes between MLflow calls, and a store to try them on."""

import shutil
from contextlib import contextmanager

import pytest
from mlflow import MlflowClient

from anyray.ops import turns
from anyray.ops.embedded import open_store

WRITES = [name for name in vars(MlflowClient) if name.startswith(("create_", "set_", "delete_", "log_"))]


class Killed(BaseException):
    pass


@contextmanager
def killed_after(writes):
    """As if the process died just after so many writes: no clean-up reaches MLflow either.

    Yields a list, which gains the name of each write that got through.
    """
    done = []

    def counted(name, real):
        def call(*arguments, **options):
            if len(done) < writes:
                result = real(*arguments, **options)
                done.append(name)
                if len(done) < writes:
                    return result
            raise Killed

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in WRITES:
            patch.setattr(MlflowClient, name, counted(name, getattr(MlflowClient, name)))
        try:  # noqa: SIM105
            yield done
        except Killed:
            pass


def each_crash(study, action):
    """Yield once for each write that `action` makes, inside a copy of `study` in which it died there."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(turns, "LEASE", 0)
        for writes in range(1, 100):
            patch.chdir(shutil.copytree(study, study.with_name(f"{study.name}-{writes}")))
            with killed_after(writes) as done:
                action()
            if len(done) < writes:
                assert writes > 3
                return
            yield done


def empty_study(folder, tmp_path_factory):
    """A folder with an embedded store. Building the database is slow, so a session does it once."""
    open_store(template := tmp_path_factory.getbasetemp() / "empty-store")
    return shutil.copytree(template, folder)
