"""An object or a prefix on S3, or on any server that speaks it. The AWS_* variables say where and as whom."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import boto3
from botocore import exceptions as faults
from botocore.config import Config
from urllib3.exceptions import SSLError as CutTls  # boto3 passes it on as it is, in the midst of a body

from anyray.errors import AnyrayError
from anyray.ops.sources.items import Item, folders_of

CONNECTIONS = 16
_RETRIES = 8  # they wait 45 s on average, which outlasts a restart; AWS_MAX_ATTEMPTS overrides it
_BROKEN_OFF = (faults.ResponseStreamingError, faults.IncompleteReadError, faults.ReadTimeoutError, CutTls)
_REFUSED = "access was refused. Check AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and their permissions"
_CHANGED = "it changed while it was being read"
_CAUSES = {
    **dict.fromkeys(("403", "AccessDenied", "InvalidAccessKeyId", "SignatureDoesNotMatch"), _REFUSED),
    **dict.fromkeys(("NoSuchKey", "PreconditionFailed"), _CHANGED),
    "NoSuchBucket": "there is no such bucket. For a server other than Amazon's, set AWS_ENDPOINT_URL",
    "InvalidObjectState": "it holds archived objects, which must be restored first",
}


@contextmanager
def list_s3(address: str) -> Iterator[list[Item]]:
    """The object with that key, or else all objects in the folder of that name."""
    bucket, _, key = address.partition("://")[2].partition("/")
    retries = {"mode": "standard"} | ({} if "AWS_MAX_ATTEMPTS" in os.environ else {"max_attempts": _RETRIES})
    config = Config(retries=retries, connect_timeout=10, max_pool_connections=CONNECTIONS)
    try:
        try:
            client = boto3.Session().client("s3", config=config)
        except ValueError:
            raise AnyrayError("AWS_ENDPOINT_URL must look like https://HOST:PORT.") from None
        with closing(client):
            yield _one(client, bucket, key) or _all(client, bucket, key)
    except (faults.BotoCoreError, faults.ClientError, CutTls) as error:
        raise AnyrayError(f"{address} could not be read: {_cause(error)}.") from None


def _one(client: Any, bucket: str, key: str) -> list[Item]:
    if not key or key.endswith("/"):
        return []
    try:
        head = client.head_object(Bucket=bucket, Key=key)
    except faults.ClientError as error:
        if error.response["ResponseMetadata"]["HTTPStatusCode"] >= 500:
            raise
        return []  # if access is refused, the listing says so too
    return [_item(client, bucket, key, "", head["ETag"])] if head["ContentLength"] else []


def _all(client: Any, bucket: str, key: str) -> list[Item]:
    prefix = key.removesuffix("/") + "/" if key else ""
    pages = client.get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix=prefix)
    entries = [entry for page in pages for entry in page.get("Contents", ())]
    folders = folders_of(entry["Key"] for entry in entries)
    return [
        _item(client, bucket, entry["Key"], entry["Key"].removeprefix(prefix), entry["ETag"])
        for entry in entries
        # Tools mark a folder with an empty object, with or without a slash.
        if entry["Key"] != prefix and (entry["Size"] or entry["Key"].removesuffix("/") not in folders)
    ]


def _item(client: Any, bucket: str, key: str, name: str, tag: str) -> Item:
    fetch = partial(client.get_object, Bucket=bucket, Key=key, IfMatch=tag)
    return Item(name, lambda: tag, partial(_download, fetch))


def _download(fetch: Callable[[], Any], target: Path, attempts: int = 4) -> None:
    """boto3 repeats a request that fails, but not a body that breaks off."""
    with closing(fetch()["Body"]) as body, target.open("wb") as file:
        try:
            file.writelines(body.iter_chunks(2**20))
            return
        except _BROKEN_OFF:
            if attempts == 1:
                raise
    _download(fetch, target, attempts - 1)


def _cause(error: Exception) -> str:
    """In our own words, since boto3's quote the key, and keys hold patients' names."""
    if isinstance(error, faults.ClientError):
        code = error.response["Error"].get("Code", "")
        return _CAUSES.get(code, f"the server answered {code}")
    if isinstance(error, faults.NoCredentialsError | faults.PartialCredentialsError):
        return "there are no credentials. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE"
    if isinstance(error, faults.SSLError):
        return "the server's certificate is not trusted. Set AWS_CA_BUNDLE"
    if isinstance(error, (faults.ConnectionError, faults.HTTPClientError, *_BROKEN_OFF)):
        return "the server does not answer. Check AWS_ENDPOINT_URL, and run again once it is back"
    if isinstance(error, faults.ParamValidationError):
        return "an address looks like s3://BUCKET/FOLDER"
    return str(error) if isinstance(error, faults.ProfileNotFound) else type(error).__name__
