#include "core/plan/lowering.h"

#include <algorithm>
#include <set>
#include <string>
#include <unordered_map>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"

namespace planstep {
namespace {

/// Whether an operand of a window function is a parameter, such as LAG's offset, and so needs no column.
bool isParameter(const Expr& call, int position) {
    const Over& over = call.asOver();
    return position < over.argumentCount && call.operand(position).isLiteral() &&
           (position > 0 || over.function == AggregateFunction::Ntile);
}

void addOperands(const Expr& call, Exprs& needed) {
    for (int position = 0; position < std::ssize(call.operands()); ++position) {
        if (!isParameter(call, position)) {
            needed.push_back(call.operand(position));
        }
    }
}

/// Random values stay above: equal expressions share a column below, and two calls of RAND() must not.
bool isComputedBelow(const Expr& output) {
    return !output.contains(ExprKind::Over) && !output.isLiteral() && output.isDeterministic();
}

/// Flink counts a constant as something to compute below the windows, though it gets no column there.
bool hasConstant(const Expr& output) {
    bool found = false;
    forEachPart(output, [&](const Expr& part) {
        const auto isDistance = [](const WindowFrame::End& end) {
            return end.edge == WindowFrame::Edge::Preceding || end.edge == WindowFrame::Edge::Following;
        };
        found = found || part.isLiteral() ||
                (part.kind() == ExprKind::Over &&
                 (isDistance(part.asOver().frame.start) || isDistance(part.asOver().frame.end)));
    });
    return found;
}

/// What the windows read: the input itself or, if something must be computed, the needed columns and then that.
class WindowInput {
public:
    WindowInput(const Plan& input, const Exprs& needed, bool hasConstants) : input_(input) {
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
        for (const int column : computed.empty() && !hasConstants ? indexRange(0, input->width()) : columns) {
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
            isParameter(call, position) ? argument : Expr::column(input.positionOf(argument), argument.type()));
    }
    std::set<int> partition;
    for (; position < over.argumentCount + over.partitionCount; ++position) {
        partition.insert(input.positionOf(call.operand(position)));
    }
    Window window{{partition.begin(), partition.end()}, {}, {{aggregate, over.frame}}};
    for (const SortOrder& order : over.order) {
        window.order.push_back({input.positionOf(call.operand(position++)), order});
    }
    return window;
}

/// A Window, and which of a projection's window functions each of its calls is.
struct WindowGroup {
    Window window;
    std::vector<int> members;
};

/// Sorted so that windows which can share a shuffle or a sort are neighbours.
std::vector<WindowGroup> groupByWindow(const Exprs& calls, const WindowInput& input) {
    std::vector<WindowGroup> groups;
    for (int member = 0; member < std::ssize(calls); ++member) {
        const Window window = windowOf(calls[member], input);
        const auto group = std::ranges::find_if(groups, [&](const WindowGroup& other) {
            return other.window.partition == window.partition && other.window.order == window.order;
        });
        if (group == groups.end()) {
            groups.push_back({window, {member}});
        } else {
            group->window.calls.push_back(window.calls.front());
            group->members.push_back(member);
        }
    }
    const auto precedes = [](const WindowGroup& a, const WindowGroup& b) {
        if (a.window.partition != b.window.partition) {
            return a.window.partition < b.window.partition;
        }
        return std::ranges::lexicographical_compare(a.window.order, b.window.order, {}, &SortKey::column,
                                                    &SortKey::column);
    };
    std::ranges::stable_sort(groups, precedes);
    return groups;
}

}  // namespace

Plan extractWindows(const NodeOf<Project>& project) {
    // Until the windows are laid out, the i-th window function stands as column `width + i`.
    const int width = project.input()->width();
    Exprs calls;
    Exprs needed;
    std::unordered_map<Expr, int, ExprHash> members;
    const auto standIn = [&](const Expr& part) {
        if (part.kind() != ExprKind::Over) {
            return part;
        }
        const auto [member, isNew] = members.emplace(part, static_cast<int>(calls.size()));
        if (isNew) {
            calls.push_back(part);
            addOperands(part, needed);
        }
        return Expr::column(width + member->second, part.type()).at(part.span());
    };
    Exprs outputs;
    for (const Expr& output : project.outputs) {
        outputs.push_back(rewriteBottomUp(output, standIn));
        if (isComputedBelow(output)) {
            needed.push_back(output);
            continue;
        }
        for (const int column : columnsRead(outputs.back())) {
            if (column < width) {
                needed.push_back(columnOf(project.input()->fields(), column));
            }
        }
    }

    const WindowInput input(project.input(), needed, std::ranges::any_of(project.outputs, hasConstant));
    Plan plan = input.plan();
    std::vector<int> resultColumns(calls.size());
    int windowNumber = 0;
    for (auto& [window, groupMembers] : groupByWindow(calls, input)) {
        for (int call = 0; call < std::ssize(groupMembers); ++call) {
            window.calls[call].aggregate.name = "w" + std::to_string(windowNumber) + "$o" + std::to_string(call);
            resultColumns[groupMembers[call]] = plan->width() + call;
        }
        plan = makeNode(std::move(window), {plan});
        ++windowNumber;
    }
    const auto newIndex = [&](int column) {
        return column < width ? input.positionOf(columnOf(project.input()->fields(), column))
                              : resultColumns[column - width];
    };
    for (std::size_t position = 0; position < outputs.size(); ++position) {
        const Expr& original = project.outputs[position];
        outputs[position] = isComputedBelow(original)
                                ? columnOf(plan->fields(), input.positionOf(original)).at(original.span())
                                : renumber(outputs[position], newIndex);
    }
    return makeProject(plan, std::move(outputs), namesOf(project.fields()));
}

Plan toJoinTree(const NodeOf<MultiJoin>& multiJoin) {
    Exprs pending = conjunctsOf(multiJoin.condition);
    const auto takeDecidable = [&](const Fields& fields) {
        const auto decidable = std::ranges::stable_partition(
            pending, [&](const Expr& conjunct) { return !readsOnly(conjunct, 0, static_cast<int>(fields.size())); });
        const Expr condition = allOf(Exprs(decidable.begin(), decidable.end()));
        pending.erase(decidable.begin(), decidable.end());
        return retype(condition, fields);
    };
    const auto filtered = [&](const Plan& input) {
        const Expr condition = takeDecidable(input->fields());
        return condition.isTrue() ? input : makeFilter(input, condition);
    };

    Plan plan = multiJoin.input();
    for (std::size_t position = 1; position < multiJoin.inputs().size(); ++position) {
        const Plan& next = multiJoin.inputs()[position];
        const Fields fields = joinInputFields(*plan, *next);
        if (position < multiJoin.outerConditions.size() && multiJoin.outerConditions[position]) {
            plan = filtered(makeJoin(plan, next, JoinType::Left, retype(multiJoin.outerConditions[position], fields)));
        } else {
            plan = makeJoin(plan, next, JoinType::Inner, takeDecidable(fields));
        }
    }
    return filtered(plan);
}

Plan toWindow(const NodeOf<Rank>& rank) {
    const Window::Call call{makeAggregateCall(rank.function, {}, false, rank.rankName)};
    std::vector<int> partition = rank.partition;
    if (rank.windowing) {
        partition.insert(partition.end(), {rank.windowing->start, rank.windowing->end});
    }
    const Plan ranked = makeNode(Window{partition, rank.order, {call}}, {rank.input()});
    const Expr number = columnOf(ranked->fields(), rank.input()->width());
    const Expr isKept =
        allOf({makeCall(Op::GreaterOrEqual, {number, integerLiteral(rank.first, TypeId::BigInt)}),
               makeCall(Op::LessOrEqual, {number, rank.lastColumn ? columnOf(ranked->fields(), *rank.lastColumn)
                                                                  : integerLiteral(rank.last, TypeId::BigInt)})});
    return selectColumns(makeFilter(ranked, isKept), indexRange(0, rank.width()));
}

Plan extractFilters(const NodeOf<Scan>& scan) {
    const Plan whole = makeNode(Scan{.table = scan.table, .partitions = scan.partitions}, {});
    return selectColumns(makeFilter(whole, allOf(scan.offeredFilters.value_or(Exprs()))), scan.tableColumns());
}

}  // namespace planstep
