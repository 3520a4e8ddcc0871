-- Small tables with NULLs, repeats, and keys that have no partner.
CREATE TABLE l (a INT, b INT);
INSERT INTO l VALUES (1, 1), (2, 1), (2, 1), (3, 2), (4, 9), (5, NULL), (NULL, 2), (NULL, 9);

CREATE TABLE r (d INT, e INT);
INSERT INTO r VALUES (1, 1), (3, 1), (2, 2), (NULL, 2), (5, NULL), (7, 7), (8, 7);

CREATE TABLE n (x INT NOT NULL, y INT NOT NULL);
INSERT INTO n VALUES (1, 1), (2, 3), (3, 3), (9, 4);

CREATE TABLE single (v INT);
INSERT INTO single VALUES (1);
