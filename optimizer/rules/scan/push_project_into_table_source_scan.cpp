#include <algorithm>
#include "core/catalog/connector.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "optimizer/rules/aggregate_rewriting.h"
#include "optimizer/rules/logical_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

RuleOutcome pushProject(const Node& node, Notes& notes, const PlanningContext& context) {
    const auto& scan = node.input()->to<Scan>();
    if (!connectorOf(*scan.table).offers("projection")) {
        return Declined{{"the connector of %1 always reads whole rows", {arg::tables(scan)}}};
    }
    Exprs outputs = node.to<Project>().outputs;
    std::vector<int> used = columnsInOrderOfUse(outputs);
    const std::vector<int> tableColumns = scan.tableColumns();
    for (const int key : needsNormalizing(*scan.table, context.options)
                             ? keyAmong(tableColumns, scan.table->primaryKey).value_or(std::vector<int>())
                             : std::vector<int>()) {
        if (std::ranges::count(used, key) == 0) {
            used.push_back(key);
        }
    }
    if (used.empty() && scan.width() > 0) {
        used.push_back(0);  // A source needs some column to deliver rows at all.
    }
    notes.record("usedFields", used);
    if (used.size() == scan.table->fields.size()) {
        return Declined{{"the projection needs every column of %1", {arg::tables(scan)}}};
    }
    if (used == indexRange(0, scan.width())) {
        return Declined{{"the scan of %1 already reads only the columns that are needed", {arg::tables(scan)}}};
    }

    std::vector<int> newPositions(tableColumns.size());
    Scan narrowed = scan.op();
    narrowed.projection.emplace();
    for (const int column : used) {
        newPositions[column] = static_cast<int>(narrowed.projection->size());
        narrowed.projection->push_back(tableColumns[column]);
    }
    for (Expr& output : outputs) {
        output = renumber(output, [&](int column) { return newPositions[column]; });
    }
    return Rewritten{deliverAs(makeNode(std::move(narrowed), {}), std::move(outputs), node.fields()),
                     {"Made the scan of %1 read only %2, of its %3 columns.",
                      {arg::tables(scan), arg::columns(used, scan.fields()), arg::count(scan.table->fields.size())}}};
}

}  // namespace

const Rule& pushProjectIntoTableSourceScanRule() {
    static const Rule rule{
        {.name = "PushProjectIntoTableSourceScanRule",
         .className = "org.apache.flink.table.planner.plan.rules.logical.PushProjectIntoTableSourceScanRule",
         .pattern = {NodeKind::Project, {{NodeKind::Scan}}},
         .summary = "Narrows a scan to the columns that the Project above it reads, in order of first use. A Project "
                    "that computes nothing disappears.",
         .whySafe = "Nothing reads the other columns.",
         .declines = "The connector takes no projection, the projection needs every column, or the scan already reads "
                     "only those that are needed.",
         .variables = {{"usedFields", "the columns that the Project reads"}},
         .example = "SELECT name, city FROM customers;"},
        pushProject};
    return rule;
}

}  // namespace planstep
