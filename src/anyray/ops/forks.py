"""Starting each stage as a fork of one process, which has imported what the stages before it needed.

Importing PyTorch and timm takes seconds, and a study has dozens of stages. Each is still a process of its
own, so a crash costs one stage and no state passes between them. The forking process only ever imports,
and must not touch CUDA, which a fork could not then use.
"""

import ctypes
import gc
import json
import os
import re
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

SUPPORTED = sys.platform == "linux"  # macOS's own libraries don't survive a fork, and Windows has none
_NEEDS_NO_SHELL = re.compile(r"anyray stage( +[\w./@=-]+)+", re.ASCII)
_PR_SET_PDEATHSIG = 1

Start = Callable[[str, str, Mapping[str, str]], int]


def can_fork(command: str) -> bool:
    return bool(_NEEDS_NO_SHELL.fullmatch(command))


@contextmanager
def _noting_ctrl_c() -> Iterator[list[int]]:
    """Only note it: the stage hears it too, and is left to clear up and end."""
    heard: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    try:
        yield heard
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def forking(environment: Mapping[str, str]) -> Iterator[Start]:
    """Yield a function that runs a command in a folder and an environment, and gives its exit status."""
    ours, theirs = socket.socketpair()
    with theirs:
        words = ["anyray", "fork-stages", str(theirs.fileno())]
        forker = subprocess.Popen(words, env=environment, pass_fds=[theirs.fileno()])
    with forker, ours, ours.makefile() as replies:  # it leaves when `ours` closes

        def start(command: str, folder: str, environment: Mapping[str, str]) -> int:
            status = 1
            with _noting_ctrl_c() as heard, suppress(ConnectionError):
                ours.sendall(json.dumps([command.split(), folder, dict(environment)]).encode() + b"\n")
                status = int(replies.readline() or 1)
            if heard:  # whatever the status: a stage that is just starting or ending misses it
                raise KeyboardInterrupt
            return status

        yield start


def _end_with_parent() -> None:
    """Or a stage would outlive a run that was killed, and write over the next run's outputs."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))


def serve(descriptor: int, prepare: Callable[[str], object]) -> list[str] | None:
    """Fork for each request, once `prepare` has imported the stage of that name.

    In a fork it returns the stage's arguments. In this process it returns None, when requests end.
    """
    _end_with_parent()
    with socket.socket(fileno=descriptor) as line, line.makefile() as requests, suppress(ConnectionError):
        for request in requests:
            words, folder, environment = json.loads(request)
            with suppress(ImportError):  # the fork meets the same fault, and reports it
                prepare(words[2])
            gc.freeze()  # or the fork's collector would copy every page
            if not (child := os.fork()):
                _end_with_parent()
                os.chdir(folder)
                os.environ.update(environment)
                sys.argv[1:] = words[1:]
                return words[2:]
            with _noting_ctrl_c():
                line.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    return None
