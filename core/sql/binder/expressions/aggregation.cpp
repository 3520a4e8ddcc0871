#include "core/sql/binder/expressions/aggregation.h"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/notation/expr_text.h"
#include "core/plan/operators/time/group_window_aggregate.h"
#include "core/plan/plan_builders.h"
#include "core/plan/simplify/simplify.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/unique_keys.h"
#include "core/sql/binder/queries/query_binder.h"
#include "core/types/text/strings.h"

namespace planstep::sql {
namespace {

using KeySet = std::vector<int>;
using KeySets = std::vector<KeySet>;

/// These stand in for a group window, over its time, and for one of its properties, over that one's position.
constexpr Function groupWindowKey{.name = "$WINDOW"};
constexpr Function groupWindowProperty{.name = "$WINDOW_PROPERTY"};

bool calls(const Expr& expr, const Function& function) {
    return expr.kind() == ExprKind::Call && &expr.function() == &function;
}

constexpr std::size_t mostGroupingSets = 4'096;

void requireFewSets(std::size_t count, const SourceSpan& span) {
    if (count > mostGroupingSets) {
        throw Error(say("GROUP BY has more than the limit of %1 grouping sets", mostGroupingSets), span);
    }
}

/// Each of `left` united with each of `right`.
KeySets product(const KeySets& left, const KeySets& right, const SourceSpan& span) {
    requireFewSets(left.size() * right.size(), span);
    KeySets result;
    for (const KeySet& a : left) {
        for (const KeySet& b : right) {
            std::ranges::set_union(a, b, std::back_inserter(result.emplace_back()));
        }
    }
    return result;
}

std::size_t hashOf(const AggregateCall& call) {
    auto hash = static_cast<std::size_t>(call.filter.value_or(-1));
    for (const Expr& argument : call.arguments) {
        hash = combineHashes(hash, argument.hash());
    }
    return hash;
}

}  // namespace

DataType aggregateType(AggregateFunction function, const Exprs& arguments, bool mayBeEmpty, const SourceSpan& span) {
    const std::vector<DataType> types = AggregateCall{function, arguments}.argumentTypes();
    const auto type = aggregateResultType(function, types, mayBeEmpty);
    if (!type) {
        throw Error(say("cannot apply '%1' to (%2)", nameOf(function), joined(types, ", ", sqlName)), span);
    }
    return *type;
}

void Aggregation::groupBy(const std::vector<ast::GroupingElement>& elements,
                          const std::function<Expr(const ast::Expression&)>& bindKey) {
    for (const ast::GroupingElement& element : elements) {
        sets_ = product(sets_, setsOf(element, bindKey), element.span);
    }
    std::ranges::sort(sets_, groupingSetPrecedes);
    keyNames_.resize(operands_.size());
    isGrouped_ = !elements.empty();
}

KeySets Aggregation::setsOf(const ast::GroupingElement& element,
                            const std::function<Expr(const ast::Expression&)>& bindKey) {
    using Kind = ast::GroupingElement::Kind;
    KeySets sets(element.kind == Kind::Sets ? 0 : 1);
    for (const ast::Expression* key : element.keys) {
        sets = product(sets, {{operandColumn(bindKey(*key))}}, element.span);
    }
    for (const ast::GroupingElement& inner : element.elements) {
        if (element.kind != Kind::Sets && inner.kind != Kind::Keys) {
            throw Error(say("ROLLUP and CUBE take only expressions and lists of them"), inner.span);
        }
        KeySets more = setsOf(inner, bindKey);
        if (element.kind != Kind::Sets) {
            more = product(element.kind == Kind::Rollup ? KeySets{sets.back()} : sets, more, element.span);
        }
        sets.insert(sets.end(), more.begin(), more.end());
        requireFewSets(sets.size(), element.span);
    }
    return sets;
}

int Aggregation::operandColumn(const Expr& operand) {
    const auto [entry, isNew] = operandColumns_.try_emplace(operand, static_cast<int>(operands_.size()));
    // Two calls of RAND() look alike, and draw different values.
    if (!isNew && (operand.isDeterministic() || std::cmp_less(entry->second, keyNames_.size()))) {
        return entry->second;
    }
    operands_.push_back(operand);
    return static_cast<int>(operands_.size()) - 1;
}

std::optional<int> Aggregation::keyOf(const Expr& expr) const {
    const auto found = operandColumns_.find(expr);
    const bool isKey = found != operandColumns_.end() && std::cmp_less(found->second, keyNames_.size());
    return isKey ? std::optional(found->second) : std::nullopt;
}

Expr Aggregation::keyArgument(const Expr& argument) const {
    const auto key = keyOf(argument);
    if (!key) {
        throw Error(say("the arguments of GROUPING must be expressions of GROUP BY"), argument.span());
    }
    return Expr::column(*key, argument.type());
}

Expr Aggregation::addCall(AggregateFunction function, Exprs arguments, bool distinct, const Expr& filter,
                          const SourceSpan& span) {
    AggregateCall call{function};
    call.type = aggregateType(function, arguments, filter || sets_.back().empty(), span);
    call.distinct = distinct && function != AggregateFunction::Min && function != AggregateFunction::Max &&
                    function != AggregateFunction::SingleValue;
    const Exprs written = arguments;
    if (function == AggregateFunction::Count && !distinct) {
        std::erase_if(arguments, [](const Expr& argument) { return !argument.type().nullable; });
    }
    for (const Expr& argument : arguments) {
        if (function == AggregateFunction::Grouping) {
            call.arguments.push_back(keyArgument(argument));
        } else if (!takesParameter(function) || call.arguments.empty()) {
            call.arguments.push_back(Expr::column(operandColumn(argument), argument.type()).at(argument.span()));
        } else if (argument.isLiteral() && !argument.isNullLiteral()) {
            call.arguments.push_back(argument);
        } else {
            throw Error(say("the separator of LISTAGG must be a literal"), argument.span());
        }
    }
    if (function == AggregateFunction::Grouping && sets_.size() == 1) {
        return integerLiteral(0, call.type.id);
    }
    if (filter) {
        call.filter = operandColumn(filter.type().nullable ? makeCall(Op::IsTrue, {filter}).at(filter.span()) : filter);
    }
    const auto [first, last] = callsByHash_.equal_range(hashOf(call));
    auto same = std::find_if(first, last, [&](const auto& entry) { return calls_[entry.second] == call; });
    if (same == last) {
        same = callsByHash_.emplace(hashOf(call), static_cast<int>(calls_.size()));
        calls_.push_back(call);
        writtenArguments_.push_back(written);
    }
    isLastCallFirstForm_ = written == writtenArguments_[same->second];
    return Expr::column(input_->width() + same->second, call.type);
}

Expr Aggregation::setWindow(const Expr& time, const TimeWindow& window, const SourceSpan& span) {
    if (windowKey_) {
        throw Error(say("Only a single window group function may be used in GROUP BY"), span);
    }
    window_ = window;
    windowKey_ = Expr::call(groupWindowKey, {time}, time.type()).at(span);
    return windowKey_;
}

Expr Aggregation::windowProperty(std::string_view property, const Expr& time, const TimeWindow& window,
                                 const SourceSpan& span) {
    if (!windowKey_ || windowKey_.operand(0) != time || window != window_) {
        throw Error(say("this function must have matching call to group function %1 in the GROUP BY clause, with the "
                        "same arguments",
                        nameOf(window.kind)),
                    span);
    }
    const bool isEventTime = time.type().timeAttribute != TimeAttribute::Processing;
    if (property == "ROWTIME" && !isEventTime) {
        throw Error(say("A proctime window cannot provide a rowtime attribute"), span);
    }
    readsWindow_ = true;
    const int position = property == "START"                     ? 0
                         : property == "END"                     ? 1
                         : property == "PROCTIME" && isEventTime ? 3
                                                                 : 2;
    const Fields fields =
        GroupWindowAggregate{.windowing = {.timeType = time.type()}, .deliversWindow = true}.deriveFields({input_});
    return Expr::call(groupWindowProperty, {integerLiteral(position)}, fields[position].type).at(span);
}

void Aggregation::offerName(const Expr& item, const std::string& name) {
    if (const auto key = keyOf(item)) {
        keyNames_[*key] = name;
    } else if (item.isColumn() && item.index() >= input_->width() && isLastCallFirstForm_) {
        calls_[item.index() - input_->width()].name = name;
    }
}

Plan Aggregation::build(const ConstantEvaluator& evaluator) {
    const Plan operands = projectOperands(evaluator);
    Plan plan = windowKey_ ? aggregateByWindow(operands) : aggregate(operands);
    output_ = plan->fields();
    return plan;
}

/// A name that is taken gives way to `$fi`, not to a suffix.
std::vector<std::string> Aggregation::operandNames() const {
    std::vector<std::string> names = keyNames_;
    names.resize(operands_.size());
    std::unordered_set<std::string> taken;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (windowKey_) {
            // Flink builds this projection anew, merged with the one below, and without the aliases.
            const Expr& operand = operands_[i] == windowKey_ ? windowKey_.operand(0) : operands_[i];
            const bool isPassedOn =
                operand.isColumn() && (input_->kind() != NodeKind::Project || sourceOf(*input_, operand.index()));
            names[i] = isPassedOn ? input_->fields()[operand.index()].name : "";
        } else if (names[i].empty() && operands_[i].isColumn()) {
            names[i] = input_->fields()[operands_[i].index()].name;
        }
        if (names[i].empty() || !taken.insert(names[i]).second) {
            names[i] = fmt::format("$f{}", i);
        }
    }
    return names;
}

