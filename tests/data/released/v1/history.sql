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
        );
INSERT INTO "answers" VALUES(1,'ac9bff09dd1b885dd6a0bed22',1798174121850,'2026-12-25T04:48:41.849+00:00','a7758be5f6495569ed39af0a9','drill','6D H17 DAS LS 3:2','8 8','6',1,'hit stand double split surrender','split',0,'split',1.0,'correct',0.0,0,1,'pairs 8 6 split 0',739975,1);
INSERT INTO "answers" VALUES(2,'a1b246a1f31758d98ba1c9569',1798174121854,'2026-12-25T04:48:41.853+00:00','a7758be5f6495569ed39af0a9','drill','6D H17 DAS LS 3:2','8 8','6',3,'hit stand double split','split',0,'hit',1.0,'wrong',7.42394851608690675703e-01,0,1,'pairs 8 6 split 0',739975,0);
INSERT INTO "answers" VALUES(3,'a81b7146e317d85d5e5fdee01',1798174121859,'2026-12-25T04:48:41.858+00:00','a7758be5f6495569ed39af0a9','drill','6D H17 DAS LS 3:2','8 8','6',3,'hit stand double split','split',0,'stand',1.0,'wrong',4.29716921212140778862e-01,0,0,'pairs 8 6 split 0',739975,0);
INSERT INTO "answers" VALUES(4,'a8d60cc2bee3c7ef8839e00c4',1798174122264,'2026-12-25T04:48:42.264+00:00','addab54c2816570fc6ccb8cdf','play','6D H17 DAS LS 3:2','10 10','7',1,'hit stand double split surrender','stand',0,'stand',1.0,'correct',0.0,0,1,'pairs 10 7 stand 0',739975,1);
CREATE TABLE bankroll (one INTEGER PRIMARY KEY CHECK (one = 1), cents INTEGER NOT NULL);
INSERT INTO "bankroll" VALUES(1,101000);
CREATE TABLE memories (
            item TEXT PRIMARY KEY,
            marks TEXT NOT NULL,
            mistake TEXT,
            stumbled INTEGER NOT NULL,
            day INTEGER NOT NULL,
            due INTEGER NOT NULL,
            stability REAL,
            difficulty REAL
        ) WITHOUT ROWID;
INSERT INTO "memories" VALUES('pairs 10 7 stand 0','+',NULL,0,739975,739977,2.3065,2.11810397045901588342e+00);
INSERT INTO "memories" VALUES('pairs 8 6 split 0','+x','stand',1,739975,739976,2.3065,2.11810397045901588342e+00);
CREATE TABLE undos (answer INTEGER PRIMARY KEY REFERENCES answers, at TEXT NOT NULL);
INSERT INTO "undos" VALUES(2,'2026-12-25T04:48:41.857+00:00');
CREATE INDEX answers_in_order ON answers (position, id);
CREATE INDEX answers_by_item ON answers (item, rules, day, is_right, hinted, ms);
CREATE INDEX answers_by_day ON answers (rules, day, position, item, is_right, hinted, ms);
COMMIT;
PRAGMA application_id = 1129267523;
PRAGMA user_version = 1;
