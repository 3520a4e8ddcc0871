#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "core/plan/lowering.h"
#include "core/types/error.h"
#include "optimizer/estimates/metadata.h"
#include "optimizer/estimates/operator_views.h"

namespace planstep {
namespace {

constexpr double rowsOfUnknownTable = 1e8;

Quantity scanRows(Metadata& metadata, const Scan& scan, Terms term) {
    const TableStatistics& statistics = metadata.statistics(scan);
    const auto limit = [&] { return term("limit", static_cast<double>(*scan.limit)); };
    if (!statistics.rows) {
        return scan.limit ? limit() : term("rows of a table without statistics", byDefault(rowsOfUnknownTable));
    }
    const Quantity rows = term("table rows", {*statistics.rows, provenanceOf(statistics.origin)});
    return scan.limit ? min(limit(), rows) : rows;
}

Quantity limitedRows(Quantity rows, std::int64_t offset, std::optional<std::int64_t> fetch, Terms term) {
    if (offset > 0) {
        rows = max(rows - term("offset", static_cast<double>(offset)), 0);
    }
    return fetch ? min(rows, term("fetch", static_cast<double>(*fetch))) : rows;
}

/// The share of rows that start a group, when nothing is known of the keys.
Quantity guessedGroupShare(const Quantity& keys) { return 1 - exp(byDefault(-0.1) * keys); }

Quantity logicalAggregateRows(Metadata& metadata, const NodeOf<Aggregate>& aggregate, Terms term) {
    const Quantity input = term("input rows", metadata.rows(aggregate.input()));
    Quantity groups = 1;
    if (!aggregate.keys.empty()) {
        const MaybeQuantity distinct = metadata.distinctCount(aggregate.input(), {aggregate.keys});
        groups = distinct ? min(term("distinct keys", *distinct), input)
                          : input * guessedGroupShare(term("keys", static_cast<double>(aggregate.keys.size())));
    }
    const auto sets = static_cast<double>(aggregate.groupingSets.size());
    return sets > 1 ? groups * term("grouping sets", sets) : groups;
}

Quantity physicalAggregateRows(Metadata& metadata, const NodeOf<PhysicalAggregate>& aggregate, Terms term) {
    using Phase = PhysicalAggregate::Phase;
    Quantity input = term("input rows", metadata.rows(aggregate.input()));
    const auto perWorker = static_cast<double>(metadata.options().rowsPerLocalAggregate);
    Quantity workers =
        aggregate.phase == Phase::Local
            ? term("local aggregates", min(trunc(input / perWorker + 1), std::numeric_limits<std::int32_t>::max()))
            : Quantity(1);
    if (aggregate.keys.empty()) {
        return workers;
    }
    const MaybeQuantity distinct = metadata.distinctCount(aggregate.input(), {aggregate.keys});
    if (!distinct) {
        // Flink means the number of keys here, and takes the length of their bit set.
        const Quantity keys = term("position of the last key", std::ranges::max(aggregate.keys) + 1);
        return aggregate.phase == Phase::Final ? input : input * guessedGroupShare(keys);
    }
    Quantity groups = min(term("distinct keys", *distinct), input);
    if (workers.value() == 1) {
        return groups;
    }
    // Each worker delivers the groups of which it sees at least one row.
    const Quantity total = term("groups", groups);
    return min((1 - power(1 - 1 / workers, input / total)) * total * workers, input);
}

Quantity setOperationRows(Metadata& metadata, const NodeOf<SetOperation>& operation, Terms term) {
    constexpr std::size_t mostNamedInputs = 8;
    const Plans& inputs = operation.inputs();
    const Terms each = inputs.size() <= mostNamedInputs ? term : Terms{};
    const auto rowsOf = [&](std::size_t position) {
        const Quantity rows = metadata.rows(inputs[position]);
        return each.wanted ? rows.named(fmt::format("rows of input {}", position + 1)) : rows;
    };
    Quantity rows = rowsOf(0);
    for (std::size_t position = 1; position < inputs.size(); ++position) {
        rows = operation.operation == SetOperation::Kind::Union ? rows + rowsOf(position) : min(rows, rowsOf(position));
    }
    return each.wanted ? rows : term("rows of the inputs", rows);
}

Quantity rankRows(Metadata& metadata, const NodeOf<Rank>& rank, Terms term) {
    Quantity input = term("input rows", metadata.rows(rank.input()));
    if (rank.lastColumn || rank.last == Rank::endless) {
        return input;
    }
    const Quantity ranks = term("ranks kept", static_cast<double>(rank.last - rank.first + 1));
    const MaybeQuantity partitions =
        rank.partition.empty() ? Quantity(1) : metadata.distinctCount(rank.input(), {rank.partition});
    return partitions ? min(term("partitions", *partitions) * ranks, input)
                      : input * term("share kept", byDefault(0.1));
}

Quantity correlateRows(Metadata& metadata, const NodeOf<Correlate>& correlate, Terms term) {
    const Quantity left = term("left rows", metadata.rows(correlate.left()));
    return isSemiOrAnti(correlate.type) ? left : left * term("right rows for each", metadata.rows(correlate.right()));
}

/// Flink takes a function to give one row. The length of a series between two numbers is known.
Quantity tableFunctionRows(const Quantity& input, const TableFunction& call, Terms term) {
    const auto isNumber = [](const Expr& bound) {
        return bound.isLiteral() && bound.type().isInteger() && !bound.isNullLiteral();
    };
    if (call.function < TableFunction::Kind::Series || !std::ranges::all_of(call.arguments, isNumber)) {
        return input;
    }
    const auto number = [&](std::size_t position) { return call.arguments[position].value().toDouble(); };
    return input *
           term("length of the series", number(2) == 0 ? 1 : std::max((number(1) - number(0)) / number(2), 0.0) + 1);
}

Quantity unboundedRows(Metadata& metadata, const Plan& plan, Terms term) {
    const auto input = [&] { return term("input rows", metadata.rows(plan->input())); };
    if (binaryJoinOf(*plan) != nullptr) {
        return estimateJoinRows(metadata, plan, term);
    }
    if (const auto calc = CalcView::of(*plan); calc && calc->condition) {
        return input() * (term.wanted ? estimateSelectivity(metadata, plan->input(), calc->condition, term)
                                      : metadata.selectivity(plan->input(), calc->condition));
    }
    switch (plan->kind()) {
        case NodeKind::Scan: return scanRows(metadata, plan->to<Scan>(), term);
        case NodeKind::Values: return term("tuples", static_cast<double>(plan->to<Values>().rows.size()));
        case NodeKind::MultiJoin:
            return term("rows when joined in the written order", metadata.rows(toJoinTree(plan->to<MultiJoin>())));
        case NodeKind::TableFunction: return tableFunctionRows(input(), plan->to<TableFunction>(), term);
        case NodeKind::Recursion:
            return term("first rows", metadata.rows(plan->left())) +
                   (term("rows of a round", metadata.rows(plan->right())) * term("rounds", byDefault(10)));
        case NodeKind::WorkTable: return term("rows of a round", byDefault(100));
        case NodeKind::Correlate: return correlateRows(metadata, plan->to<Correlate>(), term);
        case NodeKind::Aggregate: return logicalAggregateRows(metadata, plan->to<Aggregate>(), term);
        case NodeKind::PhysicalAggregate: return physicalAggregateRows(metadata, plan->to<PhysicalAggregate>(), term);
        case NodeKind::SetOperation: return setOperationRows(metadata, plan->to<SetOperation>(), term);
        case NodeKind::Expand:
            return input() * term("projections", static_cast<double>(plan->to<Expand>().projections.size()));
        case NodeKind::Sort:
            return limitedRows(input(), plan->to<Sort>().offset.value_or(0), plan->to<Sort>().fetch, term);
        case NodeKind::Limit: return limitedRows(input(), plan->to<Limit>().offset, plan->to<Limit>().fetch, term);
        case NodeKind::Rank: return rankRows(metadata, plan->to<Rank>(), term);
        case NodeKind::Opaque: throw Error(ErrorCode::Unsupported, say("an unknown operator has no estimate"));
        case NodeKind::Filter:
        case NodeKind::Project:
        case NodeKind::Calc:
        case NodeKind::Join:
        case NodeKind::Snapshot:
        case NodeKind::Window:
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
        case NodeKind::Spool:
        case NodeKind::Sink:
        case NodeKind::Exchange:
        case NodeKind::HashJoin:
        case NodeKind::SortMergeJoin:
        case NodeKind::NestedLoopJoin:
        case NodeKind::LookupJoin:
        case NodeKind::StreamingJoin: break;
    }
    return input();
}

}  // namespace

Quantity estimateRows(Metadata& metadata, const Plan& plan, Terms term) {
    constexpr double largest = std::numeric_limits<double>::max();
    Quantity rows = unboundedRows(metadata, plan, term);
    if (rows.value() < 1) {
        return max(rows, 1);
    }
    return rows.value() <= largest ? rows : term("the largest number", {largest, rows.provenance()});
}

}  // namespace planstep
