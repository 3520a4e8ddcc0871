SET 'execution.runtime-mode' = 'streaming';
SET 'planstep.measure-statistics' = 'false';
CREATE TABLE clicks (user_id BIGINT, session_id STRING, url STRING, referrer STRING, device ROW<os STRING, make STRING>, tags ARRAY<STRING>, ts_ms BIGINT, event_time AS TO_TIMESTAMP_LTZ(ts_ms, 3), proc AS PROCTIME(), WATERMARK FOR event_time AS event_time - INTERVAL '10' SECOND)
WITH ('connector' = 'kafka', 'topic' = 'clicks', 'format' = 'json');
CREATE TABLE impressions (ad_id BIGINT, user_id BIGINT, campaign STRING, cost DECIMAL(10, 4), shown_at TIMESTAMP_LTZ(3) METADATA FROM 'timestamp', WATERMARK FOR shown_at AS shown_at - INTERVAL '1' MINUTE)
WITH ('connector' = 'kafka', 'topic' = 'impressions', 'format' = 'avro');
CREATE TABLE payments (payment_id STRING NOT NULL, order_id BIGINT, card STRING, currency STRING, amount DECIMAL(12, 2), status STRING, paid_at TIMESTAMP(3), proc AS PROCTIME(), WATERMARK FOR paid_at AS paid_at - INTERVAL '30' SECOND)
WITH ('connector' = 'kafka', 'topic' = 'payments', 'format' = 'json');
CREATE TABLE readings (sensor STRING, site STRING, celsius DOUBLE, taken TIMESTAMP(3), WATERMARK FOR taken AS taken - INTERVAL '2' SECOND)
WITH ('connector' = 'filesystem', 'path' = 'readings.csv', 'format' = 'csv');
CREATE TABLE orders (order_id BIGINT, customer_id BIGINT, shop_id INT, status STRING, total DECIMAL(12, 2), created TIMESTAMP(3), PRIMARY KEY (order_id) NOT ENFORCED)
WITH ('connector' = 'mysql-cdc');
CREATE TABLE order_lines (order_id BIGINT, line INT, sku STRING, quantity INT, price DECIMAL(10, 2), PRIMARY KEY (order_id, line) NOT ENFORCED)
WITH ('connector' = 'kafka', 'topic' = 'lines', 'format' = 'canal-json');
CREATE TABLE customers (customer_id BIGINT, name STRING, country STRING, tier STRING, PRIMARY KEY (customer_id) NOT ENFORCED)
WITH ('connector' = 'upsert-kafka', 'key.format' = 'json', 'value.format' = 'json');
CREATE TABLE fx (currency STRING, rate DECIMAL(12, 6), valid_from TIMESTAMP(3), PRIMARY KEY (currency) NOT ENFORCED, WATERMARK FOR valid_from AS valid_from - INTERVAL '1' SECOND)
WITH ('connector' = 'upsert-kafka', 'key.format' = 'json', 'value.format' = 'json');
CREATE TABLE cards (card STRING, holder STRING, blocked BOOLEAN, PRIMARY KEY (card) NOT ENFORCED) WITH ('connector' = 'jdbc');
CREATE TABLE alerts (subject STRING, reason STRING, raised TIMESTAMP(3)) WITH ('connector' = 'kafka', 'format' = 'json');
CREATE TABLE shop_totals (shop_id INT, `day` STRING, orders BIGINT, revenue DECIMAL(38, 2), PRIMARY KEY (shop_id, `day`) NOT ENFORCED) WITH ('connector' = 'jdbc');
CREATE TABLE wide_orders (order_id BIGINT, name STRING, country STRING, total DECIMAL(12, 2), items INT, PRIMARY KEY (order_id) NOT ENFORCED) WITH ('connector' = 'upsert-kafka');
CREATE TABLE metrics (name STRING, label STRING, reading DOUBLE, PRIMARY KEY (name, label) NOT ENFORCED) WITH ('connector' = 'upsert-kafka');
