#include "core/plan/unique_keys.h"

#include <algorithm>
#include <set>

#include "core/plan/expr/join_keys.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/row_bounds.h"
#include "core/types/overloaded.h"

namespace planstep {
namespace {

using Columns = std::vector<int>;
using Keys = std::vector<Columns>;
using Answer = std::optional<bool>;

/// A chain of joins multiplies its inputs' keys; only the shortest are kept.
constexpr std::size_t maxKeysOfJoin = 16;

/// `key` is ascending.
bool covers(Columns columns, const Columns& key) {
    std::ranges::sort(columns);
    return std::ranges::includes(columns, key);
}

Answer both(Answer a, Answer b) { return a && b ? Answer(*a && *b) : std::nullopt; }

struct JoinSides {
    explicit JoinSides(const KeysOfJoin& source)
        : type(source.join->type),
          left(source.left),
          right(source.right),
          keys(splitJoinCondition(source.join->condition, left->width())) {}

    /// Whether each left row appears at most once, and no row is made up for that side.
    Answer keepsLeftUnique() const {
        return padsLeftWithNulls(type) ? false : areColumnsUnique(*right, keys.rightKeys());
    }
    Answer keepsRightUnique() const {
        return padsRightWithNulls(type) ? false : areColumnsUnique(*left, keys.leftKeys());
    }

    /// In a FULL join, an unmatched left row and an unmatched right row can both be all NULL.
    bool tellsPaddedRowsApart(const Columns& leftColumns, const Columns& rightColumns) const {
        const auto hasNotNull = [](const Node& side, const Columns& columns) {
            return std::ranges::any_of(columns, [&](int column) { return !side.fields()[column].type.nullable; });
        };
        return type != JoinType::Full || hasNotNull(*left, leftColumns) || hasNotNull(*right, rightColumns);
    }

    JoinType type;
    Plan left;
    Plan right;
    JoinKeys keys;
};

Answer areJoinColumnsUnique(const JoinSides& join, const Columns& columns) {
    Columns left;
    Columns right;
    for (const int column : columns) {
        if (column < join.left->width()) {
            left.push_back(column);
        } else {
            right.push_back(column - join.left->width());
        }
    }
    if (right.empty()) {
        return left.empty() || padsLeftWithNulls(join.type)
                   ? false
                   : both(areColumnsUnique(*join.left, left), join.keepsLeftUnique());
    }
    if (left.empty()) {
        return padsRightWithNulls(join.type) ? false
                                             : both(areColumnsUnique(*join.right, right), join.keepsRightUnique());
    }
    return both(both(areColumnsUnique(*join.left, left), areColumnsUnique(*join.right, right)),
                join.tellsPaddedRowsApart(left, right));
}

Keys joinedKeys(const JoinSides& join) {
    const Keys leftKeys = uniqueKeys(*join.left);
    const Keys rightKeys = uniqueKeys(*join.right);
    const auto combined = [&](Columns left, const Columns& right) {
        for (const int column : right) {
            left.push_back(column + join.left->width());
        }
        return left;
    };

    std::set<Columns> found;
    if (!leftKeys.empty() && join.keepsLeftUnique() == true) {
        found.insert(leftKeys.begin(), leftKeys.end());
    }
    const bool keepsRight = !rightKeys.empty() && join.keepsRightUnique() == true;
    for (const Columns& right : rightKeys) {
        if (keepsRight) {
            found.insert(combined({}, right));
        }
        for (const Columns& left : leftKeys) {
            if (join.tellsPaddedRowsApart(left, right)) {
                found.insert(combined(left, right));
            }
        }
    }
    Keys keys(found.begin(), found.end());
    std::ranges::stable_sort(keys, {}, &Columns::size);
    keys.resize(std::min(keys.size(), maxKeysOfJoin));
    return keys;
}

Keys projectedKeys(const Exprs& outputs, const Node& input) {
    Columns sources;
    for (const Expr& output : outputs) {
        sources.push_back(output.isColumn() ? output.index() : -1);
    }
    Keys keys;
    for (const Columns& key : uniqueKeys(input)) {
        if (auto projected = keyAmong(sources, key)) {
            keys.push_back(std::move(*projected));
        }
    }
    return keys;
}

}  // namespace

std::optional<Columns> keyAmong(const Columns& sources, const Columns& key) {
    Columns positions;
    for (const int column : key) {
        const auto found = std::ranges::find(sources, column);
        if (found == sources.end()) {
            return std::nullopt;
        }
        positions.push_back(static_cast<int>(found - sources.begin()));
    }
    std::ranges::sort(positions);
    return positions;
}

Answer areOutputsUnique(const Exprs& outputs, const Node& input, const Columns& columns) {
    Columns sources;
    for (const int column : columns) {
        if (outputs[column].isColumn()) {
            sources.push_back(outputs[column].index());
        }
    }
    return sources.empty() ? std::nullopt : areColumnsUnique(input, sources);
}

std::optional<bool> areColumnsUnique(const Node& node, const std::vector<int>& columns) {
    return std::visit(
        Overloaded{
            [](const UnknownKeys& /*source*/) { return Answer(); },
            [&](const OwnKey& key) { return Answer(covers(columns, key.columns)); },
            [&](const KeysOfInput& /*source*/) {
                // Flink lists keys through a watermark assigner, but cannot test them there.
                if (node.kind() == NodeKind::WatermarkAssigner) {
                    return Answer();
                }
                Columns passed = columns;
                std::erase_if(passed, [&](int column) { return column >= node.input()->width(); });
                return areColumnsUnique(*node.input(), passed);
            },
            [&](const KeysOfOutputs& source) { return areOutputsUnique(*source.outputs, *node.input(), columns); },
            [&](const KeysOfJoin& source) { return areJoinColumnsUnique(JoinSides(source), columns); },
            [&](const TestedKeys& source) { return source.areUnique(columns); },
        },
        node.uniqueness());
}

bool hasUniqueRows(const Node& node) {
    return rowBounds(node).most <= 1 || areColumnsUnique(node, indexRange(0, node.width())).value_or(false);
}

std::vector<std::vector<int>> uniqueKeys(const Node& node) {
    return std::visit(Overloaded{
                          [](const UnknownKeys& /*source*/) { return Keys(); },
                          [](const OwnKey& key) { return Keys(1, key.columns); },
                          [&](const KeysOfInput& /*source*/) { return uniqueKeys(*node.input()); },
                          [&](const KeysOfOutputs& source) { return projectedKeys(*source.outputs, *node.input()); },
                          [](const KeysOfJoin& source) { return joinedKeys(JoinSides(source)); },
                          [](const TestedKeys& /*source*/) { return Keys(); },
                      },
                      node.uniqueness());
}

}  // namespace planstep
