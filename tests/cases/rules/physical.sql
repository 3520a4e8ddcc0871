-- Small tables with NULLs and repeats, planned as if nothing were known of them.
CREATE TABLE l (a INT, b INT, s STRING);
INSERT INTO l VALUES (1, 10, 'x'), (2, 20, 'y'), (2, 5, 'z'), (3, NULL, 'x'), (NULL, 1, NULL);
CREATE TABLE r (c INT, d INT);
INSERT INTO r VALUES (1, 0), (2, 20), (2, 1), (4, 7), (NULL, 1);
SET 'planstep.measure-statistics' = 'false';