Plan Aggregation::projectOperands(const ConstantEvaluator& evaluator) const {
    Exprs outputs;
    for (const Expr& operand : operands_) {
        outputs.push_back(
            simplifyKeepingType(calls(operand, groupWindowKey) ? operand.operand(0) : operand, evaluator));
    }
    if (outputs.empty()) {
        outputs.push_back(integerLiteral(0));
    }
    return isIdentity(outputs, *input_) ? renamed(input_, operandNames())
                                        : makeProject(input_, outputs, operandNames());
}

/// A grouping set that is written twice gives its rows twice, from a further Aggregate.
Plan Aggregation::aggregate(const Plan& input) const {
    const KeySet keys = indexRange(0, static_cast<int>(keyNames_.size()));
    if (calls_.empty() && sets_.size() == 1 && !keys.empty() && areColumnsUnique(*input, keys).value_or(false)) {
        return input;
    }
    std::vector<KeySets> rounds;
    std::size_t round = 0;
    for (std::size_t i = 0; i < sets_.size(); ++i) {
        round = i > 0 && sets_[i] == sets_[i - 1] ? round + 1 : 0;
        rounds.resize(std::max(rounds.size(), round + 1));
        rounds[round].push_back(sets_[i]);
    }
    Plans aggregates;
    for (const KeySets& sets : rounds) {
        aggregates.push_back(makeNode(Aggregate{.keys = keys,
                                                .calls = calls_,
                                                .groupingSets = sets_.size() == 1 ? KeySets{} : sets,
                                                .stateTtl = stateTtl_},
                                      {input}));
    }
    return aggregates.size() == 1 ? aggregates.front()
                                  : makeNode(SetOperation{SetOperation::Kind::Union, true}, std::move(aggregates));
}

