INSERT INTO t (a, s) SELECT u.a, r.l[1] FROM u JOIN t FOR SYSTEM_TIME AS OF pt ON u.a = t.a;
