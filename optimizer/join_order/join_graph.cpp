#include "optimizer/join_order/join_graph.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>
#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "core/plan/plan_tables.h"
#include "core/types/text/strings.h"
#include "optimizer/estimates/logical_cost.h"

namespace planstep {
namespace {

bool contains(const std::vector<int>& inputs, int input) { return std::ranges::find(inputs, input) != inputs.end(); }

std::string operandText(const JoinTree& tree) { return tree.inputs.size() > 1 ? "(" + tree.text + ")" : tree.text; }

}  // namespace

std::string joinText(const JoinTree& left, const JoinTree& right, std::string_view sign) {
    return operandText(left) + " " + std::string(sign) + " " + operandText(right);
}

bool equatesLikeColumns(const Expr& conjunct) {
    return conjunct.is(Op::Equals) && conjunct.operand(0).isColumn() && conjunct.operand(1).isColumn() &&
           conjunct.operand(0).type().equalsIgnoringNullability(conjunct.operand(1).type());
}

JoinGraph::JoinGraph(const NodeOf<MultiJoin>& multiJoin, Estimator& estimator)
    : multiJoin_(multiJoin),
      estimator_(estimator),
      names_(namesOfJoinInputs(multiJoin.inputs())),
      linksOfInput_(multiJoin.inputs().size()) {
    firstColumns_ = firstColumnsIn(indexRange(0, static_cast<int>(names_.size())));
    for (const Expr& conjunct : conjunctsOf(multiJoin.condition)) {
        std::vector<int> inputs = inputsRead(conjunct);
        if (inputs.size() < 2) {
            filters_.push_back(conjunct);
            continue;
        }
        for (const int input : inputs) {
            linksOfInput_[input].push_back(static_cast<int>(links_.size()));
        }
        links_.push_back({.conjunct = conjunct, .inputs = std::move(inputs)});
    }
}

std::vector<int> JoinGraph::innerInputs() const {
    std::vector<int> inputs = indexRange(0, static_cast<int>(names_.size()));
    std::erase_if(inputs, [&](int input) { return static_cast<bool>(multiJoin_.outerConditions[input]); });
    return inputs;
}

std::string JoinGraph::namesOfInputs(const JoinTree& tree) const {
    return joined(std::set(tree.inputs.begin(), tree.inputs.end()), ", ", [&](int input) { return names_[input]; });
}

JoinTree JoinGraph::leaf(int input) const {
    const Plan& plan = multiJoin_.inputs()[input];
    return {.plan = plan, .inputs = {input}, .text = names_[input], .rows = estimator_.rows(plan), .cost = 0};
}

Exprs JoinGraph::conjunctsBetween(const JoinTree& left, const JoinTree& right) const {
    const auto isLeft = [&](int input) { return contains(left.inputs, input); };
    const auto isJoined = [&](int input) { return isLeft(input) || contains(right.inputs, input); };
    std::set<int> found;
    for (const int input : right.inputs) {
        for (const int link : linksOfInput_[input]) {
            if (std::ranges::any_of(links_[link].inputs, isLeft) &&
                std::ranges::all_of(links_[link].inputs, isJoined)) {
                found.insert(link);
            }
        }
    }
    Exprs conjuncts;
    for (const int link : found) {
        conjuncts.push_back(links_[link].conjunct);
    }
    return conjuncts;
}

JoinTree JoinGraph::join(const JoinTree& left, const JoinTree& right, const Exprs& conjuncts, JoinType type) const {
    JoinTree tree;
    tree.inputs = left.inputs;
    tree.inputs.insert(tree.inputs.end(), right.inputs.begin(), right.inputs.end());
    const Expr condition = relocated(allOf(conjuncts), tree.inputs, left.plan->fields(), right.plan->fields());
    tree.plan = makeJoin(left.plan, right.plan, type, condition);
    const char* innerSign = conjuncts.empty() ? "×" : "⋈";
    tree.text = joinText(left, right, type == JoinType::Inner ? innerSign : fmt::format("{} ⋈", nameOf(type)));
    tree.rows = estimator_.rows(tree.plan);
    tree.cost = tree.rows + left.cost + right.cost;
    return tree;
}

JoinTree JoinGraph::outerJoin(const JoinTree& left, const JoinTree& right, int input, JoinType type) const {
    JoinTree tree = join(left, right, conjunctsOf(outerCondition(input)), type);
    if (const Exprs conjuncts = conjunctsBetween(left, right); !conjuncts.empty()) {
        tree.plan = makeFilter(tree.plan, relocated(allOf(conjuncts), tree.inputs, tree.plan->fields()));
    }
    return tree;
}

std::optional<double> JoinGraph::distinctKeys(int input, const Exprs& conjuncts) const {
    std::vector<int> keys;
    for (const int column : columnsRead(conjuncts)) {
        if (inputOf(column) == input) {
            keys.push_back(column - firstColumns_[input]);
        }
    }
    return keys.empty() ? std::nullopt : estimator_.distinctCount(multiJoin_.inputs()[input], keys);
}

double JoinGraph::costWithInputs(const JoinTree& tree) const {
    double total = tree.cost;
    for (const int input : tree.inputs) {
        total += earlyCost(multiJoin_.inputs()[input], estimator_);
    }
    return total;
}

JoinTree JoinGraph::withRemainingInputs(JoinTree tree) const {
    while (tree.inputs.size() < names_.size()) {
        const JoinTree next = leaf(nextInput(tree));
        const int input = next.inputs.front();
        tree = outerCondition(input) ? outerJoin(tree, next, input, JoinType::Left)
                                     : join(tree, next, conjunctsBetween(tree, next));
    }
    return tree;
}

Plan JoinGraph::finish(const JoinTree& tree) const {
    const Fields& fields = tree.plan->fields();
    const std::vector<int> firstColumns = firstColumnsIn(tree.inputs);
    Exprs outputs;
    for (int column = 0; column < width(); ++column) {
        const int input = inputOf(column);
        outputs.push_back(columnOf(fields, firstColumns[input] + column - firstColumns_[input]));
    }
    const Plan restored =
        isIdentity(outputs, *tree.plan) ? tree.plan : makeProject(tree.plan, outputs, namesOf(multiJoin_.fields()));
    return filters_.empty() ? restored : makeFilter(restored, retype(allOf(filters_), restored->fields()));
}

int JoinGraph::inputOf(int column) const {
    return static_cast<int>(std::ranges::upper_bound(firstColumns_, column) - firstColumns_.begin()) - 1;
}

std::vector<int> JoinGraph::inputsRead(const Expr& condition) const {
    std::set<int> inputs;
    for (const int column : columnsRead(Exprs{condition})) {
        inputs.insert(inputOf(column));
    }
    return {inputs.begin(), inputs.end()};
}

Expr JoinGraph::relocated(const Expr& expr, const std::vector<int>& order, const Fields& first,
                          const Fields& rest) const {
    const std::vector<int> firstColumns = firstColumnsIn(order);
    return replaceColumns(expr, [&](const Expr& column) {
        const int input = inputOf(column.index());
        const int index = firstColumns[input] + column.index() - firstColumns_[input];
        const Field& field = index < std::ssize(first) ? first[index] : rest[index - first.size()];
        return Expr::column(index, field.type).at(column.span());
    });
}

/// For each input, where its columns begin when the inputs stand in `order`.
std::vector<int> JoinGraph::firstColumnsIn(const std::vector<int>& order) const {
    std::vector<int> firstColumns(names_.size());
    int width = 0;
    for (const int input : order) {
        firstColumns[input] = width;
        width += multiJoin_.inputs()[input]->width();
    }
    return firstColumns;
}

int JoinGraph::nextInput(const JoinTree& tree) const {
    enum class Way : std::uint8_t { LeftJoin, InnerJoin, CrossJoin, NotYet };
    const auto wayToAdd = [&](int input) {
        const auto isAtHand = [&](int read) { return read == input || contains(tree.inputs, read); };
        if (contains(tree.inputs, input)) {
            return Way::NotYet;
        }
        if (const Expr& outerCondition = multiJoin_.outerConditions[input]) {
            return std::ranges::all_of(inputsRead(outerCondition), isAtHand) ? Way::LeftJoin : Way::NotYet;
        }
        return conjunctsBetween(tree, leaf(input)).empty() ? Way::CrossJoin : Way::InnerJoin;
    };
    return std::ranges::min(indexRange(0, static_cast<int>(names_.size())), {}, wayToAdd);
}

}  // namespace planstep
