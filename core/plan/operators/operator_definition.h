#pragma once

#include <algorithm>
#include <ranges>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/catalog/table.h"
#include "core/plan/notation/flink_notation.h"
#include "core/plan/operators/operator.h"

/// For an operator's source file, which ends in `PLANSTEP_OPERATOR`: all that follows from its declaration.
namespace planstep {

/// `$f3`.
std::string generatedName(std::size_t position);
/// `names` may be short, or have gaps.
Fields projectedFields(const Exprs& outputs, const std::vector<std::string>& names, const Fields& input);

namespace derived {

/// Calls `visit` on each expression that `value` evaluates: itself, those of a list, or those of an operator.
template <class T, class Visit>
void visitExpressions(T& value, const Visit& visit) {
    if constexpr (HasMembers<T>) {
        forEachMember(value, [&]<class Each>(const Each& /*member*/, auto& held) {
            if constexpr (Each::role == MemberRole::Evaluated) {
                visitExpressions(held, visit);
            }
        });
    } else if constexpr (std::ranges::range<T>) {
        for (auto& element : value) {
            visitExpressions(element, visit);
        }
    } else if (value) {
        visit(value);
    }
}

/// Leaves out the small structs that have no hash, such as a sort key. Equality still sees them.
template <class T>
std::size_t hashOf(const T& value) {
    std::size_t hash = 0;
    if constexpr (HasMembers<T>) {
        forEachMember(value, [&]<class Each>(const Each& /*member*/, const auto& held) {
            if constexpr (Each::role != MemberRole::Label) {
                hash = combineHashes(hash, hashOf(held));
            }
        });
    } else if constexpr (std::is_same_v<T, TablePtr>) {
        hash = std::hash<std::string>{}(value->name.name);
    } else if constexpr (requires { value.hash(); }) {
        hash = value.hash();
    } else if constexpr (requires { value.has_value(); }) {
        hash = value ? hashOf(*value) : 0;
    } else if constexpr (std::ranges::range<T>) {
        for (const auto& element : value) {
            hash = combineHashes(hash, hashOf(element));
        }
    } else if constexpr (std::is_scalar_v<T>) {
        hash = std::hash<T>{}(value);
    }
    return hash;
}

/// `value` itself or its member of that type, at any depth; null if there is none.
template <class Wanted, class T>
const Wanted* partOf(const T& value) {
    const Wanted* found = nullptr;
    if constexpr (std::is_same_v<T, Wanted>) {
        found = &value;
    } else if constexpr (HasMembers<T>) {
        forEachMember(value, [&](const auto& /*member*/, const auto& held) {
            found = found != nullptr ? found : partOf<Wanted>(held);
        });
    }
    return found;
}

}  // namespace derived

template <class Operator>
NodeOf<Operator>::NodeOf(Operator op, Plans inputs, Convention convention, std::optional<ChangelogMode> changelog)
    : Node(Operator::nodeKind, convention, changelog, op.deriveFields(inputs), std::move(inputs), derived::hashOf(op)),
      Operator(std::move(op)) {}

template <class Operator>
NodeOf<Operator>::NodeOf(const NodeOf& original, Plans inputs, Convention convention,
                         std::optional<ChangelogMode> changelog)
    : Node(original, std::move(inputs), convention, changelog), Operator(original.op()) {}

template <class Operator>
Plan NodeOf<Operator>::withInputs(Plans inputs, Convention convention, std::optional<ChangelogMode> changelog) const {
    if (fitsUnchanged(inputs)) {
        return std::make_shared<const NodeOf>(*this, std::move(inputs), convention, changelog);
    }
    return makeNode(op(), std::move(inputs), convention, changelog);
}

template <class Operator>
Plan NodeOf<Operator>::with(Operator op) const {
    return makeNode(std::move(op), inputs(), convention(), changelogIfStreams());
}

template <class Operator>
Exprs NodeOf<Operator>::expressions() const {
    Exprs exprs;
    derived::visitExpressions(op(), [&](const Expr& expr) { exprs.push_back(expr); });
    return exprs;
}

template <class Operator>
Plan NodeOf<Operator>::withExpressions(const std::function<Expr(const Expr&)>& rewriter) const {
    Operator copy = op();
    bool changed = false;
    derived::visitExpressions(copy, [&](Expr& expr) {
        Expr rewritten = rewriter(expr);
        changed = changed || !rewritten.isSameObject(expr);
        expr = std::move(rewritten);
    });
    return changed ? with(std::move(copy)) : self();
}

template <class Operator>
bool NodeOf<Operator>::sameOperator(const Node& other) const {
    return op() == static_cast<const NodeOf&>(other).op();
}

template <class Operator>
const Join* NodeOf<Operator>::joinComputed() const {
    return derived::partOf<Join>(op());
}

template <class Operator>
const TablePtr* NodeOf<Operator>::tableUsed() const {
    return derived::partOf<TablePtr>(op());
}

template <class Operator>
NodeText NodeOf<Operator>::notation() const {
    return Operator::notation(*this);
}

template <class Operator>
Summary NodeOf<Operator>::summary(const Fields& input) const {
    return Operator::summary(*this, input);
}

template <class Operator>
Uniqueness NodeOf<Operator>::uniqueness() const {
    return Operator::uniqueness(*this);
}

template <class Operator>
Plan makeNode(Operator op, Plans inputs, Convention convention, std::optional<ChangelogMode> changelog) {
    return std::make_shared<const NodeOf<Operator>>(std::move(op), std::move(inputs), convention, changelog);
}

}  // namespace planstep

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define PLANSTEP_OPERATOR(Operator)            \
    static_assert(DeclaresOperator<Operator>); \
    template class NodeOf<Operator>;           \
    template Plan makeNode(Operator, Plans, Convention, std::optional<ChangelogMode>)
// NOLINTEND(bugprone-macro-parentheses)
