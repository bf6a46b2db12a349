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
        , kind TEXT NOT NULL DEFAULT 'hand', bet TEXT, true_count INTEGER, system TEXT, lesson TEXT, questions INTEGER, shown TEXT);
INSERT INTO "answers" VALUES(1,'adde7beba9f4000877c533ad0',1798214439117,'2026-12-25T16:00:39.116+00:00','ab4720a17ae54042de62d7230','drill','6D S17 DAS LS 3:2','8 8','7',1,'hit stand double split surrender','split',0,'split',1.0,'correct',0.0,0,0,'pairs 8 7 split 0',739975,1,'hand','25.00',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "answers" VALUES(2,'a231b69041f5aa48984138809',1798214439120,'2026-12-25T16:00:39.119+00:00','ab4720a17ae54042de62d7230','drill','6D S17 DAS LS 3:2','8 8','6',1,'hit stand double split surrender','split',0,'stand',1.0,'wrong',0.563183722135143,0,0,'pairs 8 6 split 0',739975,0,'hand','25.00',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "answers" VALUES(3,'a6a41781c22cbd4a39620a08a',1798214439123,'2026-12-25T16:00:39.122+00:00','ab4720a17ae54042de62d7230','drill','6D S17 DAS LS 3:2','8 8','6',1,'hit stand double split surrender','split',0,'hit',1.0,'wrong',8.31174103294308741496e-01,0,0,'pairs 8 6 split 0',739975,0,'hand','25.00',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "answers" VALUES(4,'a3a3c6ac4eff6a0c00f6fd66b',1798214439663,'2026-12-25T16:00:39.662+00:00','aa18a074d17ceeada32d96eae','exam','6D S17 DAS LS 3:2','6 6','2',1,'hit stand double split surrender','split',0,'stand',1.0,'wrong',0.0912230523034589,0,0,'pairs 6 2 split 0',739975,0,'hand','25.00',NULL,NULL,NULL,2,NULL);
INSERT INTO "answers" VALUES(5,'a6bc2cd7982ef9033f63496e8',1798214439665,'2026-12-25T16:00:39.665+00:00','aa18a074d17ceeada32d96eae','exam','6D S17 DAS LS 3:2','5 3','8',1,'hit stand double surrender','hit',0,'hit',1.0,'correct',0.0,0,0,'hard 8 8 hit 0',739975,1,'hand','25.00',NULL,NULL,NULL,2,NULL);
INSERT INTO "answers" VALUES(6,'a51d38e0cef733c4896d3c0dd',1798214440639,'2026-12-25T16:00:40.638+00:00','ab3f959a312411297b7860af4','learn','6D S17 DAS LS 3:2','','',0,'','b',0,'b',1.0,'correct',NULL,0,0,'',739975,1,'primer','25.00',NULL,NULL,'totals',NULL,'q 4 a');
INSERT INTO "answers" VALUES(7,'a8cbc55298f7e1268e880d2df',1798214440641,'2026-12-25T16:00:40.640+00:00','ab3f959a312411297b7860af4','learn','6D S17 DAS LS 3:2','','',0,'','passed',0,'passed',1.0,'correct',NULL,0,0,'',739975,1,'lesson',NULL,NULL,NULL,'totals',NULL,NULL);
INSERT INTO "answers" VALUES(8,'a3a1b94d0d9232441bba0fd3f',1798214441140,'2026-12-25T16:00:41.139+00:00','adeb274d19c6af83f0df6be3d','count','6D S17 DAS LS 3:2','','',0,'','0',0,'2',1.0,'wrong',NULL,0,0,'',739975,0,'running',NULL,NULL,'tags:-1.1.1.1.1.1.0.0.0.-1','singles',NULL,'3 10 k 2 5 3 9 9 10 k');
INSERT INTO "answers" VALUES(9,'ac9836df6dc4ceed1334dde18',1798214441587,'2026-12-25T16:00:41.587+00:00','a7bf5cbb7f313c9f0eee09b73','count','6D S17 DAS LS 3:2','','',0,'','4.77',0,'2',1.0,'wrong',NULL,0,1,'',739975,0,'decks',NULL,NULL,'tags:-1.1.1.1.1.1.0.0.0.-1',NULL,NULL,'64 of 312');
INSERT INTO "answers" VALUES(10,'a258589fa2f66c97639b94937',1798214442290,'2026-12-25T16:00:42.290+00:00','ad4ae318eee8d5c2ede885645','count','6D S17 DAS LS 3:2','','',0,'','2',0,'2',1.0,'correct',NULL,0,0,'',739975,1,'true',NULL,NULL,'tags:-1.1.1.1.1.1.0.0.0.-1',NULL,NULL,'running 5 decks 2');
INSERT INTO "answers" VALUES(11,'ab5732b8438538a976a4587ab',1798214443226,'2026-12-25T16:00:43.226+00:00','aaf330ba9b0e90c332d09a862','play','6D S17 DAS LS 3:2','','',0,'','25.00',0,'25.00',1.0,'correct',0.0,0,0,'',739975,1,'bet','25.00',0,'tags:-1.1.1.1.1.1.0.0.0.-1',NULL,NULL,NULL);
INSERT INTO "answers" VALUES(12,'a548fd09d34f92aadd4651746',1798214443234,'2026-12-25T16:00:43.234+00:00','aaf330ba9b0e90c332d09a862','play','6D S17 DAS LS 3:2','10 6','6',1,'hit stand double surrender','stand',0,'hit',1.0,'wrong',2.7444064301010134832e-01,0,0,'hard 16 6 stand 0 tags:-1.1.1.1.1.1.0.0.0.-1',739975,0,'index','25.00',0,'tags:-1.1.1.1.1.1.0.0.0.-1',NULL,NULL,NULL);
INSERT INTO "answers" VALUES(13,'a0487d562313519b19bc3be9c',1798214443244,'2026-12-25T16:00:43.244+00:00','aaf330ba9b0e90c332d09a862','play','6D S17 DAS LS 3:2','','',0,'','0',0,'3',1.0,'wrong',NULL,0,0,'',739975,0,'running',NULL,NULL,'tags:-1.1.1.1.1.1.0.0.0.-1',NULL,NULL,NULL);
CREATE TABLE bankroll (one INTEGER PRIMARY KEY CHECK (one = 1), cents INTEGER NOT NULL);
INSERT INTO "bankroll" VALUES(1,97500);
CREATE TABLE memories (item PRIMARY KEY, marks, mistake, stumbled, day, due, stability, difficulty, recalled) WITHOUT ROWID;
INSERT INTO "memories" VALUES('hard 16 6 stand 0 tags:-1.1.1.1.1.1.0.0.0.-1','x','hit',1,739975,739976,0.212,6.4133,0);
INSERT INTO "memories" VALUES('hard 8 8 hit 0','+',NULL,0,739975,739983,8.2956,1.0,0);
INSERT INTO "memories" VALUES('pairs 6 2 split 0','x','stand',1,739975,739976,0.212,6.4133,0);
INSERT INTO "memories" VALUES('pairs 8 6 split 0','x','hit',1,739975,739976,0.212,6.4133,0);
INSERT INTO "memories" VALUES('pairs 8 7 split 0','+',NULL,0,739975,739983,8.2956,1.0,0);
CREATE TABLE memory_model (version INTEGER NOT NULL);
INSERT INTO "memory_model" VALUES(2);
CREATE TABLE undos (answer INTEGER PRIMARY KEY REFERENCES answers, at TEXT NOT NULL);
INSERT INTO "undos" VALUES(2,'2026-12-25T16:00:39.121+00:00');
CREATE INDEX answers_in_order ON answers (position, id);
CREATE INDEX answers_by_item ON answers (kind, item, rules, day, is_right, hinted, ms);
CREATE INDEX answers_by_day
            ON answers (kind, rules, day, position, item, is_right, hinted, ms);
CREATE INDEX answers_by_sitting
            ON answers (kind, mode, rules, run, day, position, is_right, hinted, ms, questions);
COMMIT;
PRAGMA application_id = 1129267523;
PRAGMA user_version = 2;
