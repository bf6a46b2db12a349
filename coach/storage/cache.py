"""Results that are slow to compute. A missing, damaged or unwritable cache only costs time."""

import json
import sys
import zlib
from array import array
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coach.errors import NotSavedError
from coach.formats.files import writing

VERSION = 9  # raise it with any change to what is computed, or to its layout
_KEPT_FILES = 100  # of each kind; a solution is a megabyte


@dataclass(frozen=True)
class Cache:
    folder: Path

    def remember(self, kind: str, key: str, compute: Callable[[], object]) -> Any:
        """What `compute` gives, which is done only once for a `key` that spells out its inputs.

        It may give numbers, text, arrays and sequences of those, which come back as lists.
        """
        path = self.folder / f"{zlib.crc32(key.encode()):08x}.{kind}"
        # Every release reads this first line, and passes over a file with another's stamp.
        stamp = json.dumps({"stamp": f"{VERSION} {sys.byteorder} {key}"}).encode() + b"\n"
        with suppress(OSError):
            data = path.read_bytes()
            if data.startswith(stamp, 4) and _checksum(data[4:]) == data[:4]:
                return _unpacked(data[4 + len(stamp) :])
        body = _packed(compute())
        with suppress(NotSavedError, OSError):
            with writing(path, durable=False) as file:
                file.write(_checksum(stamp + body) + stamp + body)
            files = sorted(self.folder.glob(f"*.{kind}"), key=lambda file: file.stat().st_mtime)
            for oldest in files[:-_KEPT_FILES]:
                oldest.unlink()
        return _unpacked(body)


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def _packed(result: object) -> bytes:
    """One line of JSON, in which an array is an object that says where its bytes are, after it."""
    raw = bytearray()

    def set_aside(figures: "array[Any]") -> dict[str, object]:
        start = len(raw)
        raw.extend(figures.tobytes())
        return {"typecode": figures.typecode, "start": start, "end": len(raw)}

    return json.dumps(result, default=set_aside).encode() + b"\n" + raw


def _unpacked(body: bytes) -> Any:
    line, _, raw = body.partition(b"\n")
    return json.loads(line, object_hook=lambda a: array(a["typecode"], raw[a["start"] : a["end"]]))
