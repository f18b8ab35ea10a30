"""The process that reader_pool starts, and their messages: two lengths, a JSON object and raw bytes."""

import json
import os
import signal
import struct
import sys
from contextlib import suppress
from dataclasses import asdict
from typing import IO, Any

from anyray.errors import UnusableImage
from anyray.imaging.reading import NotAnImage, read

Message = tuple[dict[str, Any], bytearray]

_LENGTHS = struct.Struct("<QQ")


def send(pipe: IO[bytes], facts: dict[str, Any], data: bytes = b"") -> None:
    text = json.dumps(facts).encode()
    pipe.write(_LENGTHS.pack(len(text), len(data)) + text)
    pipe.write(data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Message:
    def exactly(count: int) -> bytes:
        if len(data := pipe.read(count)) < count:
            raise EOFError
        return data

    text_length, data_length = _LENGTHS.unpack(exactly(_LENGTHS.size))
    return json.loads(exactly(text_length)), bytearray(exactly(data_length))


def _answer(source: str | bytes, side: int) -> tuple[dict[str, Any], bytes]:
    try:
        image = read(source)
    except UnusableImage as error:
        return {"problem": str(error), "skipped": isinstance(error, NotAnImage)}, b""
    facts = {"header": asdict(image.header), "problem": image.unsuitable}
    return facts, b"" if image.unsuitable else image.frame(side).tobytes()


def serve() -> None:
    """Answer requests until the parent closes the pipe or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not land among the replies
    with suppress(EOFError, BrokenPipeError):
        while True:
            request, data = receive(sys.stdin.buffer)
            reply = _answer(request.get("path") or bytes(data), request["side"]) if request else ({}, b"")
            send(replies, *reply)


if __name__ == "__main__":
    serve()
