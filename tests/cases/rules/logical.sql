-- Small tables with NULLs and repeated rows. `p` has a primary key, and `nothing` has no rows.
CREATE TABLE l (a INT, b INT, c BIGINT, s STRING);
INSERT INTO l VALUES (1, 1, 10, 'x'), (2, 1, 20, '7'), (2, 1, 20, '7'), (-2, 1, NULL, '8'), (3, 2, 0, NULL),
  (NULL, 2, 5, 'y'), (NULL, 2, 5, 'y'), (NULL, 9, NULL, 'x'), (5, NULL, 7, '9');

CREATE TABLE r (d INT, e INT);
INSERT INTO r VALUES (1, 1), (2, 1), (3, 1), (NULL, 2), (NULL, 2), (NULL, 2), (5, NULL), (7, 7);

CREATE TABLE p (k INT NOT NULL, u INT, v INT NOT NULL, PRIMARY KEY (k) NOT ENFORCED);
INSERT INTO p VALUES (1, 10, 2000000000), (2, NULL, 2000000000), (3, 10, 50000), (9, 40, 60000);

CREATE TABLE nothing (x INT, y INT NOT NULL);

CREATE TABLE f (id INT, n INT, word STRING)
WITH ('connector' = 'filesystem', 'path' = 'logical.csv', 'format' = 'csv');
