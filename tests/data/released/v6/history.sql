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
        , kind TEXT NOT NULL DEFAULT 'hand', bet TEXT, true_count INTEGER, system TEXT, lesson TEXT, questions INTEGER, shown TEXT, free INTEGER NOT NULL DEFAULT 0, special TEXT, running_count INTEGER, drill TEXT, drill_name TEXT);
INSERT INTO "answers" VALUES(1,'abe5f78754d57397bf7eaa7e5',1798764601744,'2027-01-01T00:50:01.744+00:00','abae4c59e66628345e00e9777','sprint','8D S17 DAS SPL2 RSA HSA DSA LS 3:2','A A','J',1,'hit stand double split surrender','split',0,'split',1.0,'correct',0.0,0,4,'pairs 1 10 split 0',739982,1,'hurried','10.00',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,'d3b79b32c','A,A, 10,10');
INSERT INTO "answers" VALUES(2,'af13407044c6c6c58eeae75d1',1798764601747,'2027-01-01T00:50:01.746+00:00','abae4c59e66628345e00e9777','sprint','8D S17 DAS SPL2 RSA HSA DSA LS 3:2','K 10','9',1,'hit stand double split surrender','stand',0,'hit',1.0,'wrong',1.6064383888506053033e+00,0,0,'pairs 10 9 stand 0',739982,0,'hurried','10.00',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,'d3b79b32c','A,A, 10,10');
INSERT INTO "answers" VALUES(3,'a8026b76a0b926f5958091278',1798764601748,'2027-01-01T00:50:01.748+00:00','abae4c59e66628345e00e9777','sprint','8D S17 DAS SPL2 RSA HSA DSA LS 3:2','A A','2',1,'hit stand double split surrender','split',0,'split',1.0,'correct',0.0,0,0,'pairs 1 2 split 0',739982,1,'hurried','10.00',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,'d3b79b32c','A,A, 10,10');
INSERT INTO "answers" VALUES(4,'aebc932af7bd8f52ae9479856',1798764602240,'2027-01-01T00:50:02.240+00:00','a184ddfc37a4d25ea39258755','streak','8D S17 DAS SPL2 RSA HSA DSA LS 3:2','10 6','7',1,'hit stand double surrender','hit',0,'hit',1.0,'correct',0.0,0,0,'hard 16 7 hit 0',739982,1,'hand','10.00',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,'db2f28c5e','hard 16 v 6 and 7');
INSERT INTO "answers" VALUES(5,'a7dc5879ca3b77d2cf3acf4f9',1798764602244,'2027-01-01T00:50:02.243+00:00','a184ddfc37a4d25ea39258755','streak','8D S17 DAS SPL2 RSA HSA DSA LS 3:2','K 6','6',1,'hit stand double surrender','stand',0,'hit',1.0,'wrong',2.70266266731296778136e-01,0,0,'hard 16 6 stand 0',739982,0,'hand','10.00',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,'db2f28c5e','hard 16 v 6 and 7');
INSERT INTO "answers" VALUES(6,'a47cc47c68daa15e033a1c488',1798764602820,'2027-01-01T00:50:02.819+00:00','a48c81a694d32fb4056327a77','recall','8D S17 DAS SPL2 RSA HSA DSA LS 3:2','','',0,'','hhssshhhhh',0,'shssshhhhh',1.0,'wrong',NULL,0,0,'',739982,0,'row','10.00',NULL,NULL,NULL,1,'hard 12 v 2 3 4 5 6 7 8 9 10 a',0,NULL,NULL,'d6f061527','hard 12');
INSERT INTO "answers" VALUES(7,'a48f8bddee7c9fd34bffcdad3',1798764602821,'2027-01-01T00:50:02.819+00:00','a48c81a694d32fb4056327a77','recall','8D S17 DAS SPL2 RSA HSA DSA LS 3:2','10 2','2',1,'hit stand double surrender','hit',0,'stand',1.0,'wrong',4.28203465185206799681e-02,0,0,'hard 12 2 hit 0',739982,0,'cell','10.00',NULL,NULL,NULL,1,NULL,0,NULL,NULL,'d6f061527','hard 12');
CREATE TABLE bankroll (one INTEGER PRIMARY KEY CHECK (one = 1), cents INTEGER NOT NULL);
CREATE TABLE memories (item PRIMARY KEY, marks, mistake, offered, day, due, stability, difficulty, recalled, tested_in, times) WITHOUT ROWID;
INSERT INTO "memories" VALUES('hard 12 2 hit 0','x','stand','double hit stand surrender',739982,739983,0.212,6.4133,0,'','');
INSERT INTO "memories" VALUES('hard 16 6 stand 0','x','hit','double hit stand surrender',739982,739983,0.212,6.4133,0,'','');
INSERT INTO "memories" VALUES('hard 16 7 hit 0','+',NULL,'double hit stand surrender',739982,739990,8.2956,1.0,0,'','0');
CREATE TABLE memory_model (version INTEGER NOT NULL);
INSERT INTO "memory_model" VALUES('model 7, pace 4.0');
CREATE TABLE undos (answer INTEGER PRIMARY KEY REFERENCES answers, at TEXT NOT NULL);
CREATE INDEX answers_in_order ON answers (position, id);
CREATE INDEX answers_by_item ON answers (kind, item, rules, day, is_right, hinted, ms);
CREATE INDEX answers_by_day
            ON answers (kind, rules, day, position, item, is_right, hinted, ms);
CREATE INDEX answers_by_sitting
            ON answers (kind, mode, rules, run, day, position, is_right, hinted, ms, questions);
COMMIT;
PRAGMA application_id = 1129267523;
PRAGMA user_version = 6;
