#include "app/services/table_preview.h"

#include <fmt/format.h>

#include "app/services/sql_text.h"
#include "core/sql/data_file.h"
#include "core/sql/script_reader.h"
#include "executor/expressions/engine_evaluator.h"

namespace planstep {

ColumnTablePtr firstRowsOf(const QualifiedName& name, std::size_t count, const Catalog& catalog,
                           const Settings& settings, const JobToken& stop) {
    const auto script = std::make_shared<const Source>(
        Source{"preview", fmt::format("SELECT * FROM {} LIMIT {}", nameText(name, {}), count), {}});
    // A view may name a file.
    const auto openFile = [&](const std::filesystem::path& file) {
        const FoundTable found = openDataFile(file, {.stop = stop}).front();
        return std::make_shared<const Table>(plainTable(found.name, found.fields, found.options, found.source));
    };
    const sql::Statement statement = *sql::ScriptReader(script, {}, {}, openFile)
                                          .next(catalog, settings, EngineEvaluator(settings.options().timeZone));
    const auto& bound = std::get<sql::Query>(statement.action);
    const Query query{.plan = bound.plan, .columnNames = bound.columnNames, .settings = settings, .catalog = catalog};
    // A view may join, and its plan as written may be a cross product.
    const Optimized optimized = planQuery(query, Tracing::Off, stop);
    return (optimized.failure ? runPlan(query, query.plan, stop) : runForRows(query, optimized.plan, stop)).rows;
}

}  // namespace planstep
