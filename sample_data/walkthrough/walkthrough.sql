-- Three equalities make four columns equal, so the optimizer keeps one as the join key and
-- turns the other two into a filter on t2.

CREATE TABLE t1 (id INT NOT NULL, tid INT NOT NULL, score INT NOT NULL)
WITH ('connector' = 'filesystem', 'path' = 't1.csv', 'format' = 'csv');

CREATE TABLE t2 (id INT NOT NULL, tid INT NOT NULL, score INT NOT NULL)
WITH ('connector' = 'filesystem', 'path' = 't2.csv', 'format' = 'csv');

-- Plan as Flink does when its catalog has no statistics.
SET 'planstep.measure-statistics' = 'false';

SELECT * FROM t1 JOIN t2
    ON t1.id = t2.id AND t1.id = t2.score AND t1.id = t2.tid;
