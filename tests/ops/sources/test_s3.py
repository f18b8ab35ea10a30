import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest.mock import Mock
from urllib.parse import unquote, urlsplit

import pytest
from botocore.exceptions import ReadTimeoutError
from urllib3.exceptions import SSLError

from anyray.errors import AnyrayError
from anyray.ops.sources import local_copy
from tests.ops.sources.stages import copied, digest
from tests.services import Handler, Minio, aws_variables, serving
from tests.study import command

OBJECTS = {"x/images/Röntgen 2/DOE+JANE%41.dcm": b"pixels", "x/labels.csv": b"table"}
COPY = {"images/Röntgen 2/DOE+JANE%41.dcm": b"pixels", "labels.csv": b"table"}


def addresses(bucket):
    return f"{bucket}/x/images", f"{bucket}/x/labels.csv"


def point_at(port, monkeypatch):
    for name, value in aws_variables(port).items():
        monkeypatch.setenv(name, value)


def test_a_prefix_is_a_folder_and_markers_are_no_files(s3):
    others = {"x/images/": b"", "x/images/Röntgen 2/": b"", "x/images/empty/": b"", "x/images-old/a": b"old"}
    bucket = s3.bucket(OBJECTS | others)
    assert copied(*addresses(bucket)) == COPY == copied(f"{bucket}/x/images/", f"{bucket}/x/labels.csv")


def test_a_listing_goes_past_the_first_page(s3):
    bucket = s3.bucket(OBJECTS)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: s3.put(bucket, f"x/images/{number:04}", b"."), range(1000)))
    before = digest(*addresses(bucket))
    s3.put(bucket, next(iter(OBJECTS)), b"PIXELS")  # the 1,001st
    assert digest(*addresses(bucket)) != before


def test_the_digest_follows_the_data(s3):
    bucket = s3.bucket(OBJECTS)
    seen = [digest(*addresses(bucket))]
    s3.put(bucket, "x/labels.csv", b"table")
    s3.put(bucket, "x/notes.txt", b"beside the data")
    assert digest(*addresses(bucket)) == seen[0] == digest(*addresses(s3.bucket(OBJECTS)))
    for key in ("x/labels.csv", "x/images/new.dcm"):
        s3.put(bucket, key, b"TABLE")
        seen.append(digest(*addresses(bucket)))
    assert len(set(seen)) == 3


def test_a_local_copy_lasts_for_the_block(s3):
    images, labels = addresses(s3.bucket(OBJECTS))
    with local_copy(images) as folder, local_copy(labels) as table:
        assert (table.name, table.read_bytes()) == ("labels.csv", b"table")
        assert (folder / "Röntgen 2/DOE+JANE%41.dcm").read_bytes() == b"pixels"
    assert not folder.exists() and not table.exists()


def test_mistakes_are_named(s3, monkeypatch):
    bucket = s3.bucket(OBJECTS)
    for pair, message in {
        (f"{bucket}/x/image", f"{bucket}/x/labels.csv"): "no folder of images",
        (f"{bucket}/x/images", f"{bucket}/x/label.csv"): "no label table",
        addresses("s3://no-such-bucket"): "no such bucket",
        addresses("s3://"): "looks like s3://BUCKET",
    }.items():
        with pytest.raises(AnyrayError, match=message):
            digest(*pair)
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong")
    with pytest.raises(AnyrayError, match="access was refused"):
        digest(*addresses(bucket))


def test_a_server_that_is_away_is_an_error(closed_port, monkeypatch):
    point_at(closed_port, monkeypatch)
    monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")
    with pytest.raises(AnyrayError, match="does not answer"):
        copied(*addresses("s3://bucket"))


def test_a_restart_of_the_server_is_waited_for(tmp_path, monkeypatch):
    server = Minio(tmp_path)
    point_at(server.port, monkeypatch)
    with server.up():
        bucket = server.bucket(OBJECTS)
    failed, results = threading.Event(), []
    monkeypatch.setattr("botocore.endpoint.time", Waiting(failed))
    reader = threading.Thread(target=lambda: results.append(copied(*addresses(bucket))))
    reader.start()
    assert failed.wait(60)
    with server.up():
        Waiting.over.set()
        reader.join()
    assert results == [COPY]