Plan Aggregation::aggregateByWindow(const Plan& input) const {
    if (sets_.size() > 1) {
        refuse(say("a group window in grouping sets"), say("write %1", "FROM TABLE(TUMBLE(…))"), windowKey_.span());
    }
    const int time = *keyOf(windowKey_);
    KeySet keys = indexRange(0, static_cast<int>(keyNames_.size()));
    std::erase(keys, time);
    return makeNode(GroupWindowAggregate{{.keys = keys, .calls = calls_},
                                         {.window = window_, .time = time, .timeType = windowKey_.type()},
                                         readsWindow_},
                    {input});
}

/// Computed keys stand in as columns too, after the calls, and then a group window's properties.
Expr Aggregation::withKeysStandingIn(const Expr& expr) const {
    if (calls(expr, groupWindowProperty)) {
        const auto position =
            static_cast<int>(calls_.size() + keyNames_.size()) + static_cast<int>(expr.operand(0).value().integer());
        return Expr::column(input_->width() + position, expr.type()).at(expr.span());
    }
    if (const auto key = expr.isColumn() ? std::nullopt : keyOf(expr)) {
        return Expr::column(input_->width() + static_cast<int>(calls_.size()) + *key, expr.type()).at(expr.span());
    }
    Exprs operands = expr.operands();
    for (Expr& operand : operands) {
        operand = operand.isLiteral() ? operand : withKeysStandingIn(operand);
    }
    return operands.empty() ? expr : expr.withOperands(std::move(operands));
}

Expr Aggregation::lift(const Expr& expr) const {
    const auto keyCount = static_cast<int>(keyNames_.size());
    const auto callCount = static_cast<int>(calls_.size());
    return replaceColumns(withKeysStandingIn(expr), [&](const Expr& column) {
        const int standIn = column.index() - input_->width();
        const auto position = standIn < 0                      ? keyOf(column)
                              : standIn < callCount            ? keyCount + standIn
                              : standIn < callCount + keyCount ? standIn - callCount
                                                               : standIn;
        if (!position) {
            const std::string_view written = column.span() ? column.span().text() : "*";
            throw Error(say("column '%1' is neither in GROUP BY nor inside an aggregate function",
                            written.ends_with('*') ? displayName(input_->fields()[column.index()]) : written),
                        column.span() ? column.span() : expr.span());
        }
        // The key that stands for a group window has no column.
        const bool followsWindow = windowKey_ && *position > *keyOf(windowKey_);
        return columnOf(output_, *position - (followsWindow ? 1 : 0)).at(column.span());
    });
}

}  // namespace planstep::sql
