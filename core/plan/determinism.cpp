#include "core/plan/determinism.h"

#include <algorithm>
#include <set>

#include "core/plan/expr/expr_walk.h"
#include "core/plan/lowering.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_walk.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/stream_lowering.h"
#include "core/plan/unique_keys.h"

namespace planstep {
namespace {

/// Whether rows that tie in these columns are the same in all.
bool leavesNoTies(const Node& input, const Collation& order, const std::vector<int>& partition = {}) {
    std::set<int> columns(partition.begin(), partition.end());
    for (const SortKey& key : order) {
        columns.insert(key.column);
    }
    return std::ssize(columns) == input.width() || areColumnsUnique(input, {columns.begin(), columns.end()}) == true;
}

bool cutsAmongTies(const Node& node) {
    if (const auto* sort = node.as<Sort>()) {
        return sort->limits() && sort->fetch != 0 && !leavesNoTies(*node.input(), sort->keys);
    }
    if (const auto* limit = node.as<Limit>()) {
        return !leavesNoTies(*node.input(), limit->keys);
    }
    return node.kind() == NodeKind::Scan && node.to<Scan>().limit;
}

const AggregateCall* orderDependentCall(const Node& node) {
    if (const auto* window = node.as<Window>();
        window != nullptr && !leavesNoTies(*node.input(), window->order, window->partition)) {
        const auto found = std::ranges::find_if(window->calls, [](const Window::Call& call) {
            const bool takesSomeRows = call.frame.start.edge != WindowFrame::Edge::UnboundedPreceding ||
                                       call.frame.end.edge != WindowFrame::Edge::UnboundedFollowing;
            return dependsOnRowOrder(call.aggregate.function) ||
                   (call.frame.countsRows && takesSomeRows && !ignoresFrame(call.aggregate.function));
        });
        return found != window->calls.end() ? &found->aggregate : nullptr;
    }
    const auto* logical = node.as<Aggregate>();
    const auto* physical = node.as<PhysicalAggregate>();
    const StreamAggregation* streaming = aggregationOf(node);
    if (logical == nullptr && physical == nullptr && streaming == nullptr) {
        return nullptr;
    }
    const std::vector<AggregateCall>& calls = logical != nullptr    ? logical->calls
                                              : physical != nullptr ? physical->calls
                                                                    : streaming->calls;
    const auto found = std::ranges::find_if(calls, dependsOnRowOrder, &AggregateCall::function);
    return found != calls.end() ? &*found : nullptr;
}

std::string_view randomFunctionIn(const Node& node) {
    std::string_view name;
    for (const Expr& expr : node.expressions()) {
        forEachPart(expr, [&](const Expr& part) {
            if (part.kind() == ExprKind::Call && !part.function().isDeterministic && !part.is(Op::Proctime)) {
                name = part.function().name;
            }
        });
    }
    return name;
}

bool keepsTableOrder(const Node& node) {
    const NodeKind kind = node.kind();
    const bool isOrderly =
        kind == NodeKind::Filter || kind == NodeKind::Project || kind == NodeKind::Sort || kind == NodeKind::Window;
    return node.inputs().empty() || (isOrderly && subqueriesOf(node).empty() && keepsTableOrder(*node.input()));
}

}  // namespace

std::optional<Indeterminacy> findIndeterminacy(const Node& plan, KnownOrder known) {
    using enum Indeterminacy::Cause;
    const auto hasOver = [](const Expr& expr) { return expr.contains(ExprKind::Over); };
    if (const auto* project = plan.as<Project>();
        project != nullptr && std::ranges::any_of(project->outputs, hasOver)) {
        return findIndeterminacy(*extractWindows(*project), known);
    }
    if (const auto* rank = plan.as<Rank>()) {
        return findIndeterminacy(*toWindow(*rank), known);
    }
    if (const auto* deduplicate = plan.as<Deduplicate>()) {
        return findIndeterminacy(*toRank(*deduplicate), known);
    }
    if (const std::string_view name = randomFunctionIn(plan); !name.empty()) {
        return Indeterminacy{RandomFunction, name};
    }
    const AggregateCall* call = orderDependentCall(plan);
    if ((call != nullptr || cutsAmongTies(plan)) &&
        (known == KnownOrder::None || plan.inputs().empty() || !keepsTableOrder(*plan.input()))) {
        return call != nullptr ? Indeterminacy{OrderDependentFunction, nameOf(call->function)}
                               : Indeterminacy{LimitAmongTies};
    }
    for (const Plans& plans : {plan.inputs(), subqueriesOf(plan)}) {
        for (const Plan& below : plans) {
            if (const auto found = findIndeterminacy(*below, known)) {
                return found;
            }
        }
    }
    return std::nullopt;
}

bool drawsAtRandom(const Node& plan) {
    const auto draws = [](const Plan& below) { return drawsAtRandom(*below); };
    return plan.kind() != NodeKind::Spool &&
           (!randomFunctionIn(plan).empty() || std::ranges::any_of(plan.inputs(), draws) ||
            std::ranges::any_of(subqueriesOf(plan), draws));
}

}  // namespace planstep
