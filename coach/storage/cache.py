"""Results that are slow to compute. A missing, damaged or unwritable cache only costs time."""

import json
import sys
import zlib
from array import array
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from coach.errors import NotSavedError
from coach.formats.files import writing
from coach.storage import places

VERSION = 6  # raise it with any change to what is computed, or to its layout
_KEPT_FILES = 100  # of each kind; a solution is a megabyte


class Entry(NamedTuple):
    facts: Any  # anything that JSON carries
    arrays: Sequence["array[Any]"] = ()


def load(kind: str, key: str) -> Entry | None:
    """`key` spells out everything that the result depends on."""
    try:
        data = _path(kind, key).read_bytes()
    except OSError:
        return None
    line, _, raw = data[4:].partition(b"\n")
    if not line or zlib.crc32(data[4:]).to_bytes(4) != data[:4]:
        return None
    header = json.loads(line)
    if header.get("stamp") != _stamp(key):
        return None
    arrays, start = [], 0
    for typecode, size in header["arrays"]:
        arrays.append(array(typecode, raw[start : start + size]))
        start += size
    return Entry(header["facts"], arrays)


def save(kind: str, key: str, entry: Entry) -> None:
    """A checksum, one line of JSON, and then the raw arrays."""
    sizes = [(figures.typecode, len(figures) * figures.itemsize) for figures in entry.arrays]
    header = json.dumps({"stamp": _stamp(key), "facts": entry.facts, "arrays": sizes})
    body = b"".join([header.encode(), b"\n", *(figures.tobytes() for figures in entry.arrays)])
    with suppress(NotSavedError, OSError):
        with writing(_path(kind, key), durable=False) as file:
            file.write(zlib.crc32(body).to_bytes(4) + body)
        files = sorted(places.cache().glob(f"*.{kind}"), key=lambda file: file.stat().st_mtime)
        for oldest in files[:-_KEPT_FILES]:
            oldest.unlink()


def _path(kind: str, key: str) -> Path:
    return places.cache() / f"{zlib.crc32(key.encode()):08x}.{kind}"


def _stamp(key: str) -> str:
    return f"{VERSION} {sys.byteorder} {key}"
