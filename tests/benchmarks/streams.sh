#!/bin/bash
# Times the stream engine beside embedded Flink at parallelism 1.
#   tests/benchmarks/streams.sh PLANSTEP_CLI [EVENTS]      with FLINK_HOME set
# Both read the same CSV files, and write to a blackhole. Flink's start, measured on one event, is subtracted.
set -euo pipefail
cli=$1
events=${2:-5000000}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# make_tables NAME EVENTS: 100 events a second, with 10,000 drivers.
make_tables() {
    mkdir "$folder/$1"
    awk -v n="$2" 'BEGIN { srand(1); for (i = 0; i < n; i++) { s = int(i / 100)
        printf "%d,%d,%d,2025-03-01 %02d:%02d:%02d\n", i, rand() * 10000, rand() * 1000, s / 3600, s / 60 % 60, s % 60 } }' >"$folder/$1/rides.csv"
    awk 'BEGIN { for (i = 0; i < 10000; i++) printf "%d,driver %d\n", i, i }' >"$folder/$1/drivers.csv"
    cat >"$folder/$1/schema.sql" <<SQL
SET 'execution.runtime-mode' = 'streaming';
SET 'parallelism.default' = '1';
SET 'planstep.threads' = '1';
SET 'planstep.measure-statistics' = 'false';
CREATE TABLE rides (id INT, driver INT, fare INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '5' SECOND)
WITH ('connector' = 'filesystem', 'path' = 'rides.csv', 'format' = 'csv');
CREATE TABLE drivers (driver INT, name STRING) WITH ('connector' = 'filesystem', 'path' = 'drivers.csv', 'format' = 'csv');
CREATE TABLE nowhere (a INT, b BIGINT, c BIGINT) WITH ('connector' = 'blackhole');
SQL
}

seconds() {
    local start=$EPOCHREALTIME
    "$@" >"$folder/output" 2>"$folder/messages" || { cat "$folder/messages" >&2; exit 1; }
    awk -v a="$start" -v b="$EPOCHREALTIME" 'BEGIN { printf "%.2f", b - a }'
}

make_tables all "$events"
make_tables one 1
echo "| Query | planstep | Flink | Share |"
while IFS='|' read -r name query; do
    statement="INSERT INTO nowhere $query"
    # With an order of arrival, planstep hands no query to its batch engine.
    "$cli" run --format json "$folder/all/schema.sql" -e "SET 'planstep.stream.arrival' = 'first drivers'; $statement" 2>/dev/null >"$folder/own"
    own=$(tail -c 200 "$folder/own" | grep -o '"milliseconds.*' | tr -c '0-9.' ' ' | awk '{ printf "%.2f", ($1 + $2 + $3) / 1000 }')
    start=$(seconds "$cli" flink run "$folder/one/schema.sql" -e "$statement")
    whole=$(seconds "$cli" flink run "$folder/all/schema.sql" -e "$statement")
    awk -v n="$name" -v o="$own" -v s="$start" -v w="$whole" 'BEGIN { printf "| %s | %.1f s | %.1f s | %.2f |\n", n, o, w - s, o / (w - s) }'
done <<'QUERIES'
Keyed aggregate|SELECT driver, COUNT(*), SUM(fare) FROM rides GROUP BY driver
Window|SELECT driver, COUNT(*), SUM(fare) FROM TABLE(TUMBLE(TABLE rides, DESCRIPTOR(ts), INTERVAL '10' MINUTE)) GROUP BY driver, window_start, window_end
Top-N|SELECT driver, fare, n FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY driver ORDER BY fare DESC) AS n FROM rides) WHERE n <= 3
Join|SELECT r.id, r.fare, CHAR_LENGTH(d.name) FROM rides r JOIN drivers d ON r.driver = d.driver
QUERIES
