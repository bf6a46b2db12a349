"""Ways for a coach that `tests.forking` starts to be held up or killed part-way."""

import os
import time
from itertools import count
from pathlib import Path

from coach.storage import database, importing
from coach.storage.places import data_folder


def die():
    os.kill(os.getpid(), 9)


def die_at_commit(fatal):
    """An import goes five answers at a time, and is killed at the commit of this number."""
    assert importing._BATCH > 5
    importing._BATCH = 5
    commits = count(1)
    connect = database.Database._connect

    def watch(statement):
        if statement == "COMMIT" and next(commits) == fatal:
            die()

    def watched(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_trace_callback(watch)
        return db

    database.Database._connect = watched


def die_in_the_second_migration():
    class Fatal(tuple):
        def __iter__(self):
            yield from super().__iter__()
            die()

    first, second, *later = database.MIGRATIONS
    database.MIGRATIONS = (first, Fatal(second), *later)


def die_at_write(fatal):
    """Each write has two moments, just before it and just after. They are numbered from 1."""
    moments = count(1)

    def at_a_moment():
        if next(moments) == fatal:
            die()

    _around_each_write(before=at_a_moment, after=at_a_moment)


def write_slowly():
    _around_each_write(before=lambda: time.sleep(1), after=lambda: None)


def _around_each_write(before, after):
    replace = Path.replace

    def hindered(path, target):
        if data_folder() not in target.parents:
            return replace(path, target)
        before()
        replaced = replace(path, target)
        after()
        return replaced

    Path.replace = hindered