class Waiting:
    """boto3's pause between attempts, which here lasts until the server is back."""

    over = threading.Event()

    def __init__(self, began):
        self.began = began

    def sleep(self, _):
        self.began.set()
        self.over.wait(300)


@contextmanager
def odd_store(objects, monkeypatch, faults):
    """What MinIO won't do: hold any key, as S3 does, and fail the downloads in the ways listed."""

    class Store(Handler):
        def do_GET(self):
            key = unquote(urlsplit(self.path).path).removeprefix("/bucket").removeprefix("/")
            status, body, fault = (200, objects[key], None) if key in objects else (404, b"", None)
            if not key:
                entry = "<Contents><Key>{}</Key><Size>{}</Size><ETag>e</ETag></Contents>"
                entries = (entry.format(k, len(v)) for k, v in objects.items() if k.startswith("x/images/"))
                status, body = 200, f"<ListBucketResult>{''.join(entries)}</ListBucketResult>".encode()
            elif self.command == "GET" and "DOE" in key and faults:
                fault = faults.pop()
            if fault == "changed":
                status, body = 412, b"<Error><Code>PreconditionFailed</Code></Error>"
            self.answer(
                status, body[:2] if fault == "cut" else body, {"Content-Length": len(body), "ETag": "e"}
            )

        do_HEAD = do_GET

    with serving(Store) as address:
        point_at(urlsplit(address).port, monkeypatch)
        yield addresses("s3://bucket")


def test_keys_that_are_no_paths_stay_inside_the_snapshot(monkeypatch):
    names = ("../../x", "/root", "a//b", "a", "a/b", "n" * 300)
    odd = {f"x/images/{name}": name.encode() for name in names}
    markers = {"x/images/c": b"", "x/images/c/d/": b""}
    with odd_store(OBJECTS | odd | markers, monkeypatch, []) as source:
        assert sorted(copied(*source).values()) == sorted((OBJECTS | odd).values())


def test_a_download_that_breaks_off_is_repeated(monkeypatch):
    with odd_store(OBJECTS, monkeypatch, ["cut", "cut"]) as source:
        assert copied(*source) == COPY


@pytest.mark.parametrize(
    ("faults", "cause"), [(["cut"] * 9, "does not answer"), (["changed"], "changed while")]
)
def test_a_download_that_fails_names_no_key(monkeypatch, faults, cause):
    with odd_store(OBJECTS, monkeypatch, faults) as source, pytest.raises(AnyrayError, match=cause) as caught:
        copied(*source)
    assert "DOE" not in str(caught.value)


@pytest.mark.parametrize("fault", [ReadTimeoutError(endpoint_url="DOE"), SSLError("bad record mac")])
def test_a_stalled_or_garbled_download_is_not_taken_for_a_missing_file(monkeypatch, fault):
    monkeypatch.setattr("botocore.response.StreamingBody.read", Mock(side_effect=fault))
    with odd_store(OBJECTS, monkeypatch, []) as source, pytest.raises(AnyrayError, match="does not answer"):
        copied(*source)


def test_init_and_dvc_take_a_source_on_s3(s3, tmp_path):
    table = b"image,label,machine\na.dcm,normal,one\n"
    bucket = s3.bucket({"x/images/a.dcm": b"first", "x/labels.csv": table})
    images, labels = addresses(bucket)
    command(
        "anyray", "init", "study", "--images", images, "--labels", labels, "--train-on", "one", cwd=tmp_path
    )
    study = tmp_path / "study"
    (study / "work").mkdir()
    (study / "work/preflight.json").write_text("{}")
    for body in (b"first", b"later"):
        s3.put(bucket, "x/images/a.dcm", body)
        command("dvc", "repro", "--single-item", "resolve", "snapshot", cwd=study)
        assert (study / "work/snapshot/images/a.dcm").read_bytes() == body
