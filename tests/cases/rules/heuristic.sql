CREATE TABLE l (a INT, b INT, c BIGINT, s STRING);
INSERT INTO l VALUES (1, 1, 1, 'ab'), (2, 3, 2, 'b'), (3, NULL, 5, NULL), (NULL, 2, NULL, 'a'), (5, 5, 5, 'c');

CREATE TABLE r (d INT, e INT, f BIGINT, t STRING);
INSERT INTO r VALUES (1, 1, 1, 'x'), (2, 4, 2, 'y'), (2, 2, 3, NULL), (NULL, 3, 3, 'z'), (5, NULL, 5, 'x');

CREATE TABLE n (k INT NOT NULL, x INT NOT NULL, y INT NOT NULL);
INSERT INTO n VALUES (1, 1, 7), (2, 1, 8), (3, 2, 8);
