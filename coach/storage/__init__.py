"""Files: tables, drills, settings, the answer log and the solver's cache."""
