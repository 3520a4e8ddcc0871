#include "core/trace/trace_text.h"

#include <fmt/format.h>

#include "core/types/overloaded.h"
#include "core/types/text/alignment.h"
#include "core/types/text/strings.h"

namespace planstep::trace {
namespace {

struct TreeLines {
    std::vector<std::string> indents;
    std::vector<std::string> nodes;

    std::string operator[](std::size_t line) const { return indents[line] + nodes[line]; }
};

void appendLines(const Trace& trace, NodeId id, std::vector<bool>& isLastInput, TreeLines& lines) {
    const Node& node = trace.nodes[id];
    lines.indents.push_back(treeIndent(isLastInput));
    lines.nodes.push_back(node.notation.toString());
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
        isLastInput.push_back(i + 1 == node.inputs.size());
        appendLines(trace, node.inputs[i], isLastInput, lines);
        isLastInput.pop_back();
    }
}

TreeLines linesOf(const Trace& trace, NodeId root) {
    TreeLines lines;
    std::vector<bool> isLastInput;
    appendLines(trace, root, isLastInput, lines);
    return lines;
}

std::string columnsText(const ColumnList& columns) {
    return joined(columns, ", ", [](const ColumnRef& column) { return fmt::format("${}", column.index); });
}

}  // namespace

std::string_view nameOf(StepKind kind) {
    static constexpr std::string_view names[] = {"firing", "rewrite", "alternative", "choice", "declined", "failure"};
    return names[static_cast<std::size_t>(kind)];
}

NodeId lastPlanOf(const Trace& trace) {
    return trace.finalPlan.value_or(trace.steps.empty() ? trace.firstPlan : trace.steps.back().after);
}

NodeId nodeAt(const Trace& trace, NodeId root, const Path& path) {
    for (const int input : path) {
        root = trace.nodes.links(root).inputs.at(input);
    }
    return root;
}

std::vector<std::string> planLines(const Trace& trace, NodeId root) {
    const TreeLines lines = linesOf(trace, root);
    std::vector<std::string> text;
    text.reserve(lines.nodes.size());
    for (std::size_t line = 0; line < lines.nodes.size(); ++line) {
        text.push_back(lines[line]);
    }
    return text;
}

std::vector<DiffLine> diffPlans(const Trace& trace, NodeId before, NodeId after) {
    return diffPlans(trace, before, trace, after);
}

std::vector<DiffLine> diffPlans(const Trace& first, NodeId before, const Trace& second, NodeId after) {
    const TreeLines old = linesOf(first, before);
    const TreeLines fresh = linesOf(second, after);
    auto kept = commonSubsequence(old.nodes, fresh.nodes);
    kept.emplace_back(old.nodes.size(), fresh.nodes.size());

    std::vector<DiffLine> diff;
    std::size_t i = 0;
    std::size_t j = 0;
    for (const auto& [oldLine, freshLine] : kept) {
        for (; i < oldLine; ++i) {
            diff.push_back({DiffLine::Change::Removed, old[i]});
        }
        for (; j < freshLine; ++j) {
            diff.push_back({DiffLine::Change::Added, fresh[j]});
        }
        if (j < fresh.nodes.size()) {
            diff.push_back({DiffLine::Change::Kept, fresh[j++]});
            ++i;
        }
    }
    return diff;
}

std::string valueText(const Trace& trace, const VariableValue& value) {
    return std::visit(
        Overloaded{
            [](bool flag) { return fmt::to_string(flag); },
            [](double number) { return formatQuantity(number); },
            [](const ByteSize& size) { return formatBytes(size.bytes); },
            [](const std::string& text) { return text; },
            [](const Expression& expression) { return expression.digest; },
            [](const Expressions& list) {
                return "[" + joined(list, ", ", [](const Expression& each) { return each.digest; }) + "]";
            },
            [](const ColumnList& columns) { return "[" + columnsText(columns) + "]"; },
            [](const ColumnGroups& groups) {
                return "[" +
                       joined(groups, ", ", [](const ColumnList& group) { return "{" + columnsText(group) + "}"; }) +
                       "]";
            },
            [](const Formula& formula) {
                const std::string result = formatQuantity(formula.value);
                const std::string numbers = formula.withNumbers();
                return numbers.empty() || numbers == result ? result : numbers + " = " + result;
            },
            [&](const NodeRef& node) { return trace.nodes[node.id].notation.toString(); },
            [](const TextTable& table) {
                return joined(table.rows, "; ", [](const std::vector<std::string>& row) { return joined(row, " | "); });
            },
        },
        value);
}

}  // namespace planstep::trace
