#include "optimizer/memo/demand_passing.h"

#include <algorithm>
#include <ranges>

#include "core/plan/expr/join_keys.h"
#include "core/plan/plan_builders.h"

namespace planstep {
namespace {

using Kind = Distribution::Kind;

/// Replaces each column by its source. False if one has none.
template <class Items, class ColumnOf>
bool traceToInput(Items& items, const Exprs& outputs, const ColumnOf& columnOf) {
    return std::ranges::all_of(items, [&](auto& item) {
        int& column = columnOf(item);
        if (!outputs[column].isColumn()) {
            return false;
        }
        column = outputs[column].index();
        return true;
    });
}

std::optional<Implementation> throughCalc(Implementation implementation, const Traits& demand) {
    const Exprs& outputs = implementation.plan->to<Calc>().outputs;
    Traits below = demand;
    if (demand.distribution.kind == Kind::Broadcast ||
        !traceToInput(below.distribution.keys, outputs, [](int& key) -> int& { return key; })) {
        return std::nullopt;
    }
    const bool passesOrder =
        !demand.order.empty() && traceToInput(below.order, outputs, [](SortKey& key) -> int& { return key.column; });
    if (demand.distribution.kind == Kind::Any && !passesOrder) {
        return std::nullopt;
    }
    implementation.demands.front().distribution = below.distribution;
    implementation.delivers.distribution = demand.distribution;
    if (passesOrder) {
        implementation.demands.front().order = below.order;
        implementation.delivers.order = demand.order;
    }
    return implementation;
}

/// Reads a join's output columns as its key pairs.
class JoinKeyFinder {
public:
    explicit JoinKeyFinder(const Node& node)
        : type_(joinOf(node)->type),
          leftWidth_(node.left()->width()),
          pairs_(splitJoinCondition(joinOf(node)->condition, leftWidth_).pairs) {}

    const std::vector<KeyPair>& pairs() const { return pairs_; }

    /// Padding would scatter and disorder a side's values.
    bool isNeverPadded(int column) const {
        return column < leftWidth_ ? !padsLeftWithNulls(type_) : !padsRightWithNulls(type_);
    }
    bool isIn(const KeyPair& pair, int column) const {
        return pair.left == column || pair.right + leftWidth_ == column;
    }

    const KeyPair* lastPairWith(int column) const {
        const auto backwards = std::views::reverse(pairs_);
        const auto found = std::ranges::find_if(backwards, [&](const KeyPair& pair) { return isIn(pair, column); });
        return found == backwards.end() ? nullptr : &*found;
    }

