#include "core/plan/streams/upsert_keys.h"

#include <algorithm>
#include <set>

#include "core/plan/expr/join_keys.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/streams/column_sources.h"
#include "core/types/type_rules.h"

namespace planstep {

namespace {

using Key = std::vector<int>;

/// A chain of joins multiplies its inputs' keys.
constexpr std::size_t mostUpsertKeys = 16;

Key ascendingKey(Key key) {
    std::ranges::sort(key);
    key.erase(std::ranges::unique(key).begin(), key.end());
    return key;
}

/// Those that survive a shuffle by `columns`.
UpsertKeys keysContaining(UpsertKeys keys, const Key& columns) {
    std::erase_if(keys,
                  [shuffled = ascendingKey(columns)](const Key& key) { return !std::ranges::includes(key, shuffled); });
    return keys;
}

/// A cast that loses nothing keeps a key one.
UpsertKeys keysThrough(const Exprs& outputs, const UpsertKeys& input) {
    std::vector<int> sources;
    for (Expr output : outputs) {
        while (output.is(Op::Cast) && isLosslessCast(output.operand(0).type(), output.type())) {
            output = Expr(output.operand(0));
        }
        sources.push_back(output.isColumn() ? output.index() : -1);
    }
    UpsertKeys keys;
    for (const Key& key : input) {
        if (std::optional<Key> projected = keyAmong(sources, key)) {
            keys.push_back(std::move(*projected));
        }
    }
    return keys;
}

UpsertKeys keysOfBothSides(const Node& node, const UpsertKeys& left, const UpsertKeys& right) {
    const JoinType type = joinOf(node)->type;
    const Key leftJoined = joinKeysOf(node, Side::Left);
    const Key rightJoined = joinKeysOf(node, Side::Right);
    const bool isLookup = node.kind() == NodeKind::LookupJoin;
    UpsertKeys leftKeys = isLookup ? left : keysContaining(left, leftJoined);
    if (isSemiOrAnti(type)) {
        return leftKeys;
    }
    const auto combined = [&](Key first, const Key& second) {
        std::ranges::transform(second, std::back_inserter(first),
                               [&](int column) { return column + node.left()->width(); });
        return first;
    };
    std::set<Key> found;
    if (hasKeyWithin(right, rightJoined) && !padsLeftWithNulls(type)) {
        found.insert(leftKeys.begin(), leftKeys.end());
    }
    for (const Key& rightKey : keysContaining(right, rightJoined)) {
        if (hasKeyWithin(left, leftJoined) && !padsRightWithNulls(type)) {
            found.insert(combined({}, rightKey));
        }
        for (const Key& leftKey : leftKeys) {
            found.insert(combined(leftKey, rightKey));
        }
    }
    UpsertKeys keys(found.begin(), found.end());
    std::ranges::stable_sort(keys, {}, &Key::size);
    keys.resize(std::min(keys.size(), mostUpsertKeys));
    return keys;
}

UpsertKeys keysOfRank(const NodeOf<Rank>& rank) {
    UpsertKeys keys = keysContaining(upsertKeys(*rank.input()), rank.partition);
    if (rank.function != AggregateFunction::RowNumber || rank.windowing) {
        return keys;
    }
    Key ranked = ascendingKey(rank.partition);
    if (!rank.rankName.empty()) {
        ranked.push_back(rank.width() - 1);
        keys.push_back(ranked);
    } else if (rank.last == 1 && !rank.lastColumn && rank.order.size() == 1 &&
               rank.fields()[rank.order.front().column].type.isTimeAttribute()) {
        return {ranked};
    }
    return keys;
}

/// The group's keys with any one of the window's columns.
UpsertKeys keysOfWindows(const Node& node, const StreamAggregation& aggregation) {
    const auto keyCount = static_cast<int>(aggregation.keys.size());
    UpsertKeys keys;
    for (int column = keyCount + static_cast<int>(aggregation.calls.size()); column < node.width(); ++column) {
        keys.push_back(indexRange(0, keyCount));
        keys.back().push_back(column);
    }
    return keys;
}

Key sortedColumns(const Collation& order) {
    Key columns;
    std::ranges::transform(order, std::back_inserter(columns), &SortKey::column);
    return columns;
}

UpsertKeys keysOfExpand(const NodeOf<Expand>& expand) {
    UpsertKeys keys;
    for (const Key& key : upsertKeys(*expand.input())) {
        if (Key passed = columnsFrom(expand, 0, key); passed.size() == key.size()) {
            passed.push_back(expand.idColumn);
            keys.push_back(ascendingKey(std::move(passed)));
        }
    }
    return keys;
}

}  // namespace

UpsertKeys upsertKeys(const Node& node) {
    if (const Exprs* outputs = outputsOf(node)) {
        return keysThrough(*outputs, upsertKeys(*node.input()));
    }
    if (const auto* lookup = node.as<LookupJoin>()) {
        return keysOfBothSides(node, upsertKeys(*node.input()), upsertKeys(*lookup->rightSide()));
    }
    if (joinOf(node) != nullptr && node.kind() != NodeKind::TemporalJoin) {
        return keysOfBothSides(node, upsertKeys(*node.left()), upsertKeys(*node.right()));
    }
    if (const auto* exchange = node.as<Exchange>()) {
        return keysContaining(upsertKeys(*node.input()), exchange->distribution.keys);
    }
    if (const auto* window = node.as<Window>()) {
        return keysContaining(upsertKeys(*node.input()), window->partition);
    }
    if (const auto* limit = node.as<Limit>()) {
        return keysContaining(upsertKeys(*node.input()), sortedColumns(limit->keys));
    }
    if (const auto* sort = node.as<Sort>()) {
        return keysContaining(upsertKeys(*node.input()), sortedColumns(sort->keys));
    }
    if (const auto* groups = node.as<GroupWindowAggregate>()) {
        return keysOfWindows(node, groups->aggregation);
    }
    if (const auto* rank = node.as<Rank>()) {
        return keysOfRank(*rank);
    }
    if (const auto* expand = node.as<Expand>()) {
        return keysOfExpand(*expand);
    }
    const Uniqueness uniqueness = node.uniqueness();
    if (const auto* own = std::get_if<OwnKey>(&uniqueness)) {
        return {own->columns};
    }
    return std::holds_alternative<KeysOfInput>(uniqueness) ? upsertKeys(*node.input()) : UpsertKeys();
}

UpsertKeys upsertKeysInWorker(const Plan& input) { return upsertKeys(*beforeExchange(input)); }

bool hasKeyWithin(const UpsertKeys& keys, std::vector<int> columns) {
    std::ranges::sort(columns);
    return std::ranges::any_of(keys, [&](const Key& key) { return std::ranges::includes(columns, key); });
}

InputSpec inputSpecOf(const Node& join, Side side) {
    const UpsertKeys keys = upsertKeysInWorker(side == Side::Left ? join.left() : join.right());
    if (keys.empty()) {
        return InputSpec::NoUniqueKey;
    }
    return hasKeyWithin(keys, joinKeysOf(join, side)) ? InputSpec::JoinKeyContainsUniqueKey : InputSpec::HasUniqueKey;
}

std::vector<int> joinKeysOf(const Node& join, Side side) {
    const JoinKeys keys = splitJoinCondition(joinOf(join)->condition, join.left()->width());
    return side == Side::Left ? keys.leftKeys() : keys.rightKeys();
}

}  // namespace planstep
