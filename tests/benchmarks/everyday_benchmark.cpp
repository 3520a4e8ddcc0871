#include <algorithm>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "core/platform/scratch_folder.h"
#include "core/storage/files/file_formats.h"
#include "core/types/text/strings.h"
#include "tests/benchmarks/benchmarks.h"
#include "tests/benchmarks/engine_runs.h"
#include "tests/benchmarks/measuring.h"

namespace planstep::bench {
namespace {

/// With the folder for `{0}`.
constexpr std::string_view makingOfFiles = R"(
    CREATE TABLE t AS SELECT i AS id, (HASH(i) % 1000)::INT AS shop, (HASH(i + 1) % 9)::INT AS qty,
        ((HASH(i + 2) % 100000) / 100)::DECIMAL(8, 2) AS amount, 'Customer ' || HASH(i + 3) % 500000 AS name,
        TIMESTAMP '2024-01-01' + TO_SECONDS(HASH(i + 4) % 60000000) AS ts,
        'a' || HASH(i + 5) % 20 || ';b' || HASH(i + 6) % 30 || ';c' || HASH(i + 7) % 7 AS tags,
        {{'n': i, 'geo': {{'zip': HASH(i + 8) % 9000, 'city': 'c' || HASH(i + 9) % 400}}, 'ids': [i % 5, 2]}} AS doc
    FROM RANGE(2000000) AS r(i);
    COPY (SELECT * REPLACE (TO_JSON(doc) AS doc) FROM t) TO '{0}/t.csv';
    COPY t TO '{0}/nested.jsonl' (FORMAT json);
    COPY t TO '{0}/nested.parquet';
    ALTER TABLE t DROP doc;
    COPY t TO '{0}/flat.csv.gz';
    COPY t TO '{0}/flat.csv.zst';
    COPY t TO '{0}/flat.parquet';
    COPY (SELECT *, id // 20000 AS part FROM t) TO '{0}/parts' (FORMAT csv, PARTITION_BY part);
)";

void printComparison(const std::string& name, double ours, double theirs) {
    printRow({name, timeText(ours), timeText(theirs), fmt::format("{:.2f}", ours / theirs)});
}

void measureFunctions(const std::string& file, const std::string& duckdb) {
    std::vector<std::string> names;
    std::string ourQueries;
    DuckdbScript theirScript{.loads = {fmt::format("CREATE TABLE t AS FROM {}", enquoted(file, '\''))}};
    std::ifstream list(PLANSTEP_SOURCE_DIR "/tests/benchmarks/everyday.txt");
    for (std::string line; std::getline(list, line);) {
        if (!line.starts_with('#')) {
            const std::vector<std::string> parts = splitList(line, '|');
            names.push_back(parts.at(0));
            ourQueries += repeated(parts.at(1)) + ";\n";
            theirScript.queries.push_back(parts.back());
        }
    }
    const EngineRun ours = runPlanstep(file, ourQueries);
    const EngineRun theirs = runDuckdb(duckdb, theirScript);
    printHeader("Functions and clauses", {"Two million rows", "planstep", "DuckDB", "planstep / DuckDB"});
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (ours.answers.at(i).rows != theirs.answers.at(i).rows) {
            throw Error(fmt::format("'{}' gave another number of rows than on DuckDB", names[i]));
        }
        printComparison(names[i], ours.answers[i].milliseconds, theirs.answers[i].milliseconds);
    }
}

void measureReader(const std::string& name, const std::filesystem::path& file, const std::string& duckdb) {
    constexpr int rounds = 3;
    const std::string table = enquoted(file.string(), '\'');
    const std::string query = "SELECT SUM(amount), MAX(name) FROM ";
    printComparison(name,
                    wholeProcess(rounds, {PLANSTEP_CLI, "run", "-e",
                                          fmt::format("SET 'planstep.threads' = '{}'; {}{}", threads, query, table)}),
                    wholeProcess(rounds, {duckdb, "-c", fmt::format("SET threads = {}; {}{}", threads, query, table)}));
}

}  // namespace

void measureEveryday(const std::string& duckdb) {
    const ScratchFolder scratch;
    const std::filesystem::path& folder = scratch.path();
    runProgram({duckdb, "-bail"}, fmt::format(makingOfFiles, folder.string()));
    measureFunctions(folder / "t.csv", duckdb);

    printHeader("Readers", {"Two million rows", "planstep", "DuckDB", "planstep / DuckDB"});
    measureReader("CSV, gzip", folder / "flat.csv.gz", duckdb);
    measureReader("CSV, Zstandard", folder / "flat.csv.zst", duckdb);
    measureReader("100 CSV files in folders", folder / "parts/*/*.csv", duckdb);
    measureReader("JSON Lines, nested", folder / "nested.jsonl", duckdb);
    if (findFileFormat("parquet") != nullptr) {
        measureReader("Parquet", folder / "flat.parquet", duckdb);
        measureReader("Parquet, nested", folder / "nested.parquet", duckdb);
    }
}

}  // namespace planstep::bench
