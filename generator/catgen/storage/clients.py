"""pyarrow's clients for S3, GCS and Azure, with time-outs and retries. Credentials come from the environment."""

import os
import threading
from datetime import timedelta
from functools import cache
from typing import Any
from urllib.parse import urlsplit

from catgen.errors import UsageError
from catgen.frozen import frozen
from catgen.storage.aws_config import AwsProfile, active_profile

_SERVICES = {"s3": "s3", "s3a": "s3", "gs": "gcs", "gcs": "gcs", "az": "azure", "abfs": "azure", "abfss": "azure"}
_CONNECT_SECONDS = 10
_REQUEST_SECONDS = 60
_ATTEMPTS = 4
_connecting = threading.Lock()


@frozen
class Address:
    """Where a root's objects are, and how to ask for them."""

    service: str
    prefix: str
    """The bucket or container, then the key's start."""
    account: str | None
    endpoint: str | None
    region: str | None
    is_virtual_host: bool
    """Whether the bucket goes in the endpoint's host name, as in `bucket.objects.example.org`."""

    @classmethod
    def parse(cls, url: str, endpoint: str | None, region: str | None, addressing: str | None) -> "Address":
        scheme, _, rest = url.partition("://")
        if (service := _SERVICES.get(scheme)) is None:
            raise UsageError(
                f"{url}: {scheme}:// is not a storage that catgen reads; use a folder, s3://, gs:// or az://"
            )
        authority, slash, key = rest.partition("/")
        container, _, host = authority.partition("@")
        account = host.partition(".")[0] or os.environ.get("AZURE_STORAGE_ACCOUNT_NAME") if service == "azure" else None
        if service == "s3":
            profile = AwsProfile() if endpoint else active_profile()  # a profile may describe another store
            endpoint, addressing = endpoint or profile.endpoint, addressing or profile.addressing
            region = region or os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION")
            region = region or (profile.region if endpoint else None)  # AWS itself is asked where a bucket is
        if endpoint and "://" not in endpoint:
            endpoint = f"https://{endpoint}"
        return cls(
            service, container + slash + key, account, endpoint, region, service == "s3" and addressing == "virtual"
        )


def client_for(address: Address) -> Any:
    """One for each address in a process. Raises OSError."""
    with _connecting:
        return _connect(address)


@cache
def _connect(address: Address) -> Any:
    from pyarrow import fs

    endpoint = urlsplit(address.endpoint or "")
    if address.service == "s3":
        region = address.region or ("us-east-1" if address.endpoint else None)
        return fs.S3FileSystem(
            endpoint_override=address.endpoint,
            region=region or fs.resolve_s3_region(address.prefix.partition("/")[0]),
            force_virtual_addressing=address.is_virtual_host,
            connect_timeout=_CONNECT_SECONDS,
            request_timeout=_REQUEST_SECONDS,
            retry_strategy=fs.AwsStandardS3RetryStrategy(_ATTEMPTS),
        )
    if address.service == "gcs":
        return fs.GcsFileSystem(
            anonymous=endpoint.scheme == "http",  # a token is never sent in the clear
            endpoint_override=endpoint.netloc or None,
            scheme=endpoint.scheme or "https",
            retry_time_limit=timedelta(seconds=_REQUEST_SECONDS),
        )
    if not address.account:
        raise OSError("no storage account is named; set AZURE_STORAGE_ACCOUNT_NAME")
    key = os.environ.get("AZURE_STORAGE_ACCOUNT_KEY")
    elsewhere = {
        f"{service}_storage_{part}": value
        for service in ("blob", "dfs")
        for part, value in (("authority", endpoint.netloc), ("scheme", endpoint.scheme))
        if value
    }
    token = None if key else os.environ.get("AZURE_STORAGE_SAS_TOKEN")
    return fs.AzureFileSystem(address.account, account_key=key, sas_token=token, **elsewhere)
