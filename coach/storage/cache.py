"""Results that are slow to compute. A missing, damaged or unwritable cache only costs time.

A file is a checksum, a line that says what it holds, and then the result as a pickle. Reading one
can build coach's own records and nothing else, so a file from elsewhere cannot run code.
"""

import io
import json
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from pathlib import Path
from typing import Any, TypeVar, cast

from coach import __version__
from coach.errors import NotSavedError
from coach.formats.files import writing

VERSION = 13  # raise it with any change to what is computed, or to a record that is cached
_KEPT_IN_MEMORY = 256
_CHECKSUM_BYTES = 4
_ARRAY_PARTS = {("array", "array"), ("array", "_array_reconstructor")}

T = TypeVar("T")


class Cache:
    def __init__(self, folder: Path, files_kept: int = 100) -> None:
        """`files_kept` is for each kind of result. A solution takes a megabyte."""
        self.folder = folder
        self._files_kept = files_kept
        self._in_memory: dict[tuple[str, str], object] = {}  # the last used comes last

    def remember(self, kind: str, key: str, compute: Callable[[], T]) -> T:
        """What `compute` gives, which is done only once for a `key` that spells out its inputs.

        The result is shared with later callers, so it must not be changed. It may be made of plain
        values, arrays, and coach's own named tuples, dataclasses and enums.
        """
        if (kind, key) in self._in_memory:
            result = cast(T, self._in_memory.pop((kind, key)))
        else:
            result = self._read_or_compute(kind, key, compute)
        self._in_memory[kind, key] = result
        if len(self._in_memory) > _KEPT_IN_MEMORY:
            del self._in_memory[next(iter(self._in_memory))]
        return result

    def _read_or_compute(self, kind: str, key: str, compute: Callable[[], T]) -> T:
        path = self.folder / f"{zlib.crc32(key.encode()):08x}.{kind}"
        # Every release reads this first line, and passes over a file with another's stamp.
        stamp = json.dumps({"stamp": f"{VERSION} {__version__} {key}"}).encode() + b"\n"
        with suppress(OSError, pickle.UnpicklingError):
            return cast(T, _read(path, stamp))
        result = compute()
        with suppress(NotSavedError, OSError):
            _write(path, stamp, result)
            files = sorted(self.folder.glob(f"*.{kind}"), key=lambda file: file.stat().st_mtime)
            for oldest in files[: -self._files_kept]:
                oldest.unlink()
        return result


def _read(path: Path, stamp: bytes) -> object:
    data = path.read_bytes()
    is_whole = _checksum(memoryview(data)[_CHECKSUM_BYTES:]) == data[:_CHECKSUM_BYTES]
    if not (is_whole and data.startswith(stamp, _CHECKSUM_BYTES)):
        raise pickle.UnpicklingError("The file is damaged, or holds another result.")
    stream = io.BytesIO(data)
    stream.seek(_CHECKSUM_BYTES + len(stamp))
    return _RecordReader(stream).load()


def _write(path: Path, stamp: bytes, result: object) -> None:
    stream = io.BytesIO()
    stream.write(stamp)
    _RecordWriter(stream, protocol=5).dump(result)
    with writing(path, durable=False) as file:
        file.write(_checksum(stream.getbuffer()))
        file.write(stream.getbuffer())


def _checksum(data: memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)


def _is_a_record(kind: type) -> bool:
    is_ours = kind.__module__.startswith("coach.")
    return is_ours and (issubclass(kind, tuple | Enum) or is_dataclass(kind))


class _RecordReader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) in _ARRAY_PARTS:
            return super().find_class(module, name)
        found = getattr(sys.modules.get(module), name, None)
        if isinstance(found, type) and _is_a_record(found):
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is not one of coach's records.")


class _RecordWriter(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """Some releases of Python would write an enum as a call to `getattr`, which is refused."""
        return (type(value), (value.value,)) if isinstance(value, Enum) else NotImplemented
