#include <fmt/format.h>
#include <algorithm>
#include <set>
#include <unordered_map>

#include <limits>
#include <ranges>
#include <unordered_set>
#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/lowering.h"
#include "core/plan/plan_builders.h"
#include "core/plan/simplify/simplify.h"

namespace planstep {
namespace {

bool hasDistance(const WindowFrame& frame) {
    const auto isDistance = [](const WindowFrame::End& end) {
        return end.edge == WindowFrame::Edge::Preceding || end.edge == WindowFrame::Edge::Following;
    };
    return isDistance(frame.start) || isDistance(frame.end);
}

/// A literal argument stays in the call, and a literal key is dropped, unless a RANGE frame measures it.
bool needsColumn(const Expr& call, int position) {
    const Over& over = call.asOver();
    const bool isMeasured =
        position >= over.argumentCount + over.partitionCount && !over.frame.countsRows && hasDistance(over.frame);
    return !call.operand(position).isLiteral() || isMeasured;
}

/// Flink goes through the select list from its literals and then its columns upwards. If it comes to a window function
/// before anything else to compute, all else is computed above the windows.
bool computesBelowWindows(const Exprs& outputs) {
    using Turn = std::pair<int, int>;
    bool hasConstant = false;
    bool hasComputedOperand = false;
    Turn firstWindow{std::numeric_limits<int>::max(), 0};
    Turn firstOther = firstWindow;
    int position = 0;
    const auto visit = [&](const Expr& part) {
        const bool isOver = part.kind() == ExprKind::Over;
        hasConstant = hasConstant || part.isLiteral() || part.kind() == ExprKind::Search ||
                      (isOver && hasDistance(part.asOver().frame));
        if (!std::ranges::all_of(part.operands(), &Expr::isColumn)) {
            hasComputedOperand = hasComputedOperand || isOver;
        } else if (!part.isColumn()) {
            const std::vector<int> read = columnsRead(part);
            Turn& first = isOver ? firstWindow : firstOther;
            first = std::min(first, {read.empty() ? -1 : read.back(), position++});
        }
    };
    std::ranges::for_each(outputs, [&](const Expr& output) { forEachPart(output, visit); });
    return hasConstant || hasComputedOperand || firstOther < firstWindow;
}

/// What the windows read: the input itself or, if something must be computed, the needed columns and then that.
class WindowInput {
public:
    WindowInput(const Plan& input, const Exprs& needed, bool computes) : input_(input) {
        std::vector<int> columns;
        Exprs computed;
        for (const Expr& expr : needed) {
            if (expr.isColumn()) {
                columns.push_back(expr.index());
            } else {
                computed.push_back(expr);
            }
        }
        std::ranges::sort(columns);
        for (const int column : computes ? columns : indexRange(0, input->width())) {
            add(columnOf(input->fields(), column), input->fields()[column].name);
        }
        for (const Expr& expr : computed) {
            add(expr, "$" + std::to_string(outputs_.size()));
        }
    }

    int positionOf(const Expr& operand) const {
        return positions_.at(operand.isColumn() ? columnOf(input_->fields(), operand.index()) : operand);
    }
    Plan plan() const { return isIdentity(outputs_, *input_) ? input_ : makeProject(input_, outputs_, names_); }

private:
    void add(const Expr& output, std::string name) {
        if (positions_.emplace(output, static_cast<int>(outputs_.size())).second) {
            outputs_.push_back(output);
            names_.push_back(std::move(name));
        }
    }

    Plan input_;
    Exprs outputs_;
    std::vector<std::string> names_;
    std::unordered_map<Expr, int, ExprHash> positions_;
};

/// The Window that computes one window function.
Window windowOf(const Expr& call, const WindowInput& input) {
    const Over& over = call.asOver();
    AggregateCall aggregate;
    aggregate.function = over.function;
    aggregate.distinct = over.distinct;
    aggregate.type = call.type();

    int position = 0;
    for (; position < over.argumentCount; ++position) {
        const Expr& argument = call.operand(position);
        aggregate.arguments.push_back(
            needsColumn(call, position) ? Expr::column(input.positionOf(argument), argument.type()) : argument);
    }
    std::set<int> partition;
    for (; position < over.argumentCount + over.partitionCount; ++position) {
        if (needsColumn(call, position)) {
            partition.insert(input.positionOf(call.operand(position)));
        }
    }
    Window window{{partition.begin(), partition.end()}, {}, {{aggregate, over.frame}}};
    for (const SortOrder& order : over.order) {
        if (needsColumn(call, position)) {
            window.order.push_back({input.positionOf(call.operand(position)), order});
        }
        ++position;
    }
    return window;
}

/// Sorts the parts of a select list into window functions, and what is read or computed below the windows.
class SelectListSplit {
public:
    explicit SelectListSplit(const Exprs& outputs) : computesBelow_(computesBelowWindows(outputs)) {
        std::ranges::for_each(outputs, [&](const Expr& output) { visit(output, false); });
    }

