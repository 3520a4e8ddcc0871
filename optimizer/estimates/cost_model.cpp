#include "optimizer/estimates/cost_model.h"

#include <algorithm>
#include <limits>

#include "core/plan/expr/join_keys.h"
#include "optimizer/estimates/metadata.h"
#include "optimizer/estimates/operator_views.h"

namespace planstep {
namespace {

/// Flink's prices, in cpu for each row.
constexpr double hashing = 8;
constexpr double comparing = 4;
constexpr double calling = 12;
constexpr double serializing = 160;
constexpr double routing = 1;

/// Flink assumes one worker for each gigabyte.
constexpr double bytesPerWorker = 1 << 30;

struct CostParts {
    Quantity rows;
    Quantity cpu;
    Quantity io;
    Quantity network;
    Quantity memory;
};

double finite(double value) { return std::min(std::numeric_limits<double>::max(), value); }

class OwnCost {
public:
    OwnCost(Metadata& metadata, const Plan& plan, Terms term) : metadata_(metadata), plan_(plan), term_(term) {}

    CostParts parts() const {
        if (plan_->convention() == Convention::Logical) {
            return {};
        }
        const Quantity rows = term_("output rows", metadata_.rows(plan_));
        switch (plan_->kind()) {
            case NodeKind::Scan: {
                const bool isStreaming = metadata_.options().mode == RuntimeMode::Streaming;
                return {.rows = rows, .cpu = isStreaming ? rows : 0, .io = rows * width(plan_, "row width")};
            }
            case NodeKind::Values: return {.rows = rows, .cpu = 1};
            case NodeKind::Calc: return {.rows = rows, .cpu = rows * computedOutputs()};
            case NodeKind::Exchange: return ofExchange(rows);
            case NodeKind::HashJoin: return ofHashJoin(rows);
            case NodeKind::SortMergeJoin: return ofSortMergeJoin(rows);
            case NodeKind::NestedLoopJoin: return ofNestedLoopJoin(rows);
            case NodeKind::StreamingJoin: return {.rows = byDefault(200), .cpu = byDefault(200)};
            case NodeKind::PhysicalAggregate: return ofAggregate(rows);
            case NodeKind::Window: return ofWindow(rows);
            case NodeKind::Sort:
                return {.rows = rows,
                        .cpu = sortCpu(rows, plan_->to<Sort>().keys.size()),
                        .memory = sortMemory(rows, plan_->input(), "binary row size")};
            case NodeKind::Limit: return ofLimit(rows);
            case NodeKind::Rank:
                return {.rows = rows,
                        .cpu = calling * rowsOf(plan_->input(), "input rows"),
                        .memory = width(plan_, "row width")};
            case NodeKind::Filter:
            case NodeKind::Project:
            case NodeKind::Join:
            case NodeKind::MultiJoin:
            case NodeKind::Correlate:
            case NodeKind::Snapshot:
            case NodeKind::Aggregate:
            case NodeKind::Expand:
            case NodeKind::SetOperation:
            case NodeKind::TableFunction:
            case NodeKind::Recursion:
            case NodeKind::WorkTable:
            case NodeKind::StatementSet:
            case NodeKind::WatermarkAssigner:
            case NodeKind::WindowTableFunction:
            case NodeKind::GroupWindowAggregate:
            case NodeKind::IntervalJoin:
            case NodeKind::TemporalJoin:
            case NodeKind::WindowJoin:
            case NodeKind::GroupAggregate:
            case NodeKind::WindowAggregate:
            case NodeKind::Deduplicate:
            case NodeKind::ChangelogNormalize:
            case NodeKind::DropUpdateBefore:
            case NodeKind::MiniBatchAssigner:
            case NodeKind::Opaque:
            case NodeKind::Spool:
            case NodeKind::Sink:
            case NodeKind::LookupJoin: break;
        }
        return {.rows = rows, .cpu = rows};
    }

private:
    Quantity count(std::string_view name, std::size_t number) const { return term_(name, static_cast<double>(number)); }
    Quantity rowsOf(const Plan& plan, std::string_view name) const { return term_(name, metadata_.rows(plan)); }
    Quantity width(const Plan& plan, std::string_view name) const { return term_(name, metadata_.rowWidth(plan)); }
    Quantity leftRows() const { return rowsOf(plan_->left(), "left rows"); }
    Quantity rightRows() const { return rowsOf(plan_->right(), "right rows"); }
    const Plan& inputAt(Side side) const { return side == Side::Left ? plan_->left() : plan_->right(); }

