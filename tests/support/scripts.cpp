#include "tests/support/scripts.h"

namespace planstep::test {

std::filesystem::path sourcePath(const std::string& relative) {
    return std::filesystem::path(PLANSTEP_SOURCE_DIR) / relative;
}

Session sessionWith(const std::vector<std::string>& caseScripts) {
    Session session;
    session.settings().set(std::string(Settings::checkPlansKey), "true");
    for (const std::string& script : caseScripts) {
        session.runScript(readScript(sourcePath("tests/cases") / script), {});
    }
    return session;
}

Query lastQuery(Session& session, const std::string& sql) {
    std::optional<Query> last;
    const auto source = std::make_shared<const Source>(Source{"test.sql", sql, sourcePath("tests/cases")});
    session.runScript(source, {.onQuery = [&](const Query& query) { last = query; }});
    return last ? *last : throw std::logic_error("the script has no query");
}

Plan physicalPlanOf(const Query& query) {
    const Optimized optimized = planQuery(query, Tracing::Off);
    return optimized.failure ? throw Error(*optimized.failure) : optimized.plan;
}

ColumnTablePtr resultOf(Session& session, const std::string& sql) {
    const Query query = lastQuery(session, sql);
    return runForRows(query, physicalPlanOf(query)).rows;
}

trace::Trace traceOf(const Query& query) { return *planQuery(query, Tracing::On).trace; }

std::string errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace planstep::test
