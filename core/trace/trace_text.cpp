#include "core/trace/trace_text.h"

#include <fmt/format.h>

#include <algorithm>
#include "core/types/overloaded.h"
#include "core/types/text/alignment.h"
#include "core/types/text/strings.h"

namespace planstep::trace {
namespace {

/// A plan's lines. A step changes few of them, so their text is made only when it is asked for.
class TreeLines {
public:
    TreeLines(const Trace& trace, NodeId root) : nodes_(trace.nodes) { append({root}); }

    std::size_t size() const { return lines_.size(); }

    std::string operator[](std::size_t line) const {
        std::vector<bool> isLastInput;
        for (std::size_t above = line; above != 0; above = lines_[above].parent) {
            isLastInput.insert(isLastInput.begin(), lines_[above].isLastInput);
        }
        return treeIndent(isLastInput) + nodeText(line);
    }

    /// Whatever their indents.
    bool hasSameNode(std::size_t line, const TreeLines& other, std::size_t otherLine) const {
        return (&nodes_ == &other.nodes_ && lines_[line].node == other.lines_[otherLine].node) ||
               nodeText(line) == other.nodeText(otherLine);
    }

    std::vector<std::string> nodeTexts(std::size_t first, std::size_t end) const {
        std::vector<std::string> texts;
        texts.reserve(end - first);
        for (std::size_t line = first; line < end; ++line) {
            texts.push_back(nodeText(line));
        }
        return texts;
    }

private:
    struct Line {
        NodeId node = 0;
        std::size_t parent = 0;
        bool isLastInput = false;
    };

    std::string nodeText(std::size_t line) const { return nodes_.notation(lines_[line].node).toString(); }

    void append(Line line) {
        const std::size_t own = lines_.size();
        lines_.push_back(line);
        const std::vector<NodeId>& inputs = nodes_.links(line.node).inputs;
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            append({inputs[i], own, i + 1 == inputs.size()});
        }
    }

    const Nodes& nodes_;
    std::vector<Line> lines_;
};

/// Each line of the diff, as its change and its number in the old lines if it was removed, or else in the fresh.
std::vector<std::pair<DiffLine::Change, std::size_t>> editsBetween(const TreeLines& old, const TreeLines& fresh) {
    const std::size_t shorter = std::min(old.size(), fresh.size());
    std::size_t head = 0;
    while (head < shorter && old.hasSameNode(head, fresh, head)) {
        ++head;
    }
    std::size_t tail = 0;
    while (head + tail < shorter && old.hasSameNode(old.size() - 1 - tail, fresh, fresh.size() - 1 - tail)) {
        ++tail;
    }
    std::vector<std::pair<DiffLine::Change, std::size_t>> edits;
    std::size_t i = 0;
    std::size_t j = 0;
    const auto keep = [&](std::size_t oldLine, std::size_t freshLine, std::size_t count) {
        for (; i < oldLine; ++i) {
            edits.emplace_back(DiffLine::Change::Removed, i);
        }
        for (; j < freshLine + count; ++j) {
            edits.emplace_back(j < freshLine ? DiffLine::Change::Added : DiffLine::Change::Kept, j);
        }
        i += count;
    };
    keep(0, 0, head);
    for (const auto& [oldLine, freshLine] :
         commonSubsequence(old.nodeTexts(head, old.size() - tail), fresh.nodeTexts(head, fresh.size() - tail))) {
        keep(head + oldLine, head + freshLine, 1);
    }
    keep(old.size() - tail, fresh.size() - tail, tail);
    return edits;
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
    const TreeLines lines(trace, root);
    std::vector<std::string> text;
    text.reserve(lines.size());
    for (std::size_t line = 0; line < lines.size(); ++line) {
        text.push_back(lines[line]);
    }
    return text;
}

std::vector<DiffLine> diffPlans(const Trace& first, NodeId before, const Trace& second, NodeId after,
                                std::optional<std::size_t> context) {
    const TreeLines old(first, before);
    const TreeLines fresh(second, after);
    const auto edits = editsBetween(old, fresh);
    const auto isShown = [&](std::size_t at) {
        return !context || std::any_of(edits.data() + at - std::min(at, *context),
                                       edits.data() + std::min(at + *context + 1, edits.size()),
                                       [](const auto& edit) { return edit.first != DiffLine::Change::Kept; });
    };
    std::vector<DiffLine> diff;
    for (std::size_t at = 0; at < edits.size(); ++at) {
        const auto [change, line] = edits[at];
        if (isShown(at)) {
            diff.push_back({change, (change == DiffLine::Change::Removed ? old : fresh)[line]});
        } else if (diff.empty() || diff.back().change != DiffLine::Change::LeftOut) {
            diff.push_back({DiffLine::Change::LeftOut, "..."});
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