    Quantity workersFor(const Plan& plan) const {
        constexpr double most = std::numeric_limits<std::int32_t>::max();
        const Quantity bytes = metadata_.rows(plan) * metadata_.rowWidth(plan);
        return term_("copies", max(min(trunc(bytes / bytesPerWorker), most), 1));
    }

    Quantity computedOutputs() const {
        const auto isComputed = [](const Expr& expr) {
            return !expr.isColumn() && !expr.isLiteral() && !expr.is(Op::Cast);
        };
        return count("computed columns", std::ranges::count_if(plan_->to<Calc>().outputs, isComputed));
    }

    Quantity sortCpu(const Quantity& rows, std::size_t keys) const {
        return comparing * count("keys", keys) * rows * max(ln(rows), 1);
    }

    /// The rows with their lengths, and an index entry for each.
    Quantity sortMemory(const Quantity& rows, const Plan& input, std::string_view sizeName) const {
        return rows * (term_(sizeName, metadata_.binaryRowSize(input)) + 4) + rows * 24;
    }

    CostParts ofExchange(const Quantity& rows) const {
        const Distribution& distribution = plan_->to<Exchange>().distribution;
        const Quantity bytes = rows * width(plan_, "row width");
        if (distribution.kind == Distribution::Kind::Broadcast) {
            const Quantity copies = workersFor(plan_->input());
            return {.rows = rows, .cpu = copies * rows * serializing, .network = copies * bytes};
        }
        const Quantity choosing = distribution.kind == Distribution::Kind::Hash
                                      ? hashing * count("keys", distribution.keys.size())
                                      : Quantity(routing);
        return {.rows = rows, .cpu = (choosing + serializing) * rows, .network = bytes};
    }

    CostParts ofHashJoin(const Quantity& rows) const {
        const HashJoin& join = plan_->to<HashJoin>();
        const Plan& build = inputAt(join.build);
        const Quantity built = rowsOf(build, "build rows");
        const Quantity table = built * 4 + built * (term_("binary row size", metadata_.binaryRowSize(build)) + 4);
        return {.rows = rows,
                .cpu = hashing * (leftRows() + rightRows()),
                .memory = join.isBroadcast ? table * workersFor(inputAt(opposite(join.build))) : table};
    }

    CostParts ofSortMergeJoin(const Quantity& rows) const {
        const SortMergeJoin& join = plan_->to<SortMergeJoin>();
        const std::size_t keys = splitJoinCondition(join.join.condition, plan_->left()->width()).pairs.size();
        const Quantity left = leftRows();
        const Quantity right = rightRows();
        const Quantity sorting =
            (join.leftSorted ? left : sortCpu(left, keys)) + (join.rightSorted ? right : sortCpu(right, keys));
        return {.rows = rows,
                .cpu = sorting + comparing * (left + right),
                .memory = (join.leftSorted ? 0 : sortMemory(left, plan_->left(), "left binary row size")) +
                          (join.rightSorted ? 0 : sortMemory(right, plan_->right(), "right binary row size"))};
    }

    CostParts ofNestedLoopJoin(const Quantity& rows) const {
        const NestedLoopJoin& join = plan_->to<NestedLoopJoin>();
        const Plan& build = inputAt(join.build);
        const Quantity cpu = leftRows() * rightRows();
        const Quantity memory =
            rowsOf(build, "build rows") * (width(build, "row width") + 4) * workersFor(inputAt(opposite(join.build)));
        if (!join.singleRowJoin) {
            return {.rows = rows, .cpu = cpu, .memory = memory};
        }
        const Quantity discount = term_("single row discount", 0.99);
        return {.rows = rows * discount, .cpu = cpu * discount, .memory = memory * discount};
    }

