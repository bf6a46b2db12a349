"""Setting a counter up at a table: the system, the solved shoes, the indices and the bets."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from coach.app.home import Home
from coach.app.solutions import grader_for, solution_for
from coach.app.stage import Waiting
from coach.counting.betting.bets import Bets, Steps, sitting_out
from coach.counting.betting.ramp import USUAL_SPREAD, Ramp, best_ramp, key_count
from coach.counting.model.derive import derive
from coach.counting.model.frequencies import counts_at
from coach.counting.model.indices import DerivedIndex
from coach.counting.model.system import System
from coach.counting.model.values import SolvedShoes, shoes_to_solve
from coach.counting.strategy import USUAL_IN_USE, CountingMethod, CountingStrategy, ranked
from coach.errors import CoachError, quoted, suggestion
from coach.formats.system_file import read_system
from coach.game.actions import Action
from coach.game.money import decimal, dollars
from coach.game.rulebook import DEFAULTS
from coach.game.rules import Rules
from coach.odds.visit import Meter
from coach.storage import places
from coach.storage.saved_bets import game_key, load_bets
from coach.strategy.chart import CELLS
from coach.strategy.index import INSURANCE_CELL, Index
from coach.strategy.table import Table
from coach.typed import tidy

DEFAULT_SYSTEM = "hi-lo"
_ALSO_CALLED = {"knockout": "ko", "wonghalves": "halves"}
_CELLS = (*CELLS, INSURANCE_CELL)


def system_files(home: Home) -> dict[str, Path]:
    return places.yaml_files(places.SHIPPED_SYSTEMS, home.folder / "systems")


def find_system(home: Home, text: str) -> System:
    files, names = system_files(home), _spellings(home)
    if name := (tidy(text) if tidy(text) in files else names.get(_squashed(text))):
        return read_system(files[name])
    if file := places.as_file(text):
        return read_system(file)._replace(name=str(file.absolute()))
    remedy = f"{suggestion(_numbered(text), files)} Or give a file with its tags."
    raise CoachError(f"There is no counting system {quoted(text)}.", remedy)


def systems_named_in(home: Home, title: str) -> list[str]:
    """As `hi-opt-2` is in `My Hi-Opt II indices`."""
    names, words = _spellings(home), re.findall(r"[^\W_]+", tidy(title[:200]))
    runs = (words[start : start + size] for size in (3, 2, 1) for start in range(len(words)))
    return list(dict.fromkeys(filter(None, (names.get(_squashed(" ".join(run))) for run in runs))))


def system_with_key(home: Home, table: Table, key: str) -> System | None:
    """The one that has these tags: the table's, the player's, or any that has a file."""
    for name in filter(None, (table.system, home.settings.system, *system_files(home))):
        with suppress(CoachError):
            if (system := find_system(home, name)).key == key:
                return system
    return None


def system_in_use(home: Home, given: str | None, table: Table) -> System:
    own = table.system or (DEFAULT_SYSTEM if table.indices else None)
    return find_system(home, given or own or home.settings.system or DEFAULT_SYSTEM)


def why_uncountable(table: Table) -> CoachError | None:
    rules = table.rules
    if not rules.penetration:
        return CoachError(
            f"{table.title} shuffles every round, so it cannot be counted.",
            "Count at a table that deals on through its shoe, such as casino.",
        )
    if rules.card_counts or rules.free_bets:
        turns_on = "the number of cards" if rules.card_counts else "whether a hand is free"
        return CoachError(
            f"At {table.title} a play turns on {turns_on}, and an index cannot say that, so coach "
            "does not teach counting there.",
            "Count at a table with no Charlie, free bets or doubling after a hit, such as casino.",
        )
    return None


def saved_bets(home: Home, table: Table, system: System) -> Steps:
    """Empty where there are none."""
    return load_bets(home.bets_file, game_key(table, system.key))


def counting_at(
    home: Home, table: Table, method: CountingMethod, waiting: Waiting, unit: int | None = None
) -> CountingStrategy:
    """The bets are those given, or else the saved ones, or else a ramp from the usual bet."""
    rules, system = table.rules, system_in_use(home, method.system, table)
    if refusal := why_uncountable(table):
        raise refusal
    steps = _steps(home, table, system, method, unit)
    with waiting("Finding indices") as progress:
        shoes = _shoes(home, rules, system, progress)
        derived = _derived(home, table, shoes)

    frequencies, unit = shoes.counts.frequencies, home.bet_at(rules, unit)
    edges = {count: shoes.edge(count) for count in frequencies}
    least = Ramp((1,)) if system.balanced else Ramp((1, 2), key=key_count(edges))
    key = least.key
    if steps:
        bets = Bets.given(steps, key)
    elif method.ramp:
        bets = Bets.by_ramp(Ramp(method.ramp, method.sit_out, key), unit)
    else:
        spread = max(1, min(method.spread or USUAL_SPREAD, rules.max_bet // unit))
        bets = Bets.by_ramp(
            best_ramp(least._replace(sit_out=method.sit_out), spread, frequencies, edges), unit
        )
    if table.indices and system.key == system_in_use(home, None, table).key:
        in_use: Sequence[Index] = table.indices
    else:
        # They are chosen at one ramp, so that what is being learnt does not move with the bets.
        usual = Bets.by_ramp(best_ramp(least, USUAL_SPREAD, frequencies, edges), unit)
        wanted = USUAL_IN_USE if home.settings.indices is None else home.settings.indices
        in_use = [entry.play for entry in ranked(table.chart, derived, usual)[:wanted]]
    return CountingStrategy(
        table, grader_for(home, table).solution, shoes, derived, bets, in_use, key
    )


def _steps(
    home: Home, table: Table, system: System, method: CountingMethod, unit: int | None
) -> Steps:
    """Bets in dollars, where some were given or saved."""
    rules, follows_saved = table.rules, method.follows_saved and unit is None
    steps = saved_bets(home, table, system) if follows_saved else method.bets
    if not steps:
        return ()
    steps = sitting_out(steps, method.sit_out)
    amounts = [bet.cents for _, bet in steps if bet.cents]
    if outside := [cents for cents in amounts if rules.nearest_bet(cents) != cents]:
        low, high = (decimal(c).removesuffix(".00") for c in (rules.min_bet, rules.max_bet))
        raise CoachError(
            f"{table.title} takes {dollars(rules.min_bet)} to {dollars(rules.max_bet)} on a hand, "
            f"not {dollars(outside[0])}.",
            f"Keep within that, like 0={low},4={high}.",
            place=str(home.bets_file) * follows_saved,
            argument="bets",
        )
    if not amounts:
        raise CoachError("That sits out every round.", "Give a lower count.", argument="sit-out")
    if unit not in (None, min(amounts)):
        raise CoachError("The bets set the smallest bet too.", "Leave it out.", argument="bet")
    return steps


def solvers_indices(home: Home, table: Table) -> list[Index]:
    """For reading a player's own, which are in the table's system or else in Hi-Lo."""
    rules = replace(table.rules, penetration=table.rules.penetration or DEFAULTS["penetration"])
    shoes = _shoes(
        home, rules, find_system(home, table.system or DEFAULT_SYSTEM), lambda share: None
    )
    return [found.best for found in _derived(home, replace(table, rules=rules), shoes)]


def _shoes(home: Home, rules: Rules, system: System, progress: Meter) -> SolvedShoes:
    compositions, solutions = shoes_to_solve(rules, system), []
    for shoe in compositions:
        solutions.append(solution_for(home, rules, shoe))
        progress(len(solutions) / (len(compositions) + 2))
    return SolvedShoes(system, counts_at(system, rules), solutions)


def _derived(home: Home, table: Table, shoes: SolvedShoes) -> list[DerivedIndex]:
    def derived() -> object:
        found = derive(solution_for(home, table.rules).values, table.chart, shoes)
        return [(_CELLS.index(best.cell), *best[1:], [*leads.values()]) for best, leads in found]

    key = f"{table.fingerprint_as_dealt} {shoes.system.key}"
    return [
        DerivedIndex(
            Index(_CELLS[cell], at, Action(above), Action(below)),
            dict(zip(shoes.counts.usual, leads, strict=True)),
        )
        for cell, at, above, below, leads in home.cache.remember("indices", key, derived)
    ]


def _spellings(home: Home) -> dict[str, str]:
    return _ALSO_CALLED | {_squashed(name): name for name in system_files(home)}


def _numbered(name: str) -> str:
    plain = re.sub(r"^the |\W*(count(ing)?)?\W*(system)?$", "", tidy(name))
    return re.sub(r"(?:\b|(?<=opt)|(?<=omega))i{1,3}$", lambda roman: str(len(roman[0])), plain)


def _squashed(name: str) -> str:
    """`Hi-Opt I`, `hi opt 1` and `hiopt1` are one name; so are `Hi-Lo` and `the high-low count`."""
    return re.sub(r"[\W_]|(?<=hi)gh|(?<=lo)w", "", _numbered(name))
