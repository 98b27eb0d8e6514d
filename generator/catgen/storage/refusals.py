"""Why an object store would not list a prefix or hand out an object, in words that a person can act on."""

import re
from collections.abc import Mapping

from catgen.regexes import lazy_regex
from catgen.storage.base import Unavailable

_CAUSE_CHARS = 200
_ARCHIVED = lazy_regex(
    r"not valid for the object's (storage class|access tier)"  # Glacier, and Intelligent-Tiering's archives
    r"|BlobArchived"  # Azure
    # pyarrow receives S3's error page into the buffer meant for the object, and often loses the reason. Opening the
    # object has proved the permission to read it by then, which leaves its tier or its encryption key.
    r"|GetObject operation: Failed to flush response stream|ACCESS_DENIED during GetObject"
)


def listing_failure(error: Exception) -> str:
    text = " ".join(str(error).split())
    if isinstance(error, FileNotFoundError):
        return "no such bucket or prefix"
    if "requester pays" in text.lower():
        return "it is a requester-pays bucket, which catgen does not read; crawl a copy or a mount of it"
    if "ACCESS_DENIED" in text:  # S3 gives a requester-pays bucket no error of its own
        return "access denied: the credentials may not list it, or it is requester-pays, which catgen does not read"
    unsigned = re.sub(r"\?\S+", "", text)  # a query may hold a signature
    return unsigned if len(unsigned) <= _CAUSE_CHARS else "…" + unsigned[-_CAUSE_CHARS:]


def reading_failure(error: OSError) -> Unavailable | None:
    """None for an error that has no remedy of its own."""
    if _ARCHIVED.search(str(error)):
        return Unavailable(
            code="cold-storage",
            message="is not served, as in an archive tier such as Glacier; "
            "restore it (or get access to its key, if it is encrypted), then crawl again",
        )
    if isinstance(error, FileNotFoundError):
        return Unavailable(
            code="irregular-key",
            message="is listed under a key with `//`, `/./` or `/../`, which catgen cannot open, or was just deleted; "
            "move it to a plain key, then crawl again",
        )
    return None


def refuse_transcoded(metadata: Mapping[str, bytes]) -> None:
    """GCS lists a gzip-encoded object by its packed size, but serves it unpacked and whole, whatever range is asked."""
    if b"gzip" in metadata.get("Content-Encoding", b"") and b"no-transform" not in metadata.get("Cache-Control", b""):
        raise Unavailable(
            code="gzip-encoded",
            message="has `Content-Encoding: gzip`, so GCS cannot serve parts of it; "
            "store it unpacked, or as a .gz file without that header, then crawl again",
        )
