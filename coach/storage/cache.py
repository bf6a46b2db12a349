"""A cache, in memory and on disk, of results that are slow to compute.

A missing, damaged or unwritable cache only costs time.

A file is a checksum, a header line that says what it holds, and then the result as a pickle.
Reading one can build only plain values, arrays and coach's own data classes, so a file from
elsewhere cannot run code.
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
from coach.formats.files import open_for_atomic_write

VERSION = 14  # raise it with any change to what is computed, or to a class that is cached
_MAX_RESULTS_IN_MEMORY = 256
_CHECKSUM_BYTES = 4
_ARRAY_CONSTRUCTORS = {("array", "array"), ("array", "_array_reconstructor")}

T = TypeVar("T")


class Cache:
    def __init__(self, folder: Path, files_kept: int = 100) -> None:
        """Cache results in `folder`, with at most `files_kept` files for each kind of result.

        The limit is there because one table's solution takes a megabyte.
        """
        self.folder = folder
        self._files_kept = files_kept
        self._in_memory: dict[tuple[str, str], object] = {}  # the most recently used is last

    def get_or_compute(self, kind: str, key: str, compute: Callable[[], T]) -> T:
        """Return the cached result for `kind` and `key`, or else call `compute` and cache that.

        The `key` must spell out all the inputs of `compute`. The result is shared with later
        callers, so it must not be changed. It may be made of plain values, arrays, and coach's own
        named tuples, dataclasses and enums.
        """
        if (kind, key) in self._in_memory:
            result = cast(T, self._in_memory.pop((kind, key)))
        else:
            result = self._read_or_compute(kind, key, compute)
        self._in_memory[kind, key] = result
        if len(self._in_memory) > _MAX_RESULTS_IN_MEMORY:
            least_recently_used = next(iter(self._in_memory))
            del self._in_memory[least_recently_used]
        return result

    def _read_or_compute(self, kind: str, key: str, compute: Callable[[], T]) -> T:
        """Read the result from its file, or else compute it, write it and prune old files."""
        path = self.folder / f"{zlib.crc32(key.encode()):08x}.{kind}"
        # Every release reads this header, and ignores a file that another version wrote.
        header = json.dumps({"stamp": f"{VERSION} {__version__} {key}"}).encode() + b"\n"
        with suppress(OSError, pickle.UnpicklingError):
            return cast(T, _read_cache_file(path, header))
        result = compute()
        with suppress(NotSavedError, OSError):
            _write_cache_file(path, header, result)
            files = sorted(self.folder.glob(f"*.{kind}"), key=lambda file: file.stat().st_mtime)
            for oldest in files[: -self._files_kept]:
                oldest.unlink()
        return result


def _read_cache_file(path: Path, header: bytes) -> object:
    """Unpickle a cache file. Raises `UnpicklingError` if its checksum or header is wrong.

    `header` is what must follow the checksum: it names coach's version and the result's key.
    """
    data = path.read_bytes()
    is_intact = _checksum(memoryview(data)[_CHECKSUM_BYTES:]) == data[:_CHECKSUM_BYTES]
    if not (is_intact and data.startswith(header, _CHECKSUM_BYTES)):
        raise pickle.UnpicklingError("The file is damaged, or holds another result.")
    stream = io.BytesIO(data)
    stream.seek(_CHECKSUM_BYTES + len(header))
    return _RestrictedUnpickler(stream).load()


def _write_cache_file(path: Path, header: bytes, result: object) -> None:
    """Write a cache file: the checksum, the header and the pickled result."""
    stream = io.BytesIO()
    stream.write(header)
    _EnumByValuePickler(stream, protocol=5).dump(result)
    with open_for_atomic_write(path, durable=False) as file:
        file.write(_checksum(stream.getbuffer()))
        file.write(stream.getbuffer())


def _checksum(data: memoryview) -> bytes:
    """The CRC-32 of the data, as big-endian bytes."""
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)


def _is_coach_data_class(cls: type) -> bool:
    """Whether a class is one of coach's own named tuples, enums or dataclasses."""
    is_ours = cls.__module__.startswith("coach.")
    return is_ours and (issubclass(cls, tuple | Enum) or is_dataclass(cls))


class _RestrictedUnpickler(pickle.Unpickler):
    """An unpickler that refuses to load anything that could run code."""

    def find_class(self, module: str, name: str) -> Any:
        """Look up a class that the pickle names, allowing only arrays and coach's data classes."""
        if (module, name) in _ARRAY_CONSTRUCTORS:
            return super().find_class(module, name)
        cls = getattr(sys.modules.get(module), name, None)
        if isinstance(cls, type) and _is_coach_data_class(cls):
            return cls
        raise pickle.UnpicklingError(f"{module}.{name} is not one of coach's records.")


class _EnumByValuePickler(pickle.Pickler):
    """A pickler whose output `_RestrictedUnpickler` accepts."""

    def reducer_override(self, value: object) -> Any:
        """Pickle an enum member as its class and value, and anything else in the usual way.

        Some releases of Python would write it as a call to `getattr`, which is refused on reading.
        """
        if isinstance(value, Enum):
            return type(value), (value.value,)
        return NotImplemented
