#include "core/plan/notation/plan_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>

#include <algorithm>
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_walk.h"

namespace planstep {
namespace {

void addVariablesSet(const Node& node, NodeText& text) {
    std::set<CorrelationId> variables;
    for (const Expr& expr : node.expressions()) {
        if (expr.contains(ExprKind::Subquery)) {
            forEachPart(expr, [&](const Expr& part) {
                if (part.kind() == ExprKind::Subquery && part.asSubquery().variable) {
                    variables.insert(*part.asSubquery().variable);
                }
            });
        }
    }
    if (!variables.empty()) {
        text.attributes.push_back({"variablesSet", fmt::format("[$cor{}]", fmt::join(variables, ", $cor"))});
    }
}

}  // namespace

std::string NodeText::toString() const {
    if (attributes.empty()) {
        return kind;
    }
    std::string text = kind;
    std::string_view before = "(";
    for (const auto& [name, value] : attributes) {
        text.append(std::exchange(before, ", ")).append(name).append("=[").append(value).append("]");
    }
    text += ')';
    return text;
}

NodeText flinkNotation(const Node& node) {
    NodeText text = node.notation();
    if (node.convention() == Convention::Logical) {
        addVariablesSet(node, text);
    }
    return text;
}

NodeText withChangelogMode(NodeText text, const Node& node) {
    const auto has = [&](const auto& isIt) { return std::ranges::find_if(text.attributes, isIt, &Attribute::name); };
    if (node.streams() &&
        has([](const std::string& name) { return name == "changelogMode"; }) == text.attributes.end()) {
        text.attributes.insert(has([](const std::string& name) { return name == "hints" || name.ends_with("Hints"); }),
                               {"changelogMode", node.changelog().toString()});
    }
    return text;
}

std::string planText(const Plan& root, const std::function<std::string(const Plan&, const Path&)>& lineOf) {
    const std::size_t top = root->kind() == NodeKind::StatementSet ? 1 : 0;
    std::string text;
    std::vector<const Node*> ancestors;
    forEachNode(root, [&](const Plan& node, const Path& path) {
        ancestors.resize(path.size());
        std::vector<bool> isLastInput;
        for (std::size_t depth = top; depth < path.size(); ++depth) {
            isLastInput.push_back(path[depth] + 1 == std::ssize(ancestors[depth]->inputs()));
        }
        if (path.size() >= top) {
            text += (path.size() == top && !text.empty() ? "\n" : "") + treeIndent(isLastInput) +
                    (lineOf ? lineOf(node, path) : flinkNotation(*node).toString()) + "\n";
        }
        ancestors.push_back(node.get());
    });
    return text;
}

std::string treeIndent(const std::vector<bool>& isLastInput) {
    std::string indent;
    for (std::size_t depth = 0; depth + 1 < isLastInput.size(); ++depth) {
        indent += isLastInput[depth] ? "   " : ":  ";
    }
    if (!isLastInput.empty()) {
        indent += isLastInput.back() ? "+- " : ":- ";
    }
    return indent;
}

}  // namespace planstep