    bool computesBelow() const { return computesBelow_; }
    const Exprs& calls() const { return calls_; }
    const Exprs& needed() const { return needed_; }

    /// `expr` with `column(part)` for each window function and each part that comes from below.
    template <class ColumnFor>
    Expr above(const Expr& expr, const ColumnFor& column, bool isGuarded = false) const {
        if (expr.kind() == ExprKind::Over || comesFromBelow(expr, isGuarded)) {
            return column(expr).at(expr.span());
        }
        Exprs operands = expr.operands();
        for (std::size_t i = 0; i < operands.size(); ++i) {
            operands[i] = above(operands[i], column, isGuarded || guards(expr, i));
        }
        return operands.empty() ? expr : expr.withOperands(std::move(operands));
    }

private:
    /// Whether the operand may be skipped for a row, as a branch of CASE is.
    static bool guards(const Expr& expr, std::size_t position) {
        return position > 0 && expr.kind() == ExprKind::Call && !expr.function().isStrict;
    }

    /// Random values stay above: equal expressions share a column below, and two calls of RAND() must not.
    bool comesFromBelow(const Expr& expr, bool isGuarded) const {
        return expr.isColumn() || (computesBelow_ && !expr.contains(ExprKind::Over) && !expr.isLiteral() &&
                                   expr.isDeterministic() && (!isGuarded || cannotFail(expr)));
    }

    void visit(const Expr& expr, bool isGuarded) {
        if (comesFromBelow(expr, isGuarded)) {
            needed_.push_back(expr);
        } else if (expr.kind() != ExprKind::Over) {
            for (std::size_t i = 0; i < expr.operands().size(); ++i) {
                visit(expr.operand(i), isGuarded || guards(expr, i));
            }
        } else if (seen_.insert(expr).second) {
            calls_.push_back(expr);
            for (int position = 0; position < std::ssize(expr.operands()); ++position) {
                if (needsColumn(expr, position)) {
                    needed_.push_back(expr.operand(position));
                }
            }
        }
    }

    bool computesBelow_;
    Exprs calls_;
    std::unordered_set<Expr, ExprHash> seen_;
    Exprs needed_;
};

}  // namespace

Plan stackWindows(Plan input, const std::vector<Window>& windows) {
    for (auto next = windows.begin(); next != windows.end();) {
        Window merged = *next;
        for (++next; next != windows.end() && next->partition == merged.partition && next->order == merged.order;
             ++next) {
            merged.calls.insert(merged.calls.end(), next->calls.begin(), next->calls.end());
        }
        merged.continuesAbove = next != windows.end();
        input = makeNode(std::move(merged), {input});
    }
    return input;
}

Plan extractWindows(const NodeOf<Project>& project) {
    const SelectListSplit split(project.outputs);
    const WindowInput input(project.input(), split.needed(), split.computesBelow());
    // A group for each partitioning, order and frame, and the window functions that its calls stand for.
    std::vector<Window> groups;
    std::vector<Exprs> members;
    for (const Expr& call : split.calls()) {
        Window window = windowOf(call, input);
        const auto group = static_cast<std::size_t>(
            std::ranges::find_if(groups,
                                 [&](const Window& other) {
                                     return other.partition == window.partition && other.order == window.order &&
                                            other.calls.front().frame == window.calls.front().frame;
                                 }) -
            groups.begin());
        if (group == groups.size()) {
            groups.push_back({window.partition, window.order});
            members.emplace_back();
        }
        window.calls.front().aggregate.name = fmt::format("w{}$o{}", group, members[group].size());
        groups[group].calls.push_back(window.calls.front());
        members[group].push_back(call);
    }
    const Plan below = input.plan();
    const Plan plan = stackWindows(below, groups);
    std::unordered_map<Expr, int, ExprHash> results;
    for (const Expr& call : members | std::views::join) {
        results.emplace(call, below->width() + static_cast<int>(results.size()));
    }
    const auto column = [&](const Expr& part) {
        return Expr::column(part.kind() == ExprKind::Over ? results.at(part) : input.positionOf(part), part.type());
    };
    Exprs outputs = project.outputs;
    std::ranges::transform(outputs, outputs.begin(), [&](const Expr& output) { return split.above(output, column); });
    return makeProject(plan, std::move(outputs), namesOf(project.fields()));
}

}  // namespace planstep
