#include "app/services/query.h"

#include <algorithm>

#include <array>
#include <mutex>
#include "app/services/events.h"
#include "app/services/notices/connector_notices.h"
#include "app/services/notices/file_notices.h"
#include "app/services/run_order.h"
#include "app/services/sql_text.h"
#include "core/catalog/table_statistics.h"
#include "core/plan/operators/operators.h"
#include "core/plan/operators/tables/scan.h"
#include "core/plan/plan_walk.h"
#include "core/types/limits.h"
#include "executor/expressions/engine_evaluator.h"
#include "optimizer/deferred_failure.h"

namespace planstep {
namespace {

ColumnTablePtr presented(const ColumnTable& rows, const std::vector<std::string>& names, TimeZone zone) {
    Fields fields = rows.fields();
    std::vector<Chunk> chunks = rows.chunks();
    for (std::size_t i = 0; i < fields.size(); ++i) {
        fields[i].name = i < names.size() ? names[i] : fields[i].name;
        if (fields[i].type.id == TypeId::TimestampLtz || fields[i].type.isNested()) {
            fields[i].type.shownIn = zone;
            for (Chunk& chunk : chunks) {
                chunk.columns[i] = chunk.columns[i].reinterpreted(fields[i].type);
            }
        }
    }
    return std::make_shared<const ColumnTable>(std::move(fields), std::move(chunks));
}

/// The query's rows, if the result does not need the value that failed. Otherwise throws that failure, or another.
ColumnTablePtr rowsDespite(const ValueError& first, const Query& query, const JobToken& stop) {
    ExecutionOptions options = executionOptions(query.settings, stop);
    options.workLimit = limits::rowsInDeferredRun;
    std::vector<SourceSpan> failures{first.span()};
    while (const Plan plan = planDeferring(failures, query.plan, planningEnvironment(query, stop))) {
        try {
            return execute(plan, options).rows;
        } catch (const ValueError& next) {
            if (std::ranges::find(failures, next.span()) != failures.end()) {
                throw;
            }
            failures.push_back(next.span());
        } catch (const TooMuchWork&) {
            break;
        }
    }
    throw ValueError(first);
}

/// Opens each table's events once. Empty if no table has any.
std::function<RowSourcePtr(const Table&)> openerOfEvents(const Settings& settings, const LoadOptions& options) {
    const auto isOfEvents = [](const auto& entry) { return entry.first.starts_with(Settings::eventsPrefix); };
    if (std::ranges::none_of(settings.entries(), isOfEvents)) {
        return {};
    }
    struct Opened {
        std::mutex mutex;
        std::map<std::string, RowSourcePtr> sources;
    };
    return [settings, options, opened = std::make_shared<Opened>()](const Table& table) {
        const std::scoped_lock lock(opened->mutex);
        RowSourcePtr& source = opened->sources[table.name.toString()];
        if (!source) {
            source = eventsOf(table, settings, options);
        }
        return source;
    };
}

Execution executeAs(const Plan& plan, const ExecutionOptions& options) {
    return runsAsStream(plan, options) ? executeStream(plan, options) : execute(plan, options);
}

TableStatistics statisticsOf(const Scan& scan, const Settings& settings, const JobToken& stop,
                             const std::optional<ColumnNames>& columns) {
    if (!scan.partitions) {
        return statisticsInUse(*scan.table, settings, stop, columns);
    }
    Table remaining = *scan.table;
    remaining.source = scan.source();
    TableStatistics statistics = statisticsInUse(remaining, settings, stop);
    if (statistics.origin == StatisticsOrigin::SetByUser) {
        *statistics.rows *= static_cast<double>(scan.partitions->size()) /
                            static_cast<double>(scan.table->source->partitions()->size());
    }
    return statistics;
}

}  // namespace

std::string programVersion() { return "planstep " PLANSTEP_VERSION; }

void measureSparingly(Query& query, const ColumnNames& mentioned) {
    bool hasChoice = false;
    bool looksUp = false;
    rewriteBottomUp(query.plan, [&](const Plan& node) {
        static constexpr std::array plain{NodeKind::Scan, NodeKind::Filter, NodeKind::Project, NodeKind::Sort};
        const auto hasSubquery = [](const Expr& expr) { return expr.contains(ExprKind::Subquery); };
        const bool isTotal = node->kind() == NodeKind::Aggregate && node->to<Aggregate>().keys.empty();
        hasChoice |= (std::ranges::count(plain, node->kind()) == 0 && !isTotal) ||
                     std::ranges::any_of(node->expressions(), hasSubquery);
        looksUp |= node->kind() == NodeKind::Snapshot;
        return node;
    });
    // Measuring some columns loads them, which a lookup join is there to avoid. A stream loads all.
    if (!looksUp && query.settings.options().mode == RuntimeMode::Batch) {
        query.measuredColumns = mentioned;
    }
    if (!hasChoice) {
        query.settings.set(std::string(Settings::measureStatisticsKey), "false");
    }
}

PlanningEnvironment planningEnvironment(const Query& query, const JobToken& stop) {
    const Settings& settings = query.settings;
    return {.options = settings.options(),
            .rules = query.rules,
            .statistics = [settings, stop, columns = query.measuredColumns](
                              const Scan& scan) { return statisticsOf(scan, settings, stop, columns); },
            .evaluator = std::make_shared<const EngineEvaluator>(settings.options().timeZone),
            .stop = stop};
}

PlanningEnvironment replayEnvironment(const Query& query, const trace::Trace& trace, const JobToken& stop) {
    PlanningEnvironment environment = planningEnvironment(query, stop);
    environment.statistics = [recorded = trace.basis.statistics, measure = environment.statistics](const Scan& scan) {
        const auto found = std::ranges::find_if(recorded, [&](const trace::ScanStatistics& each) {
            return each.table == scan.table && each.partitions == scan.partitions;
        });
        return found != recorded.end() ? found->statistics : measure(scan);
    };
    return environment;
}

ExecutionOptions executionOptions(const Settings& settings, const JobToken& stop) {
    const Options& chosen = settings.options();
    ExecutionOptions options{.threads = chosen.threadCount(),
                             .memoryLimit = chosen.memoryBudget(),
                             .stop = stop,
                             .timeZone = chosen.timeZone};
    if (!chosen.earlyFilters) {
        options.earlyFilterRows.reset();
    }
    options.stream = {.arrival = chosen.arrival, .clockStep = chosen.clockStep, .stateTtl = chosen.stateTtl};
    if (chosen.clockStart) {
        options.stream.clockStart = chosen.timeZone.instantAt(*chosen.clockStart);
    }
    options.eventsOf = openerOfEvents(settings, {options.threads, stop});
    return options;
}

Optimized planQuery(const Query& query, Tracing tracing, const JobToken& stop) {
    Optimized result = optimize(query.plan, planningEnvironment(query, stop), tracing);
    result.notices.insert(result.notices.begin(), query.notices.begin(), query.notices.end());
    if (result.plan) {
        std::ranges::move(fileNotices(result.plan), std::back_inserter(result.notices));
        std::ranges::move(connectorNotices(result.plan, query.settings.options().mode),
                          std::back_inserter(result.notices));
    }
    if (result.failure && !result.failure->span()) {
        result.failure = result.failure->at(query.span);
    }
    if (result.trace) {
        trace::Trace& trace = result.trace.value();
        trace.planner = programVersion();
        trace.columnNames = query.columnNames;
        trace.notices = result.notices;
        trace.basis.catalog = declarationsFor(query.span, query.catalog);
        trace.basis.settings = {query.settings.entries().begin(), query.settings.entries().end()};
        // A trace holds no path of this machine.
        std::erase_if(trace.basis.settings, [](const auto& entry) {
            return entry.first.starts_with(Settings::eventsPrefix) && !holdsEvents(entry.second);
        });
        if (query.span) {
            trace.query = {scriptNumber(trace, *query.span.source), query.span.begin, query.span.end};
        }
    }
    return result;
}

QueryRun runPlan(const Query& query, const Plan& plan, const JobToken& stop, RunDetail detail) {
    ExecutionOptions options = executionOptions(query.settings, stop);
    options.keepsChanges = detail == RunDetail::Changes;
    options.recordsSteps = detail == RunDetail::Steps;
    QueryRun run;
    try {
        run = {executeAs(plan, options)};
    } catch (const ValueError& failure) {
        // An earlier step is run to see what it does, its failure included.
        if (plan->convention() != Convention::Physical || !query.mayPlanAgain || detail != RunDetail::Rows ||
            runsAsStream(plan, options)) {
            throw;
        }
        run.rows = rowsDespite(failure, query, stop);
        run.detour =
            trace::Notice{{"The plan failed on a value that the result does not need (%1). The rows come from a second "
                           "plan, which computes that value later.",
                           {arg::text(failure.what())}}};
    }
    run.rows = presented(*run.rows, query.columnNames, query.settings.options().timeZone);
    if (run.record) {
        run.record->columnNames = namesOf(run.rows->fields());
    }
    if (run.changes) {
        run.changes->rows = presented(*run.changes->rows, query.columnNames, query.settings.options().timeZone);
    }
    return run;
}

QueryRun runForRows(const Query& query, const Plan& finalPlan, const JobToken& stop) {
    std::optional<ReorderedPlan> reordered = reorderedForRun(query, finalPlan, stop);
    QueryRun run = runPlan(query, reordered ? reordered->plan : finalPlan, stop);
    if (reordered && !run.detour) {
        run.profile.clear();
        run.detour = std::move(reordered->notice);
        run.reordered = reordered->plan;
    }
    return run;
}

QueryRun runSubtree(const Query& query, const Plan& subtree, const JobToken& stop) {
    QueryRun run{executeAs(subtree, executionOptions(query.settings, stop))};
    run.rows = presented(*run.rows, {}, query.settings.options().timeZone);
    return run;
}

}  // namespace planstep
