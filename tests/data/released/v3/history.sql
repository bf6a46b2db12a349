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
        , kind TEXT NOT NULL DEFAULT 'hand', bet TEXT, true_count INTEGER, system TEXT, lesson TEXT, questions INTEGER, shown TEXT, free INTEGER NOT NULL DEFAULT 0, special TEXT);
INSERT INTO "answers" VALUES(1,'a519bd86ff017d38e1294b9ba',1798551352783,'2026-12-29T13:35:52.783+00:00','ad1c232e7dda0d986fd3e030c','play','6D H17 DAS RSA NS 3:2 P22 FREE','8 8','6',1,'hit stand double split','split',0,'split',1.0,'correct',0.0,0,0,'pairs 8 6 split 0',739979,1,'hand','10.00',NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "answers" VALUES(2,'a3963a786a4bb610a9a15f681',1798551352791,'2026-12-29T13:35:52.791+00:00','ad1c232e7dda0d986fd3e030c','play','6D H17 DAS RSA NS 3:2 P22 FREE','8 10','6',2,'hit stand double','stand',0,'stand',1.0,'correct',0.0,0,3,'hard 18 6 stand 0',739979,1,'hand','10.00',NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "answers" VALUES(3,'a3fe130b58f7ef3752c167684',1798551352796,'2026-12-29T13:35:52.796+00:00','ad1c232e7dda0d986fd3e030c','play','6D H17 DAS RSA NS 3:2 P22 FREE','8 10','6',2,'hit stand double','stand',0,'stand',1.0,'correct',0.0,0,0,'hard 18 6 stand 0',739979,1,'hand','10.00',NULL,NULL,NULL,NULL,NULL,1,NULL);
INSERT INTO "answers" VALUES(4,'a7189fc5c7900078d194c79af',1798551354753,'2026-12-29T13:35:54.753+00:00','ada007e8d814c82f36e5c2e70','count','8D S17 DAS SPL2 RSA HSA DSA LS 3:2','','',0,'','-3',0,'1',1.0,'wrong',NULL,0,1,'',739979,0,'true',NULL,NULL,'tags:-1.1.1.1.1.1.0.0.0.-1',NULL,NULL,'running -16 decks 5.5',0,NULL);
CREATE TABLE bankroll (one INTEGER PRIMARY KEY CHECK (one = 1), cents INTEGER NOT NULL);
INSERT INTO "bankroll" VALUES(1,102000);
CREATE TABLE memories (item PRIMARY KEY, marks, mistake, offered, day, due, stability, difficulty, recalled) WITHOUT ROWID;
INSERT INTO "memories" VALUES('hard 18 6 stand 0','++',NULL,'double hit stand',739979,739987,8.2956,1.0,0);
INSERT INTO "memories" VALUES('pairs 8 6 split 0','+',NULL,'double hit split stand',739979,739987,8.2956,1.0,0);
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
PRAGMA user_version = 3;
