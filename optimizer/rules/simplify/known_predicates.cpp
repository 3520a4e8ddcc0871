#include "optimizer/rules/simplify/known_predicates.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <unordered_map>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "core/plan/simplify/simplify.h"
#include "optimizer/estimates/metadata.h"
#include "optimizer/rules/join/equality_groups.h"
#include "optimizer/rules/rewriting.h"

namespace planstep {
namespace {

using Counterparts = std::unordered_map<int, Expr>;

void addConjuncts(const Expr& condition, Exprs& predicates) {
    std::ranges::copy_if(conjunctsOf(condition), std::back_inserter(predicates), [](const Expr& conjunct) {
        return conjunct.isDeterministic() && !conjunct.contains(ExprKind::Subquery);
    });
}

/// The predicate over the counterparts of its columns, if all have one.
std::optional<Expr> translated(const Expr& predicate, const Counterparts& counterparts) {
    if (!std::ranges::all_of(columnsRead(predicate), [&](int column) { return counterparts.contains(column); })) {
        return std::nullopt;
    }
    return replaceColumns(predicate, [&](const Expr& column) { return counterparts.at(column.index()); });
}

/// What is left of a predicate of which some columns are dropped: that the others are not NULL.
void addNullTests(const Expr& predicate, const Counterparts& passedOn, Exprs& predicates) {
    for (const int column : columnsRead(predicate)) {
        const auto kept = passedOn.find(column);
        if (kept != passedOn.end() && kept->second.type().nullable && rejectsNulls(predicate, {column})) {
            predicates.push_back(makeCall(Op::IsNotNull, {kept->second}));
        }
    }
}

Exprs throughOutputs(const Exprs& below, const Exprs& outputs) {
    Exprs predicates;
    Counterparts passedOn;
    for (int position = 0; position < std::ssize(outputs); ++position) {
        const Expr& output = outputs[position];
        if (output.isColumn() && !below.empty()) {
            passedOn.emplace(output.index(), Expr::column(position, output.type()));
        } else if (output.isLiteral() && output.type().isScalar()) {
            const Expr column = Expr::column(position, output.type());
            predicates.push_back(output.isNullLiteral() ? makeCall(Op::IsNull, {column})
                                                        : makeCall(Op::Equals, {column, output}));
        }
    }
    for (const Expr& predicate : below) {
        if (auto above = translated(predicate, passedOn)) {
            predicates.push_back(std::move(*above));
        } else {
            addNullTests(predicate, passedOn, predicates);
        }
    }
    return predicates;
}

/// What holds for one side of a key holds for the other.
Exprs acrossKeys(const NodeOf<Join>& join, const Exprs& predicates) {
    Counterparts partners;
    for (const Expr& key : partitionCrossEqualities(join.condition, join.left()->width()).crossEqualities) {
        // -0.0 equals 0.0, and yet an expression can tell them apart.
        if (!key.operand(0).type().isApproximate()) {
            partners.emplace(key.operand(0).index(), key.operand(1));
            partners.emplace(key.operand(1).index(), key.operand(0));
        }
    }
    Exprs inferred;
    for (const Expr& predicate : predicates) {
        // The keys of the joins below are many, and fix no value.
        const bool isKey = predicate.is(Op::Equals) && std::ranges::all_of(predicate.operands(), &Expr::isColumn);
        if (auto copy = isKey ? std::nullopt : translated(predicate, partners)) {
            inferred.push_back(std::move(*copy));
        }
    }
    return inferred;
}

Exprs throughJoin(const NodeOf<Join>& join, Metadata& metadata) {
    if (join.type == JoinType::Full || join.type == JoinType::Anti) {
        return {};
    }
    const int leftWidth = join.left()->width();
    Exprs predicates = predicatesOnInputs(join, metadata);
    if (join.type == JoinType::Inner || join.type == JoinType::Semi) {
        if (Exprs inferred = acrossKeys(join, predicates); !inferred.empty()) {
            std::ranges::move(inferred, std::back_inserter(predicates));
            predicates = withoutRepeats(predicates);
        }
        if (join.type == JoinType::Inner) {
            addConjuncts(join.condition, predicates);
            return predicates;
        }
    }
    const int first = padsLeftWithNulls(join.type) ? leftWidth : 0;
    const int end = padsRightWithNulls(join.type) ? leftWidth : join.width();
    // A predicate on no column at all may stem from a side that is empty, and padded.
    std::erase_if(predicates, [&](const Expr& predicate) {
        return !predicate.contains(ExprKind::Column) || !readsOnly(predicate, first, end);
    });
    return predicates;
}

Exprs throughSetOperation(const NodeOf<SetOperation>& node, Metadata& metadata) {
    Exprs common = *predicatesOnOutput(node.left(), metadata);
    for (const Plan& input : node.inputs()) {
        if (common.empty() || !std::ranges::equal(input->fields(), node.fields(), {}, &Field::type, &Field::type)) {
            return {};
        }
        if (node.operation == SetOperation::Kind::Union && input != node.left()) {
            const auto own = predicatesOnOutput(input, metadata);
            std::erase_if(common,
                          [&](const Expr& predicate) { return std::ranges::find(*own, predicate) == own->end(); });
        }
    }
    return common;
}

std::shared_ptr<const Exprs> derive(const Node& node, Metadata& metadata) {
    const auto shared = [](Exprs predicates) { return std::make_shared<const Exprs>(std::move(predicates)); };
    const auto through = [&](const Exprs& outputs) {
        auto below = predicatesOnOutput(node.input(), metadata);
        return isIdentity(outputs, *node.input()) ? below : shared(throughOutputs(*below, outputs));
    };
    switch (node.kind()) {
        case NodeKind::Filter: {
            Exprs predicates = *predicatesOnOutput(node.input(), metadata);
            addConjuncts(node.to<Filter>().condition, predicates);
            return shared(std::move(predicates));
        }
        case NodeKind::Aggregate: {
            const auto& aggregate = node.to<Aggregate>();
            if (hasGrandTotal(aggregate) || !aggregate.groupingSets.empty()) {
                return shared({});
            }
            return through(columnsOf(node.input()->fields(), aggregate.keys));
        }
        case NodeKind::Project: return through(node.to<Project>().outputs);
        case NodeKind::Join: return shared(throughJoin(node.to<Join>(), metadata));
        case NodeKind::SetOperation: return shared(throughSetOperation(node.to<SetOperation>(), metadata));
        case NodeKind::Sort: return predicatesOnOutput(node.input(), metadata);
        case NodeKind::Scan:
        case NodeKind::Values:
        case NodeKind::Calc:
        case NodeKind::MultiJoin:
        case NodeKind::Correlate:
        case NodeKind::Snapshot:
        case NodeKind::Expand:
        case NodeKind::Window:
        case NodeKind::TableFunction:
        case NodeKind::Recursion:
        case NodeKind::WorkTable:
        case NodeKind::Rank:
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
        case NodeKind::Exchange:
        case NodeKind::HashJoin:
        case NodeKind::SortMergeJoin:
        case NodeKind::NestedLoopJoin:
        case NodeKind::LookupJoin:
        case NodeKind::StreamingJoin:
        case NodeKind::PhysicalAggregate:
        case NodeKind::Limit: break;
    }
    return shared({});
}

}  // namespace

std::shared_ptr<const Exprs> predicatesOnOutput(const Plan& plan, Metadata& metadata) {
    auto& known = metadata.knownPredicates();
    if (const auto found = known.find(plan); found != known.end()) {
        return found->second;
    }
    auto predicates = derive(*plan, metadata);
    // Rules ask about one input after another on their way up, and the subtrees that they replace must not pile up.
    constexpr std::size_t mostKept = 1024;
    if (known.size() == mostKept) {
        known.clear();
    }
    known.emplace(plan, predicates);
    return predicates;
}

Exprs predicatesOnInputs(const Node& node, Metadata& metadata) {
    Exprs predicates;
    int offset = 0;
    for (const Plan& input : node.inputs()) {
        const auto own = predicatesOnOutput(input, metadata);
        for (const Expr& predicate : *own) {
            predicates.push_back(shift(predicate, offset));
        }
        offset += input->width();
    }
    return predicates;
}

}  // namespace planstep
