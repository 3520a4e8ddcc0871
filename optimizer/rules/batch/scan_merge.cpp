#include <algorithm>
#include <unordered_set>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_walk.h"
#include "core/types/text/strings.h"
#include "optimizer/aliases.h"
#include "optimizer/estimates/operator_views.h"
#include "optimizer/heuristic/heuristic_driver.h"
#include "optimizer/rules/physical/physical_rules.h"

namespace planstep {
namespace {

/// Scans that differ in nothing but their columns.
struct ScanGroup {
    const NodeOf<Scan>* first = nullptr;
    /// Of all of them, in the table's order.
    std::vector<int> columns;
    /// Null while they all read the same.
    Plan merged;

    bool includes(const Scan& scan) const {
        return scan.table == first->table && scan.watermark == first->watermark && scan.rowtime == first->rowtime &&
               scan.limit == first->limit && scan.partitions == first->partitions &&
               scan.offeredFilters.value_or(Exprs()) == first->offeredFilters.value_or(Exprs());
    }
};

class ScanMerger {
public:
    explicit ScanMerger(const Plan& plan) {
        std::vector<bool> differ;
        rewriteBottomUp(plan, [&](const Plan& node) {
            if (const auto* scan = node->as<Scan>()) {
                add(*scan, differ);
            }
            return node;
        });
        for (std::size_t i = 0; i < groups_.size(); ++i) {
            if (differ[i]) {
                Scan wide = groups_[i].first->op();
                wide.projection = groups_[i].columns;
                groups_[i].merged = groups_[i].first->with(std::move(wide));
            }
        }
        std::erase_if(groups_, [](const ScanGroup& group) { return !group.merged; });
    }

    const std::vector<ScanGroup>& groups() const { return groups_; }

    Plan rewrite(const Plan& node) {
        if (const auto* scan = node->as<Scan>()) {
            const auto group = groupOf(*scan);
            return group == groups_.end() ? node : readFrom(*group, *scan);
        }
        const auto* calc = node->as<Calc>();
        if (calc == nullptr || !narrowings_.contains(node->input())) {
            return node;
        }
        const Exprs& below = node->input()->to<Calc>().outputs;
        Calc combined{.names = namesOf(node->fields()), .condition = substitute(calc->condition, below)};
        for (const Expr& output : calc->outputs) {
            combined.outputs.push_back(substitute(output, below));
        }
        return node->input()->to<Calc>().with(std::move(combined));
    }

private:
    static Plan narrowed(Calc calc, const Plan& scan) {
        return scan->streams() ? makeStreaming(std::move(calc), {scan}, scan->changelog())
                               : makePhysical(std::move(calc), {scan});
    }

    std::vector<ScanGroup>::iterator groupOf(const Scan& scan) {
        return std::ranges::find_if(groups_, [&](const ScanGroup& group) { return group.includes(scan); });
    }

    void add(const NodeOf<Scan>& scan, std::vector<bool>& differ) {
        const std::vector<int> columns = scan.tableColumns();
        const auto group = groupOf(scan);
        if (group == groups_.end()) {
            groups_.push_back({&scan, asSet(columns)});
            differ.push_back(false);
        } else if (columns != group->first->tableColumns()) {
            differ[group - groups_.begin()] = true;
            group->columns.insert(group->columns.end(), columns.begin(), columns.end());
            group->columns = asSet(std::move(group->columns));
        }
    }

    Plan readFrom(const ScanGroup& group, const Scan& scan) {
        std::vector<int> columns = scan.tableColumns();
        if (columns == group.columns) {
            return group.merged;
        }
        for (int& column : columns) {
            column = static_cast<int>(std::ranges::lower_bound(group.columns, column) - group.columns.begin());
        }
        return *narrowings_.insert(narrowed(Calc{columnsOf(group.merged->fields(), columns)}, group.merged)).first;
    }

    std::vector<ScanGroup> groups_;
    /// The Calcs that give a merged scan's readers their own columns back.
    std::unordered_set<Plan> narrowings_;
};

}  // namespace

const RuleDescription& scanMergeDescription() {
    static const RuleDescription description{
        .name = "ScanReuser",
        .className = "org.apache.flink.table.planner.plan.reuse.ScanReuser",
        .pattern = {NodeKind::Scan},
        .summary =
            "Replaces scans of one table that differ only in their columns by one scan of all those columns, so "
            "that the table is read once.",
        .whySafe = "The scans deliver the same rows, and a Calc gives each reader its own columns back.",
        .declines =
            "No two scans of a table differ in their columns alone, or the reuse of subplans or of sources is switched "
            "off.",
        .variables = {{"mergedScan", "the scan that serves all readers of a table"}},
        .example = "SELECT a.name, b.city FROM customers a JOIN customers b ON a.referrer_id = b.id;"};
    return description;
}

Plan mergeScans(const Plan& plan, PlanningContext& context) {
    const Options& options = context.options;
    if (!options.reuseSubplans || !options.reuseSources || !scanMergeDescription().isActive(options)) {
        return plan;
    }
    ScanMerger merger(plan);
    if (merger.groups().empty()) {
        return plan;
    }
    Notes notes(plan);
    for (const ScanGroup& group : merger.groups()) {
        notes.record("mergedScan", group.merged);
    }
    const std::string tables =
        joined(merger.groups(), ", ", [](const ScanGroup& group) { return group.first->table->name.name; });
    const Plan merged = rewriteBottomUp(plan, [&](const Plan& node) { return merger.rewrite(node); });
    return recordRewrite(scanMergeDescription(), plan,
                         context.aliases != nullptr ? context.aliases->likeModel(merged, plan) : merged,
                         {"Several scans read different columns of %1. One scan of all those columns now serves them.",
                          {arg::table(tables)}},
                         notes, context);
}

}  // namespace planstep
