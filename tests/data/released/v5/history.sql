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
        , kind TEXT NOT NULL DEFAULT 'hand', bet TEXT, true_count INTEGER, system TEXT, lesson TEXT, questions INTEGER, shown TEXT, free INTEGER NOT NULL DEFAULT 0, special TEXT, running_count INTEGER, drill TEXT);
INSERT INTO "answers" VALUES(1,'aa1e152260d49c4571f7e1bc2',1798621218766,'2026-12-30T09:00:18.765+00:00','adadde28a2aaeb194e195d4f3','drill','8D S17 DAS SPL2 RSA HSA DSA LS 3:2','Q 2','A',1,'hit stand double surrender','hit',0,'hit',1.0,'correct',0.0,0,1,'hard 12 1 hit 0',739980,1,'hand','10.00',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,'d622723ae');
INSERT INTO "answers" VALUES(2,'aa466e86e0e1debbe20315845',1798621218770,'2026-12-30T09:00:18.770+00:00','adadde28a2aaeb194e195d4f3','drill','8D S17 DAS SPL2 RSA HSA DSA LS 3:2','J 3','A',1,'hit stand double surrender','hit',0,'stand',1.0,'wrong',2.71151812148152593362e-01,0,0,'hard 13 1 hit 0',739980,0,'hand','10.00',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,'d622723ae');
INSERT INTO "answers" VALUES(3,'a3214f8e1b1b56d079bd28841',1798621218773,'2026-12-30T09:00:18.773+00:00','adadde28a2aaeb194e195d4f3','drill','8D S17 DAS SPL2 RSA HSA DSA LS 3:2','4 J','A',1,'hit stand double surrender','hit',0,'hit',1.0,'correct',0.0,0,0,'hard 14 1 hit 0',739980,1,'hand','10.00',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,'d622723ae');
INSERT INTO "answers" VALUES(4,'a061ae47e285ecb9af5a2740d',1798621219857,'2026-12-30T09:00:19.857+00:00','aa885941fe1c997318035f852','count','8D S17 DAS SPL2 RSA HSA DSA LS 3:2','','',0,'','0',0,'1',1.0,'wrong',NULL,0,1,'',739980,0,'running',NULL,NULL,'tags:-1.1.1.1.1.1.0.0.0.-1',NULL,NULL,'3 10 k 2 5 3 9 9 10 k',0,NULL,NULL,NULL);
CREATE TABLE bankroll (one INTEGER PRIMARY KEY CHECK (one = 1), cents INTEGER NOT NULL);
CREATE TABLE memories (item PRIMARY KEY, marks, mistake, offered, day, due, stability, difficulty, recalled, tested_in) WITHOUT ROWID;
INSERT INTO "memories" VALUES('hard 12 1 hit 0','+',NULL,'double hit stand surrender',739980,739988,8.2956,1.0,0,'');
INSERT INTO "memories" VALUES('hard 13 1 hit 0','x','stand','double hit stand surrender',739980,739981,0.212,6.4133,0,'');
INSERT INTO "memories" VALUES('hard 14 1 hit 0','+',NULL,'double hit stand surrender',739980,739988,8.2956,1.0,0,'');
CREATE TABLE memory_model (version INTEGER NOT NULL);
INSERT INTO "memory_model" VALUES('model 5, pace 6.0');
CREATE TABLE undos (answer INTEGER PRIMARY KEY REFERENCES answers, at TEXT NOT NULL);
CREATE INDEX answers_in_order ON answers (position, id);
CREATE INDEX answers_by_item ON answers (kind, item, rules, day, is_right, hinted, ms);
CREATE INDEX answers_by_day
            ON answers (kind, rules, day, position, item, is_right, hinted, ms);
CREATE INDEX answers_by_sitting
            ON answers (kind, mode, rules, run, day, position, is_right, hinted, ms, questions);
COMMIT;
PRAGMA application_id = 1129267523;
PRAGMA user_version = 5;
