BEGIN TRANSACTION;
CREATE TABLE answers (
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
        , kind TEXT NOT NULL DEFAULT 'hand', bet TEXT, true_count INTEGER, system TEXT, lesson TEXT, questions INTEGER, shown TEXT, free INTEGER NOT NULL DEFAULT 0, special TEXT, running_count INTEGER);
INSERT INTO "answers" VALUES(1,'a9e917d83b2b558fb0d123398',1798551387165,'2026-12-29T13:36:27.164+00:00','abd37e74941eb083eb67accbd','exam','6D S17 DAS SPL2 LS 3:2','','',0,'','10.00',0,'2x10.00',1.0,'wrong',6.64186089886836198564e-03,0,1,'',739979,0,'bet','10.00',NULL,'tags:-1.1.1.1.1.1.1.0.0.-1:4',NULL,NULL,NULL,0,NULL,-20);
INSERT INTO "answers" VALUES(2,'ab8b3903e8e7133f5d85ac365',1798551387171,'2026-12-29T13:36:27.171+00:00','abd37e74941eb083eb67accbd','exam','6D S17 DAS SPL2 LS 3:2','K 4','8',1,'hit stand double surrender','hit',0,'stand',1.0,'wrong',1.62939347710881476949e-01,0,0,'hard 14 8 hit 0 tags:-1.1.1.1.1.1.1.0.0.-1:4',739979,0,'index','10.00',NULL,'tags:-1.1.1.1.1.1.1.0.0.-1:4',NULL,NULL,NULL,0,NULL,-23);
INSERT INTO "answers" VALUES(3,'a0563812ce186feefa2a9556a',1798551387175,'2026-12-29T13:36:27.175+00:00','abd37e74941eb083eb67accbd','exam','6D S17 DAS SPL2 LS 3:2','J 7','8',1,'hit stand double surrender','stand',0,'stand',1.0,'correct',0.0,0,0,'hard 17 8 stand 0 tags:-1.1.1.1.1.1.1.0.0.-1:4',739979,1,'index','10.00',NULL,'tags:-1.1.1.1.1.1.1.0.0.-1:4',NULL,NULL,NULL,0,NULL,-23);
INSERT INTO "answers" VALUES(4,'a1708f6356d46000be3332270',1798551387177,'2026-12-29T13:36:27.177+00:00','abd37e74941eb083eb67accbd','exam','6D S17 DAS SPL2 LS 3:2','','',0,'','10.00',0,'2x10.00',1.0,'wrong',1.39670185558585843027e-02,0,0,'',739979,0,'bet','10.00',NULL,'tags:-1.1.1.1.1.1.1.0.0.-1:4',NULL,NULL,NULL,0,NULL,-23);
INSERT INTO "answers" VALUES(5,'a65d532f28f572b07de11992b',1798551387180,'2026-12-29T13:36:27.180+00:00','abd37e74941eb083eb67accbd','exam','6D S17 DAS SPL2 LS 3:2','J 9','9',1,'hit stand double surrender','stand',0,'stand',1.0,'correct',0.0,0,0,'hard 19 9 stand 0 tags:-1.1.1.1.1.1.1.0.0.-1:4',739979,1,'index','10.00',NULL,'tags:-1.1.1.1.1.1.1.0.0.-1:4',NULL,NULL,NULL,0,NULL,-23);
INSERT INTO "answers" VALUES(203,'aa0910f3bdb703c4a8f89fb84',1798551388054,'2026-12-29T13:36:28.053+00:00','abd37e74941eb083eb67accbd','exam','6D S17 DAS SPL2 LS 3:2','','',0,'','passed',0,'failed',1.0,'wrong',NULL,0,0,'',739979,0,'test-out',NULL,NULL,'tags:-1.1.1.1.1.1.1.0.0.-1:4','counting',NULL,'bets -3:10 -2:40 3:2x75',0,NULL,NULL);
CREATE TABLE bankroll (one INTEGER PRIMARY KEY CHECK (one = 1), cents INTEGER NOT NULL);
CREATE TABLE memories (item PRIMARY KEY, marks, mistake, offered, day, due, stability, difficulty, recalled) WITHOUT ROWID;
INSERT INTO "memories" VALUES('hard 14 8 hit 0 tags:-1.1.1.1.1.1.1.0.0.-1:4','xxx','stand','double hit stand surrender',739979,739980,0.212,6.4133,0);
INSERT INTO "memories" VALUES('hard 17 8 stand 0 tags:-1.1.1.1.1.1.1.0.0.-1:4','+',NULL,'double hit stand surrender',739979,739987,8.2956,1.0,0);
INSERT INTO "memories" VALUES('hard 19 9 stand 0 tags:-1.1.1.1.1.1.1.0.0.-1:4','++',NULL,'double hit stand surrender',739979,739987,8.2956,1.0,0);
CREATE TABLE memory_model (version INTEGER NOT NULL);
INSERT INTO "memory_model" VALUES(4);
CREATE TABLE undos (answer INTEGER PRIMARY KEY REFERENCES answers, at TEXT NOT NULL);
CREATE INDEX answers_in_order ON answers (position, id);
CREATE INDEX answers_by_item ON answers (kind, item, rules, day, is_right, hinted, ms);
CREATE INDEX answers_by_day
            ON answers (kind, rules, day, position, item, is_right, hinted, ms);
CREATE INDEX answers_by_sitting
            ON answers (kind, mode, rules, run, day, position, is_right, hinted, ms, questions);
COMMIT;
PRAGMA application_id = 1129267523;
PRAGMA user_version = 4;
