"""Reading many files on all cores, in processes, so that a decoder's crash or hang costs one file.

The workers are plain subprocesses. Unlike multiprocessing's, they neither import the user's script nor
fork a process that has threads. They start on first use, serve every later call, and end with this process.
"""

import atexit
import os
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from anyray.cores import core_count, thread_map
from anyray.errors import AnyrayError
from anyray.imaging.reader_worker import Message, receive, send
from anyray.imaging.reading import Header, Problem

TIMEOUT_SECONDS = 120.0  # for one file; the largest real JPEG 2000 takes a few
_START_SECONDS = 300.0
_ATTEMPTS = 2
_COMMAND = [sys.executable, "-P", "-m", "anyray.imaging.reader_worker"]
_ENVIRONMENT = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1"),
    # glibc would hand each file's buffers back to the kernel, and faulting them in again doubles the time.
    "MALLOC_MMAP_THRESHOLD_": str(32 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(96 * 2**20),
}


@dataclass(frozen=True)
class Reading:
    frame: NDArray[np.uint16] | None = None  # None exactly when there is a problem
    header: Header | None = None  # None if the file did not decode
    problem: str = ""
    skipped: bool = False  # the problem is that the file is no image at all


def read_frames(sources: Iterable[Path | bytes], side: int) -> Iterator[Reading]:
    """Each file's `Image.frame(side)` and header, or its problem, in order. Safe to call from any thread."""
    return thread_map(lambda source: _pool.read(source, side), sources)


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # C decoders print what they find in a file
            env=os.environ | _ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        )
        self.ready = False
        self.timed_out = False

    def read(self, source: Path | bytes, side: int) -> Reading:
        """Raises EOFError or OSError if the process dies, or is killed for taking too long."""
        if not self.ready:
            self._exchange({}, b"", _START_SECONDS)
            self.ready = True
        if isinstance(source, bytes):
            reply, levels = self._exchange({"side": side}, source, TIMEOUT_SECONDS)
        else:
            request = {"side": side, "path": str(Path(source).absolute())}
            reply, levels = self._exchange(request, b"", TIMEOUT_SECONDS)
        if facts := reply.pop("header", None):
            reply["header"] = Header(**facts | {key: tuple(facts[key]) for key in ("shape", "notes")})
        return Reading(np.frombuffer(levels, np.uint16).reshape(side, side) if levels else None, **reply)

    def _exchange(self, request: dict[str, Any], data: bytes, seconds: float) -> Message:
        assert self.process.stdin and self.process.stdout
        timer = threading.Timer(seconds, self._give_up)
        timer.daemon = True
        timer.start()
        try:
            send(self.process.stdin, request, data)
            return receive(self.process.stdout)
        finally:
            timer.cancel()
            timer.join()

    def _give_up(self) -> None:
        self.timed_out = True
        self.process.kill()

    def stop(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:  # closes the pipes, and waits
            pass


class _Pool:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.idle: list[_Worker] = []
        self.lock = threading.Lock()
        self.places = threading.Semaphore(core_count())

    def read(self, source: Path | bytes, side: int) -> Reading:
        with self.places:
            for attempt in range(_ATTEMPTS):
                worker = _Worker() if attempt else self._take()
                try:
                    reading = worker.read(source, side)
                except EOFError, OSError:
                    worker.stop()
                else:
                    self.idle.append(worker)
                    return reading
        if not worker.ready:
            raise AnyrayError(f"The image reader does not start. To see why, run: {' '.join(_COMMAND)}")
        return Reading(problem=(Problem.HUNG if worker.timed_out else Problem.CRASHED).value)

    def _take(self) -> _Worker:
        with self.lock:
            while self.idle:
                if (worker := self.idle.pop()).process.poll() is None:
                    return worker
                worker.stop()
        return _Worker()

    def stop(self) -> None:
        with self.lock:
            while self.idle:
                self.idle.pop().stop()


_pool = _Pool()
atexit.register(_pool.stop)
if hasattr(os, "register_at_fork"):  # a forked child must not talk over its parent's pipes
    os.register_at_fork(after_in_child=_pool.reset)
