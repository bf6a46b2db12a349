"""Writing answers to the history in order, and queueing them while it cannot be written."""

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

WRITE_TIMEOUT_SECONDS = 1.0  # seconds for which a busy history may delay the response to a key
_RETRY_SECONDS = 0.2


class Recorder:
    """Writes to the history, without losing answers or stopping practice when a write fails.

    Once a write has failed, later ones queue behind it and a thread keeps trying.
    """

    def __init__(self, history: History) -> None:
        """Prepare to write to this history, with an empty queue for writes that must be retried."""
        self.write_error: StorageError | None = history.database.unwritable
        self._history = history
        self._listener: Callable[[StorageError | None], None] = lambda error: None
        self._queue: deque[Callable[[], None]] = deque()
        self._unsaved: dict[str, AnswerRecord] = {}  # by id, to be exported if all else fails
        self._lock = threading.Lock()
        self._flush_lock = threading.Lock()
        self._retry_thread: threading.Thread | None = None
        self._closing = threading.Event()

    def listen(self, listener: Callable[[StorageError | None], None]) -> None:
        """Set the function to call with the error when writing fails, and None when it recovers.

        If writing is failing already, it is called at once.
        """
        self._listener = listener
        if self.write_error:
            listener(self.write_error)

    def add(self, answer: Answer) -> None:
        """Save an answer to the history, now or as soon as it can be written."""

        def store() -> None:
            self._history.add(answer)
            self._unsaved.pop(answer.id, None)

        self._unsaved[answer.id] = record_of(answer)
        self._write_or_queue(store)

    def undo(self, answer: Answer, at: datetime) -> None:
        """Record that an answer was taken back, now or as soon as the history can be written."""
        with self._lock:
            if record := self._unsaved.get(answer.id):
                self._unsaved[answer.id] = record._replace(undone_at=timestamp(at))
        self._write_or_queue(partial(self._history.undo, answer, at))

    def add_to_bankroll(self, net: int) -> None:
        """Add a win or a loss, in cents, to the saved bankroll."""
        self._write_or_queue(partial(self._history.add_to_bankroll, net))

    def reset_bankroll(self) -> None:
        """Put the saved bankroll back to its starting amount."""
        self._write_or_queue(self._history.reset_bankroll)

    @property
    def is_waiting(self) -> bool:
        """Whether writes are queued only because another program has the history locked."""
        return self._retry_thread is not None and isinstance(self.write_error, BusyError)

    def wait(self, seconds: float) -> None:
        """Block for up to `seconds`, while another program keeps the queued writes waiting."""
        deadline = time.monotonic() + seconds
        while self.is_waiting and time.monotonic() < deadline:
            time.sleep(_RETRY_SECONDS / 4)

    def close(self) -> None:
        """Stop retrying, try the queued writes once more, and raise if any is still unsaved.

        Before raising, it exports the unsaved answers to a backup file if it can.
        """
        self._closing.set()
        with suppress(KeyboardInterrupt, SystemExit):  # we are leaving anyway, and soon
            if self._queue:
                self._flush()
        records = list(self._unsaved.copy().values())
        if not self._queue:
            return
        error = self.write_error or NotSavedError("The last answers were not saved.")
        if records:
            from coach.formats.exports import write_export

            with suppress(NotSavedError):
                path = places.new_backup_path(self._history.database.path.parent)
                write_export(path, records)
                error.remedy = f'To save them later, run: coach history import "{path}"'
        raise error

    def _write_or_queue(self, change: Callable[[], None]) -> None:
        """Queue a write and try it at once. If it fails, start a thread that keeps trying.

        While that thread runs, the write is only queued.
        """
        with self._lock:
            self._queue.append(change)
            if self._retry_thread:
                return
        if not self._flush():
            self._retry_thread = threading.Thread(target=self._retry_until_written, daemon=True)
            self._retry_thread.start()

    def _retry_until_written(self) -> None:
        """Keep trying the queued writes until all are done or the recorder is closed."""
        while not self._closing.wait(_RETRY_SECONDS):
            self._flush()
            with self._lock:
                if not self._queue:
                    self._retry_thread = None
                    return

    def _flush(self) -> bool:
        """Make the queued writes in order, and return whether all succeeded.

        The listener is told if the error has changed.
        """
        with self._flush_lock:
            failure = None
            try:
                while self._queue:
                    self._queue[0]()
                    self._queue.popleft()
            except StorageError as error:
                failure = error
            previous_failure = self.write_error
            self.write_error = failure
            if str(previous_failure) != str(failure):
                self._listener(failure)
        return failure is None