    /// Whether rows that are ordered by `keys` are in `order`.
    bool ordersAs(const std::vector<KeyPair>& keys, const Collation& order) const {
        return order.size() <= keys.size() &&
               std::equal(order.begin(), order.end(), keys.begin(), [&](const SortKey& key, const KeyPair& pair) {
                   return key.order == SortOrder{} && isNeverPadded(key.column) && isIn(pair, key.column);
               });
    }

private:
    JoinType type_;
    int leftWidth_;
    std::vector<KeyPair> pairs_;
};

std::optional<Implementation> throughShuffledJoin(Implementation implementation, const Traits& demand) {
    const JoinKeyFinder finder(*implementation.plan);
    const bool dropsRepeats = !demand.distribution.strict && joinOf(*implementation.plan)->type == JoinType::Inner;
    JoinKeys shuffled;
    for (const int column : demand.distribution.keys) {
        const KeyPair* pair = finder.lastPairWith(column);
        if (!finder.isNeverPadded(column) || (pair == nullptr && demand.distribution.strict)) {
            return std::nullopt;
        }
        const auto isSame = [&](const KeyPair& other) {
            return other.left == pair->left && other.right == pair->right;
        };
        if (pair != nullptr && !(dropsRepeats && std::ranges::any_of(shuffled.pairs, isSame))) {
            shuffled.pairs.push_back(*pair);
        }
    }
    if (shuffled.pairs.empty()) {
        return std::nullopt;
    }
    implementation.demands.front().distribution = hashOn(shuffled.leftKeys());
    implementation.demands.back().distribution = hashOn(shuffled.rightKeys());
    implementation.delivers.distribution = demand.distribution;
    // Flink looks only at the shuffled keys, but the join sorts by its own, so both must fit.
    if (implementation.plan->kind() == NodeKind::SortMergeJoin && finder.ordersAs(shuffled.pairs, demand.order) &&
        finder.ordersAs(finder.pairs(), demand.order)) {
        implementation.delivers.order = demand.order;
    }
    return implementation;
}

std::optional<Implementation> throughProbeSide(Implementation implementation, Side build, const Traits& demand) {
    const int leftWidth = implementation.plan->left()->width();
    const bool probesLeft = build == Side::Right;
    Distribution below = demand.distribution;
    for (int& key : below.keys) {
        if ((key < leftWidth) != probesLeft) {
            return std::nullopt;
        }
        key -= probesLeft ? 0 : leftWidth;
    }
    (probesLeft ? implementation.demands.front() : implementation.demands.back()) = {below};
    implementation.delivers.distribution = demand.distribution;
    return implementation;
}

/// The distribution of the input that gives `demand` above an aggregate.
std::optional<Distribution> distributionBelow(const PhysicalAggregate& aggregate, const Distribution& demand,
                                              const Options& options) {
    const bool isLocal = aggregate.phase == PhysicalAggregate::Phase::Local;
    if (demand.kind != Kind::Hash) {
        const bool accepts = demand.kind == Kind::Single && !isLocal && aggregate.keys.empty();
        return accepts ? std::optional(demand) : std::nullopt;
    }
    const std::vector<int> ownKeys = indexRange(0, static_cast<int>(aggregate.keys.size()));
    const bool startsWithOwnKeys = std::ranges::mismatch(ownKeys, demand.keys).in1 == ownKeys.end();
    if (!isLocal && !ownKeys.empty() && (demand.strict ? demand.keys == ownKeys : startsWithOwnKeys)) {
        return hashOn(aggregate.keys, demand.strict);
    }
    const bool takesSubset =
        isLocal ? options.aggregatePhases != AggregatePhases::TwoPhase : options.shuffleByPartialKey && !demand.strict;
    if (!takesSubset || std::ranges::max(demand.keys) >= std::ssize(ownKeys)) {
        return std::nullopt;
    }
    Distribution below = demand;
    for (int& key : below.keys) {
        key = aggregate.keys[key];
    }
    return below;
}

std::optional<Implementation> throughAggregate(Implementation implementation, const Traits& demand,
                                               const Options& options) {
    const PhysicalAggregate& aggregate = implementation.plan->to<PhysicalAggregate>();
    const std::optional<Distribution> below = distributionBelow(aggregate, demand.distribution, options);
    if (!below) {
        return std::nullopt;
    }
    implementation.demands.front().distribution = *below;
    implementation.delivers.distribution = demand.distribution;
    // Flink numbers the keys by their input positions; the order is real only where those are the output's too.
    const Collation real = ascending(indexRange(0, static_cast<int>(aggregate.keys.size())));
    if (aggregate.algorithm == PhysicalAggregate::Algorithm::Sort && !demand.order.empty() &&
        satisfies(ascending(aggregate.keys), demand.order) && satisfies(real, demand.order)) {
        implementation.delivers.order = demand.order;
    }
    return implementation;
}

std::optional<Implementation> throughUnion(Implementation implementation, const Traits& demand) {
    Distribution below = demand.distribution;
    below.strict = below.kind == Kind::Hash;
    for (Traits& input : implementation.demands) {
        input.distribution = below;
    }
    implementation.delivers.distribution = below;
    return implementation;
}

std::optional<Implementation> throughWindow(Implementation implementation, const Traits& demand) {
    const std::vector<int>& partition = implementation.plan->to<Window>().partition;
    const Distribution& wanted = demand.distribution;
    Traits& below = implementation.demands.front();
    const bool isOrdered = !demand.order.empty() && satisfies(below.order, demand.order);
    const bool isSame = wanted.kind == below.distribution.kind && wanted.keys == partition;
    // Flink shuffles again where a window would have to be sorted again for more keys.
    if (!isSame && !below.satisfies(demand)) {
        return std::nullopt;
    }
    if (isSame) {
        below.distribution = wanted;
    }
    implementation.delivers = {wanted, isOrdered ? demand.order : Collation()};
    return implementation;
}

std::optional<Implementation> throughRank(Implementation implementation, const Traits& demand) {
    const Rank& rank = implementation.plan->to<Rank>();
    const Distribution& wanted = demand.distribution;
    const bool startsWithKeys = std::ranges::mismatch(rank.partition, wanted.keys).in1 == rank.partition.end();
    const bool fits = rank.partition.empty() ? wanted.kind == Kind::Single
                                             : wanted.kind == Kind::Hash &&
                                                   (wanted.strict ? wanted.keys == rank.partition : startsWithKeys);
    if (rank.isLocal || !fits) {
        return std::nullopt;
    }
    Traits& below = implementation.demands.front();
    below.distribution.strict = wanted.strict;
    implementation.delivers = {wanted, satisfies(below.order, demand.order) ? demand.order : Collation()};
    return implementation;
}

}  // namespace

std::optional<Implementation> passDemandDown(const Implementation& implementation, const Traits& demand,
                                             const Options& options) {
    const Node& node = *implementation.plan;
    const Kind kind = demand.distribution.kind;
    if (node.kind() == NodeKind::Calc) {
        return throughCalc(implementation, demand);
    }
    if (node.kind() == NodeKind::Window) {
        return throughWindow(implementation, demand);
    }
    if (node.kind() == NodeKind::Rank) {
        return throughRank(implementation, demand);
    }
    if (node.kind() == NodeKind::PhysicalAggregate) {
        return throughAggregate(implementation, demand, options);
    }
    if (node.kind() == NodeKind::SetOperation && (kind == Kind::Hash || kind == Kind::Broadcast)) {
        return throughUnion(implementation, demand);
    }
    if (kind != Kind::Hash) {
        return std::nullopt;
    }
    switch (node.kind()) {
        case NodeKind::HashJoin:
            return node.to<HashJoin>().isBroadcast ? throughProbeSide(implementation, node.to<HashJoin>().build, demand)
                                                   : throughShuffledJoin(implementation, demand);
        case NodeKind::SortMergeJoin: return throughShuffledJoin(implementation, demand);
        case NodeKind::NestedLoopJoin: return throughProbeSide(implementation, node.to<NestedLoopJoin>().build, demand);
        case NodeKind::Window:
        case NodeKind::Scan:
        case NodeKind::Values:
        case NodeKind::Filter:
        case NodeKind::Project:
        case NodeKind::Calc:
        case NodeKind::Join:
        case NodeKind::MultiJoin:
        case NodeKind::Correlate:
        case NodeKind::Snapshot:
        case NodeKind::Aggregate:
        case NodeKind::Expand:
        case NodeKind::Sort:
        case NodeKind::SetOperation:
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
        case NodeKind::LookupJoin:
        case NodeKind::StreamingJoin:
        case NodeKind::PhysicalAggregate:
        case NodeKind::Limit: break;
    }
    return std::nullopt;
}

}  // namespace planstep
