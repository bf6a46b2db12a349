"""A sitting's writes to the history: made in order, and held for as long as they cannot be."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial

from coach.errors import BusyError, NotSavedError, StorageError
from coach.formats.records import AnswerRecord, record_of, timestamp
from coach.learning.answer import Answer
from coach.storage import places
from coach.storage.history import History

PATIENCE = 1.0  # seconds that a key may wait for a busy history
_RETRY_SECONDS = 0.2


class Recorder:
    """Once a write has failed, later ones queue behind it and a thread keeps trying."""

    def __init__(self, history: History) -> None:
        self.trouble: StorageError | None = history.database.unwritable
        self._history = history
        self._tell: Callable[[StorageError | None], None] = lambda trouble: None
        self._held: deque[Callable[[], None]] = deque()
        self._unsaved: dict[str, AnswerRecord] = {}
        self._lock = threading.Lock()
        self._flushing = threading.Lock()
        self._retrying: threading.Thread | None = None
        self._closing = threading.Event()

    def listen(self, tell: Callable[[StorageError | None], None]) -> None:
        """`tell` hears why nothing can be written, and None once everything has been."""
        self._tell = tell
        if self.trouble:
            tell(self.trouble)

    def add(self, answer: Answer) -> None:
        def store() -> None:
            self._history.add(answer)
            self._unsaved.pop(answer.id, None)

        self._unsaved[answer.id] = record_of(answer)
        self._write(store)

    def undo(self, answer: Answer, at: datetime) -> None:
        with self._lock:
            if record := self._unsaved.get(answer.id):
                self._unsaved[answer.id] = record._replace(undone_at=timestamp(at))
        self._write(partial(self._history.undo, answer, at))

    def bank(self, net: int) -> None:
        self._write(partial(self._history.bank, net))

    def refill(self) -> None:
        self._write(self._history.refill)

    @property
    def is_waiting(self) -> bool:
        """Whether something is held that only needs another program to finish."""
        return self._retrying is not None and isinstance(self.trouble, BusyError)

    def wait(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self.is_waiting and time.monotonic() < deadline:
            time.sleep(_RETRY_SECONDS / 4)

    def close(self) -> None:
        """Raises if anything is still held, having put the answers in a file if it can."""
        self._closing.set()
        with suppress(KeyboardInterrupt, SystemExit):  # we are leaving anyway, and soon
            if self._held:
                self._flush()
        records = list(self._unsaved.copy().values())
        if not self._held:
            return
        trouble = self.trouble or NotSavedError("The last answers were not saved.")
        if records:
            from coach.formats.exports import write_export

            with suppress(NotSavedError):
                path = places.new_backup(self._history.database.path.parent)
                write_export(path, records)
                trouble.remedy = f'To store what was held: coach history import "{path}"'
        raise trouble

    def _write(self, change: Callable[[], None]) -> None:
        with self._lock:
            self._held.append(change)
            if self._retrying:
                return
        if not self._flush():
            self._retrying = threading.Thread(target=self._retry, daemon=True)
            self._retrying.start()

    def _retry(self) -> None:
        while not self._closing.wait(_RETRY_SECONDS):
            self._flush()
            with self._lock:
                if not self._held:
                    self._retrying = None
                    return

    def _flush(self) -> bool:
        """Write what is held, and say whether all of it went."""
        with self._flushing:
            trouble = None
            try:
                while self._held:
                    self._held[0]()
                    self._held.popleft()
            except StorageError as error:
                trouble = error
            before, self.trouble = self.trouble, trouble
            if str(before) != str(trouble):
                self._tell(trouble)
        return trouble is None
