"""Run the benchmarks: python -m tests.bench [NAME]..."""

import compileall
import os
import sys
import tempfile
from importlib import import_module

from tests.bench import NAMES
from tests.helpers import ROOT

compileall.compile_dir(ROOT / "coach", quiet=1)  # as an installation does
for name in sys.argv[1:] or NAMES:
    with tempfile.TemporaryDirectory() as home:
        os.environ["COACH_HOME"] = home
        print(f"\n== {name}", flush=True)
        import_module(f"tests.bench.{name}").main()
