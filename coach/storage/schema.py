"""The SQL tables of the history, as the migration that leads to each version."""

APPLICATION_ID = 0x434F4143  # "COAC"

# One entry for each version. A later release appends its migration and never edits these.
MIGRATIONS = (
    (
        """CREATE TABLE answers (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            position INTEGER NOT NULL,  -- the time in ms, pushed on if the clock went back
            at TEXT NOT NULL,  -- ISO 8601, local, with its offset from UTC
            run TEXT NOT NULL,
            mode TEXT NOT NULL,
            rules TEXT NOT NULL,
            cards TEXT NOT NULL,
            upcard TEXT NOT NULL,
            hands INTEGER NOT NULL,
            legal TEXT NOT NULL,
            expected TEXT NOT NULL,
            fallback INTEGER NOT NULL,
            chosen TEXT,
            share REAL NOT NULL,
            result TEXT NOT NULL,
            cost REAL,
            hinted INTEGER NOT NULL,
            ms INTEGER NOT NULL,
            -- These follow from the rest, and are here to be indexed.
            item TEXT NOT NULL,
            day INTEGER NOT NULL,
            is_right INTEGER NOT NULL
        )""",
        "CREATE INDEX answers_in_order ON answers (position, id)",
        "CREATE INDEX answers_by_item ON answers (item, rules, day, is_right, hinted, ms)",
        "CREATE INDEX answers_by_day ON answers (rules, day, position, item, is_right, hinted, ms)",
        "CREATE TABLE undos (answer INTEGER PRIMARY KEY REFERENCES answers, at TEXT NOT NULL)",
        # Rebuilt from the answers after an undo or an import; stored because replaying is slow.
        """CREATE TABLE memories (
            item TEXT PRIMARY KEY,
            marks TEXT NOT NULL,
            mistake TEXT,
            stumbled INTEGER NOT NULL,
            day INTEGER NOT NULL,
            due INTEGER NOT NULL,
            stability REAL,
            difficulty REAL
        ) WITHOUT ROWID""",
        "CREATE TABLE bankroll (one INTEGER PRIMARY KEY CHECK (one = 1), cents INTEGER NOT NULL)",
        f"PRAGMA application_id = {APPLICATION_ID}",
    ),
    (
        "ALTER TABLE answers ADD COLUMN kind TEXT NOT NULL DEFAULT 'hand'",
        "ALTER TABLE answers ADD COLUMN bet TEXT",
        "ALTER TABLE answers ADD COLUMN true_count INTEGER",
        "ALTER TABLE answers ADD COLUMN system TEXT",
        "ALTER TABLE answers ADD COLUMN lesson TEXT",
        "ALTER TABLE answers ADD COLUMN questions INTEGER",
        "ALTER TABLE answers ADD COLUMN shown TEXT",
        "DROP INDEX answers_by_item",
        "DROP INDEX answers_by_day",
        "CREATE INDEX answers_by_item ON answers (kind, item, rules, day, is_right, hinted, ms)",
        """CREATE INDEX answers_by_day
            ON answers (kind, rules, day, position, item, is_right, hinted, ms)""",
        """CREATE INDEX answers_by_sitting
            ON answers (kind, mode, rules, run, day, position, is_right, hinted, ms, questions)""",
        # Which memory model `memories` was derived with. If that changes, the table is rebuilt.
        "CREATE TABLE memory_model (version INTEGER NOT NULL)",
        "INSERT INTO memory_model VALUES (1)",
    ),
    (
        "ALTER TABLE answers ADD COLUMN free INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE answers ADD COLUMN special TEXT",
    ),
    ("ALTER TABLE answers ADD COLUMN running_count INTEGER",),
    ("ALTER TABLE answers ADD COLUMN drill TEXT",),
    ("ALTER TABLE answers ADD COLUMN drill_name TEXT",),
)
VERSION = len(MIGRATIONS)
