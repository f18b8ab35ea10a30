"""Loaded by every Python process of a troubled run. It stops and notes connections, and brings faults.

Each stage fails the first time that it writes an output: killed, or with a full disk, by turns.
"""

import errno
import os
import signal
import sys
from pathlib import Path

NOTES = Path(os.environ["WATCHER_NOTES"])


def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        with (NOTES / "connections").open("a") as file:
            print(sys.argv[:3], event, arguments, file=file)
        raise OSError("this test allows no connection")
    writing = event == "os.rename" or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
    if writing and ".partial-" in str(arguments[0]) and sys.argv[1:2] == ["stage"]:
        struck = NOTES / f"struck-{sys.argv[2]}"
        if not struck.exists():
            struck.touch()
            if len(list(NOTES.glob("struck-*"))) % 2:
                os.kill(os.getpid(), signal.SIGKILL)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


sys.addaudithook(watch)
