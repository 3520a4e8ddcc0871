#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>

#include "app/services/session.h"
#include "core/plan/plan_builders.h"
#include "core/types/strings.h"

using namespace planstep;

namespace {

/// The best of five.
template <class Work>
double milliseconds(const Work& work) {
    std::chrono::duration<double, std::milli> best = std::chrono::hours(1);
    for (int round = 0; round < 5; ++round) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    return best.count();
}

Plan planned(const Query& query, Tracing tracing) {
    const Optimized optimized = planQuery(query, tracing);
    return optimized.failure ? throw Error(*optimized.failure) : optimized.plan;
}

void timePlanning(const std::string& name, const std::string& sql) {
    const auto script = std::make_shared<const Source>(
        Source{name, "CREATE TABLE t (id INT, tid INT, score INT) WITH ('connector' = 'datagen');" + sql});
    const auto timeWith = [&](Tracing tracing) {
        return milliseconds(
            [&] { Session().runScript(script, {.onQuery = [&](const Query& query) { planned(query, tracing); }}); });
    };
    fmt::print("{:<28}{:>12.2f}{:>12.2f}\n", name, timeWith(Tracing::Off), timeWith(Tracing::On));
}

void timeBuiltInQueries() {
    fmt::print("{:<28}{:>12}{:>12}\n", "from SQL to plan, in ms", "plain", "traced");
    timePlanning("the walkthrough", "SELECT * FROM t a JOIN t b ON a.id = b.id AND a.id = b.score AND a.id = b.tid");
    timePlanning("a chain of 60 joins",
                 "SELECT t0.id, t60.score FROM t t0 " + joined(indexRange(0, 60), " ", [](int i) {
                     return fmt::format("JOIN t t{0} ON t{0}.id = t{1}.tid", i + 1, i);
                 }));
    timePlanning("an IN list of 10,000",
                 fmt::format("SELECT * FROM t WHERE id IN ({})", fmt::join(indexRange(0, 10'000), ", ")));
}

void timeFolder(const std::filesystem::path& folder) {
    Session session;
    session.runScript(readScript(folder / "schema.sql"), {});
    fmt::print("{:<28}{:>12}{:>12}{:>12}\n", "query, in ms", "plain plan", "traced plan", "run");
    int number = 0;
    const auto timeQuery = [&](const Query& query) {
        const Plan plan = planned(query, Tracing::Off);
        fmt::print("{:<28}{:>12.2f}{:>12.2f}{:>12.2f}\n", ++number, milliseconds([&] { planned(query, Tracing::Off); }),
                   milliseconds([&] { planned(query, Tracing::On); }), milliseconds([&] { runPlan(query, plan); }));
    };
    session.runScript(readScript(folder / "queries.sql"), {.onQuery = timeQuery});
}

}  // namespace

int main(int count, char** arguments) {
    try {
        count > 1 ? timeFolder(arguments[1]) : timeBuiltInQueries();
    } catch (const Error& error) {
        fmt::print(stderr, "error: {}\n", error.report());
        return 1;
    }
}
