#include "app/services/planning/script_reading.h"

#include "app/services/workspace/keeping.h"

namespace planstep {
namespace {

void runEarlierScripts(Setup& setup, const Kept& kept, const ScriptListener& listener, const JobToken& stop) {
    for (const SourcePtr& script : setup.scripts) {
        setup.session.runScript(script, listener, stop);
        if (setup.isSample) {
            setup.session.ledger().disownCreations();
        }
        workspace::restoreLaterInserts(setup.session, kept);
    }
}

}  // namespace

std::vector<Query> readQueries(Setup& setup, Planning& planning, std::size_t cursor, const JobToken& stop) {
    const Kept kept = setup.session.kept();
    std::vector<Query> queries;
    const auto isPastQueries = [&] {
        return queries.empty() || cursor > planning.script->text.find('\n', queries.back().span.end);
    };
    const auto keep = [&](const Query& query, ExplainDetails /*details*/ = {}) {
        if (query.span.source == planning.script) {
            if (isPastQueries() || cursor >= query.span.begin) {
                planning.changes = workspace::changesIn(setup.session);
            }
            queries.push_back(query);
            planning.queries.push_back(query.span);
        }
    };
    const ScriptListener listener{
        .onQuery = keep, .onStored = keep, .onExplain = keep, .onNotice = [&](const trace::Notice& notice) {
            planning.notices.push_back(notice);
        }};
    try {
        runEarlierScripts(setup, kept, listener, stop);
        for (const auto& [key, value] : setup.switches) {
            setup.session.settings().set(key, value);
        }
        setup.session.ledger().insistIfAlone(setup.asked);
        setup.session.runScript(planning.script, listener, stop);
    } catch (const std::exception&) {
        planning.failures.push_back(currentError());
    }
    if (isPastQueries()) {
        planning.changes = planning.failures.empty() ? workspace::changesIn(setup.session) : workspace::Changes();
    }
    workspace::spareLaterInserts(planning.changes, kept, setup.session.kept());
    return queries;
}

}  // namespace planstep