    CostParts ofAggregate(const Quantity& rows) const {
        const PhysicalAggregate& aggregate = plan_->to<PhysicalAggregate>();
        const Quantity input = rowsOf(plan_->input(), "input rows");
        const Quantity calls = calling * input * count("calls", aggregate.calls.size());
        if (aggregate.algorithm == PhysicalAggregate::Algorithm::Sort || aggregate.keys.empty()) {
            return {.rows = rows, .cpu = calls, .memory = width(plan_, "row width")};
        }
        return {.rows = rows,
                .cpu = hashing * input * count("keys", aggregate.keys.size()) + calls,
                .memory = rows * 8 + rows * (term_("binary row size", metadata_.binaryRowSize(plan_)) + 8)};
    }

    CostParts ofWindow(const Quantity& rows) const {
        return {.rows = rows,
                .cpu = calling * rows * count("calls", plan_->to<Window>().calls.size()),
                .memory = width(plan_, "row width")};
    }

    CostParts ofLimit(const Quantity& rows) const {
        const Limit& limit = plan_->to<Limit>();
        if (limit.keys.empty()) {
            return {.rows = rows, .cpu = comparing * rows};
        }
        const Quantity input = rowsOf(plan_->input(), "input rows");
        const Quantity heap = term_(
            "rows kept",
            limit.fetch ? min(input, static_cast<double>(limit.offset) + static_cast<double>(*limit.fetch)) : input);
        return {.rows = rows,
                .cpu = comparing * count("keys", limit.keys.size()) * input * ln(max(heap, 1)),
                .memory = heap * width(plan_, "row width")};
    }

    Metadata& metadata_;
    const Plan& plan_;
    Terms term_;
};

double weightedResources(const Cost& cost) { return cost.memory + (4 * cost.network) + (2 * cost.io); }

}  // namespace

Cost ownCost(const Plan& plan, Estimator& estimator) {
    const CostParts parts = OwnCost(estimator.metadata(), plan, {}).parts();
    return {finite(parts.rows.value()), finite(parts.cpu.value()), finite(parts.io.value()),
            finite(parts.network.value()), finite(parts.memory.value())};
}

std::vector<Formula> explainOwnCost(const Plan& plan, Estimator& estimator) {
    const CostParts parts = OwnCost(estimator.metadata(), plan, withFormula).parts();
    std::vector<Formula> formulas;
    for (const auto& [name, part] : {std::pair{"rows", &parts.rows},
                                     {"cpu", &parts.cpu},
                                     {"io", &parts.io},
                                     {"network", &parts.network},
                                     {"memory", &parts.memory}}) {
        if (part->value() != 0) {
            formulas.push_back(part->toFormula(name));
            formulas.back().value = finite(part->value());
        }
    }
    return formulas;
}

Cost totalCost(const Plan& plan, Estimator& estimator) {
    std::optional<Cost>& known = estimator.metadata().totalCost(plan);
    if (!known) {
        Cost cost = ownCost(plan, estimator);
        for (const Plan& input : plan->inputs()) {
            cost = cost + totalCost(input, estimator);
        }
        known = cost;
    }
    return *known;
}

Cost operator+(const Cost& a, const Cost& b) {
    return {finite(a.rows + b.rows), finite(a.cpu + b.cpu), finite(a.io + b.io), finite(a.network + b.network),
            finite(a.memory + b.memory)};
}

CostComparison compareCosts(const Cost& a, const Cost& b) {
    if (a.cpu != b.cpu) {
        return {a.cpu <=> b.cpu, "cpu", a.cpu, b.cpu};
    }
    if (const double first = weightedResources(a), second = weightedResources(b); first != second) {
        return {first <=> second, "memory, network and io", first, second};
    }
    return {a.rows <=> b.rows, a.rows != b.rows ? "rows" : "order", a.rows, b.rows};
}

}  // namespace planstep
