import itertools
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from numpy.testing import assert_array_equal

from anyray import AnyrayError, read
from anyray.imaging import reader_pool
from anyray.imaging.reader_pool import Reading, read_frames
from anyray.imaging.reading import Problem
from tests.imaging.reading.files import chest, dicom

# The real worker, with a decoder that misbehaves when a file's name asks it to.
FAULTY_WORKER = """
import os, pathlib, signal, sys, time
from anyray.imaging import reader_worker

def read(source, real=reader_worker.read):
    assert "torch" not in sys.modules
    print("a library's chatter", flush=True)
    if isinstance(source, str):
        with open(source + ".tries", "a") as tries:
            first = tries.tell() == 0
            tries.write("x")
        if source.endswith("crash") or (source.endswith("once") and first):
            os.kill(os.getpid(), signal.SIGKILL)
        if source.endswith("hang"):
            time.sleep(600)
    return real(source)

reader_worker.read = read
reader_worker.serve()
"""


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(reader_pool, "_pool", reader_pool._Pool())
    monkeypatch.setattr(reader_pool, "_COMMAND", [sys.executable, "-c", FAULTY_WORKER])
    yield reader_pool._pool
    reader_pool._pool.stop()


def test_readings_come_in_order_and_match_read(tmp_path, monkeypatch):
    file = dicom(PatientID="7", PresentationLUTShape="INVERSE", PatientAge="006M")
    (tmp_path / "a").write_bytes(file)
    list(read_frames([file], 40))
    monkeypatch.chdir(tmp_path)  # after a worker has started
    good, hip, junk, missing, empty = read_frames(
        [Path("a"), dicom(BodyPartExamined="HIP"), b"hi", Path("b"), b""], 40
    )
    assert_array_equal(good.frame, read(file).frame(40))
    assert (good.header, good.problem, good.frame.flags.writeable) == (read(file).header, "", True)
    assert (hip.frame, hip.header.shape, hip.problem, hip.skipped) == (
        None,
        chest().shape,
        Problem.BODY_PART,
        False,
    )
    assert junk == Reading(problem=Problem.OTHER_FILE, skipped=True)
    assert (missing, empty) == (Reading(problem=Problem.MISSING), Reading(problem=Problem.EMPTY))


def test_it_reads_only_a_little_ahead():
    assert next(read_frames(itertools.repeat(dicom()), 8)).frame.shape == (8, 8)


def test_threads_get_their_own_answers():
    def patients(thread):
        return [reading.header.patient_id for reading in read_frames(files[thread], 8)]

    ids = [[f"{thread}-{number}" for number in range(5)] for thread in range(6)]
    files = [[dicom(PatientID=name) for name in names] for names in ids]
    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(patients, range(6))) == ids


def test_a_crash_or_hang_costs_one_file_after_a_retry(pool, tmp_path, monkeypatch):
    monkeypatch.setattr(reader_pool, "TIMEOUT_SECONDS", 2)
    expected = {"a": "", "hang": Problem.HUNG, "crash": Problem.CRASHED, "b": "", "once": "", "c": ""}
    for name in expected:
        (tmp_path / name).write_bytes(dicom())
    assert [r.problem for r in read_frames([tmp_path / name for name in expected], 8)] == [*expected.values()]
    assert (tmp_path / "crash.tries").read_text() == (tmp_path / "hang.tries").read_text() == "xx"


def test_a_worker_serves_later_calls_and_is_replaced_if_it_dies(pool):
    for _ in range(2):
        list(read_frames([dicom()], 8))
    (worker,) = pool.idle
    worker.process.kill()
    assert [reading.problem for reading in read_frames([dicom()], 8)] == [""]


def test_a_worker_that_cannot_start_is_an_error_and_no_fault_of_the_files(pool, monkeypatch):
    monkeypatch.setattr(reader_pool, "_COMMAND", [sys.executable, "-c", "pass"])
    with pytest.raises(AnyrayError, match="does not start"):
        list(read_frames([dicom()], 8))


def test_a_script_with_no_main_guard_that_forks(tmp_path):
    (tmp_path / "script.py").write_text(
        "import os\n"
        "from anyray.imaging.reader_pool import read_frames\n"
        "print(next(read_frames([b''], 8)).problem, flush=True)\n"
        "if os.fork():\n"
        "    os.wait()\n"
        "print(next(read_frames([b''], 8)).problem)\n"
    )
    done = subprocess.run(
        [sys.executable, tmp_path / "script.py"], capture_output=True, text=True, check=True
    )
    assert (done.stdout.splitlines(), done.stderr) == ([Problem.EMPTY] * 3, "")
