SELECT - a * 2 FROM t WHERE ( a, b ) IN ((1, 2), (3, 4)) AND s LIKE 'a%' OR d + INTERVAL '1-2' YEAR TO MONTH < DATE '2020-01-01';
