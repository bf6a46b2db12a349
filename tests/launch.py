"""Start coach in a new process as `conftest.py` has set it up for the test that is running.

It shares the tests' cache, so that it solves nothing again, and deals the same cards every run.
"""

import os
from pathlib import Path
from random import Random

from coach.app.home import Home
from coach.cli.app import main
from coach.storage import places
from coach.storage.cache import Cache


def shared_cache():
    return Cache(Path(os.environ["COACH_TEST_CACHE"]), files_kept=10_000)


def home_for_tests(cache, rng):
    most_cards = int(os.environ.get("COACH_TEST_CARDS", Home.most_cards))
    return Home(places.data_folder(), cache, rng=rng, most_cards=most_cards)


def launch():
    main(home_for_tests(shared_cache(), Random(os.environ.get("COACH_TEST_DEAL"))))


if __name__ == "__main__":
    launch()
