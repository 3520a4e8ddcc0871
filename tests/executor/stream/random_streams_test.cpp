#include <fmt/format.h>

#include <QTest>
#include <map>
#include <random>

#include "core/trace/runs/run_inquiries.h"
#include "core/types/text/strings.h"
#include "tests/support/rows.h"
#include "tests/support/scripts.h"

using namespace planstep;
using namespace planstep::test;

namespace {

/// Makes streaming queries and their events. No event is late, and no order has ties.
class Generator {
public:
    explicit Generator(unsigned seed) : random_(seed) {}

    std::string script() {
        const std::string options = pick(
            {"", "",
             "SET 'table.exec.mini-batch.enabled' = 'true'; SET 'table.exec.mini-batch.allow-latency' = '1 s';"
             "SET 'table.exec.mini-batch.size' = '9'; SET 'table.optimizer.distinct-agg.split.enabled' = 'true';"});
        std::string text = "SET 'execution.runtime-mode' = 'streaming';\n" + options;
        text += setStatement(Settings::arrivalKey,
                             pick({"event-time", "in-turn", "first c, b", fmt::format("random {}", below(1'000))}));
        for (const char* log : {"a", "b"}) {
            text += fmt::format(
                "CREATE TABLE {} (id INT, k INT, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '5' SECOND) "
                "WITH ('connector' = 'kafka');\n",
                log);
            text += setStatement(std::string(Settings::eventsPrefix) + log, inserts());
        }
        text +=
            "CREATE TABLE c (id INT PRIMARY KEY NOT ENFORCED, k INT, v INT) WITH ('connector' = 'mysql-cdc');\n"
            "CREATE TABLE u (id INT PRIMARY KEY NOT ENFORCED, k INT, v INT) WITH ('connector' = 'upsert-kafka');\n"
            "CREATE TABLE shown (k INT, v INT) WITH ('connector' = 'blackhole');\n";
        text += setStatement("planstep.events.c", changes(true));
        text += setStatement("planstep.events.u", changes(false));
        const std::string target = pick({"", "INSERT INTO shown "});
        return fmt::format("{}\n{}{}", text, target, query(below(4), true));
    }

private:
    int below(int end) { return static_cast<int>(random_() % end); }
    std::string pick(const std::vector<std::string>& choices) { return choices[random_() % choices.size()]; }
    std::string cell(int end) { return below(7) == 0 ? "" : std::to_string(below(end)); }

    std::string inserts() {
        std::string text = "id,k,v,ts\n";
        for (int id = 0, rows = below(14), second = 4; id < rows; ++id, second += below(5)) {
            const std::string key = cell(3);
            const std::string value = cell(9);
            text += fmt::format("{0},{1},{2},2025-03-01 10:00:{3:02}.{0:03}\n", id, key, value, second - below(4));
        }
        return text;
    }

    std::string changes(bool withOldRows) {
        std::string text = "op,id,k,v\n";
        std::map<int, std::string> rows;
        for (int events = below(16); events > 0; --events) {
            const int id = below(5);
            const std::string key = cell(3);
            const std::string row = fmt::format("{},{},{}\n", id, key, cell(9));
            if (!rows.contains(id)) {
                text += "+I," + (rows[id] = row);
            } else if (below(3) == 0) {
                text += "-D," + rows.extract(id).mapped();
            } else {
                text += (withOldRows ? "-U," + rows[id] : "") + "+U," + row;
                rows[id] = row;
            }
        }
        return text;
    }

    std::string call() {
        return fmt::format("CAST({} AS INT)",
                           pick({"COUNT(*)", "COUNT(v)", "SUM(v)", "MIN(v)", "MAX(v)", "AVG(v)", "COUNT(DISTINCT v)",
                                 "SUM(DISTINCT v)", "MAX(v) FILTER (WHERE v < 6)"}));
    }

    std::string windowsOf(const char* table) {
        return fmt::format("TABLE({}(TABLE {}, DESCRIPTOR(ts), {}))", window_.front(), table, window_.back());
    }

    /// Each gives the columns `k` and `v`.
    std::string timedQuery() {
        window_ =
            std::vector<std::vector<std::string>>{{"TUMBLE", "INTERVAL '7' SECOND"},
                                                  {"HOP", "INTERVAL '4' SECOND, INTERVAL '8' SECOND"},
                                                  {"CUMULATE", "INTERVAL '5' SECOND, INTERVAL '15' SECOND"}}[below(3)];
        const std::string join = pick({"", "LEFT", "RIGHT", "FULL"});
        const std::string aggregate = call();
        switch (below(9)) {
            case 0:
                return fmt::format("SELECT k, {} AS v FROM {} GROUP BY k, window_start, window_end", aggregate,
                                   windowsOf("a"));
            case 1:
                return fmt::format("SELECT k, {} AS v FROM a GROUP BY k, SESSION(ts, INTERVAL '3' SECOND)", aggregate);
            case 2:
                return fmt::format(
                    "SELECT k, v FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY v, "
                    "id) AS n FROM {}) WHERE n <= 2",
                    windowsOf("b"));
            case 3:
                return fmt::format(
                    "SELECT x.k, y.v FROM (SELECT * FROM {}) x {} JOIN (SELECT * FROM {}) y ON x.k = y.k AND "
                    "x.window_start = y.window_start AND x.window_end = y.window_end",
                    windowsOf("a"), join, windowsOf("b"));
            case 4:
                return fmt::format(
                    "SELECT a.k, b.v FROM a {} JOIN b ON a.k = b.k AND a.v <> b.v AND a.ts BETWEEN b.ts - INTERVAL '3' "
                    "SECOND AND b.ts + INTERVAL '6' SECOND",
                    join);
            case 5:
                return fmt::format("SELECT k, {} OVER (PARTITION BY k ORDER BY ts {}) AS v FROM a",
                                   std::string(pick({"SUM(v)", "MIN(v)"})),
                                   below(2) == 0 ? "ROWS BETWEEN 2 PRECEDING AND CURRENT ROW"
                                                 : "RANGE BETWEEN INTERVAL '6' SECOND PRECEDING AND CURRENT ROW");
            case 6: return "SELECT k, LAG(v, 2, id) OVER (PARTITION BY k ORDER BY ts) AS v FROM b";
            case 7:
                return fmt::format(
                    "SELECT k, v FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY ts {}) AS n FROM a) WHERE "
                    "n = 1",
                    pick({"ASC", "DESC"}));
            default:
                return "SELECT k, CAST(SECOND(window_end) AS INT) AS v FROM TABLE(SESSION(TABLE b PARTITION BY k, "
                       "DESCRIPTOR(ts), INTERVAL '4' SECOND))";
        }
    }

    /// Flink refuses a filter on an expression over a rank, so only the outermost query has such an expression.
    std::string query(int depth, bool isOutermost = false) {
        if (depth == 0) {
            return below(2) == 0 ? timedQuery() : "SELECT k, v FROM " + pick({"a", "b", "c", "u"});
        }
        const std::string x = query(depth - 1);
        const std::string y = query(below(depth));
        const std::string residual = pick({"", " AND x.v <= y.v"});
        switch (below(10)) {
            case 0: return fmt::format("SELECT k, v FROM ({}) WHERE v > 2", x);
            case 1: return fmt::format("SELECT 1 AS k, {} AS v FROM ({})", call(), x);
            case 2: return fmt::format("SELECT v AS k, {} AS v FROM ({}) GROUP BY v", call(), x);
            case 3: return fmt::format("SELECT k, {} AS v FROM ({}) GROUP BY k", call(), x);
            case 4:
            case 5:
                return fmt::format("SELECT x.k, y.v FROM ({}) x {} JOIN ({}) y ON x.k = y.k{}", x,
                                   pick({"", "LEFT", "RIGHT", "FULL"}), y, residual);
            case 6:
                return fmt::format("SELECT k, v FROM ({}) x WHERE {} EXISTS (SELECT 1 FROM ({}) y WHERE x.k = y.k{})",
                                   x, pick({"", "NOT"}), y, residual);
            case 7:
                return fmt::format("SELECT k, v FROM (({}) {} ({}))", x,
                                   pick({"UNION ALL", "UNION", "INTERSECT", "EXCEPT ALL"}), y);
            case 8:
                return fmt::format("SELECT k, v FROM ({} ORDER BY v DESC, k LIMIT 3{})", "SELECT * FROM (" + x + ")",
                                   pick({"", " OFFSET 1"}));
            default:
                return fmt::format(
                    "SELECT k, CAST({} AS INT) AS v FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY v DESC) "
                    "AS n FROM ({})) WHERE n <= 2",
                    isOutermost ? "v + n" : "v", x);
        }
    }

    std::mt19937 random_;
    std::vector<std::string> window_;
};

std::string recordedResult(const trace::RunRecord& run) {
    EncodedRows rows;
    for (const trace::Change* change : trace::resultAt(run, run.steps.size() - 1).rows) {
        rows.add(change->row);
    }
    const Fields& fields = run.operators.back().node->fields();
    return rows.size() == 0 ? "" : sortedText(ColumnTable(fields, {rows.decoded(fields)}));
}

}  // namespace

/// `SEEDS=N` runs more of them.
class RandomStreamsTest : public QObject {
    Q_OBJECT

private slots:
    void theChangelogFoldsToTheBatchResult_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(qEnvironmentVariableIntValue("SEEDS"), 300); ++seed) {
            QTest::addRow("%d", seed) << seed;
        }
    }

    void theChangelogFoldsToTheBatchResult() {
        QFETCH(int, seed);
        const std::string script = Generator(seed).script();
        const std::string failure = errorOf([&] {
            Session session = sessionWith();
            const Query query = lastQuery(session, script);
            const Plan plan = physicalPlanOf(query);
            const std::string expected = sortedText(*runPlan(query, query.plan).rows);
            const QueryRun streamed = runPlan(query, plan, {}, RunDetail::Changes);
            QCOMPARE(lateRowsIn(streamed.profile), 0);
            QCOMPARE(sortedText(*streamed.rows), expected);
            QCOMPARE(recordedResult(*runPlan(query, plan, {}, RunDetail::Steps).record), expected);
        });
        if (QTest::currentTestFailed() || failure != "no error") {
            qInfo().noquote() << QString::fromStdString(script);
        }
        QVERIFY2(failure == "no error", failure.c_str());
    }
};

QTEST_GUILESS_MAIN(RandomStreamsTest)
#include "random_streams_test.moc"
