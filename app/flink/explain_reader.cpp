#include "app/flink/explain_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <ranges>

#include "core/trace/inquiries/trace_alignment.h"
#include "core/trace/json/trace_validation.h"
#include "core/types/error.h"
#include "core/types/text/secrets.h"
#include "core/types/text/strings.h"
#include "core/types/value_text.h"

namespace planstep::flink {
namespace {

using trace::NodeId;
using trace::Trace;

constexpr std::size_t none = std::string_view::npos;

enum Section : std::uint8_t { Syntax, Physical, Execution, Other };
constexpr std::array<std::string_view, Other> headings{"== Abstract Syntax Tree ==", "== Optimized Physical Plan",
                                                       "== Optimized Execution Plan =="};

/// One node's text, which has line breaks where it holds a subquery.
struct Line {
    std::size_t indent = 0;
    std::string text;
};

std::size_t wordLength(std::string_view text) {
    const auto isWordPart = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '$' || c == '#'; };
    return std::ranges::find_if_not(text, isWordPart) - text.begin();
}

/// `Calc(…` or a bare `Union`, unlike the prose and the frames around a pasted plan.
bool startsNode(std::string_view text, bool isBranch) {
    const std::size_t length = wordLength(text);
    return length > 0 && std::isupper(static_cast<unsigned char>(text.front())) != 0 &&
           (text.substr(length).starts_with('(') ? text.find("=[") != none : isBranch);
}

std::array<std::vector<Line>, Other + 1> linesBySection(std::string_view text) {
    std::array<std::vector<Line>, Other + 1> sections;
    std::size_t section = text.find("== ") == none ? Physical : Other;
    for (int openSubqueries = 0; !text.empty();) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        line = line.substr(0, line.find_last_not_of(" \t\r|") + 1);
        const std::size_t indent = std::min(line.find_first_not_of(" \t:+-|"), line.size());
        const std::string_view rest = line.substr(indent);
        if (rest.starts_with("== ")) {
            section =
                std::ranges::find_if(headings, [&](auto each) { return rest.starts_with(each); }) - headings.begin();
            openSubqueries = 0;
            continue;
        }
        if (openSubqueries > 0) {
            sections[section].back().text += fmt::format("\n{}", line);
        } else if (startsNode(rest, line.substr(0, indent).ends_with("- "))) {
            sections[section].push_back({indent, std::string(rest)});
        } else {
            continue;
        }
        openSubqueries += (line.ends_with('{') ? 1 : 0) - (rest.starts_with('}') ? 1 : 0);
    }
    return sections;
}

/// Where the value that opens at `text[0]` closes. A range such as `(1..5]` pairs brackets of two kinds.
std::size_t closingBracket(std::string_view text) {
    int depth = 0;
    bool isQuoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        isQuoted = isQuoted != (text[i] == '\'');
        if (!isQuoted && (text[i] == '[' || text[i] == '(')) {
            ++depth;
        } else if (!isQuoted && (text[i] == ']' || text[i] == ')') && --depth == 0) {
            return i;
        }
    }
    return none;
}

/// Text that does not come apart is kept whole, as the kind, so that it still prints and compares.
NodeText notationOf(const std::string& text) {
    NodeText notation{text.substr(0, wordLength(text))};
    std::string_view rest = std::string_view(text).substr(notation.kind.size());
    for (std::size_t equals = rest.find("=["); equals != none; equals = rest.find("=[")) {
        const std::size_t length = closingBracket(rest.substr(equals + 1));
        if (length == none) {
            break;
        }
        const std::size_t name = rest.find_first_not_of("(), ");
        notation.attributes.push_back(
            {std::string(rest.substr(name, equals - name)), std::string(rest.substr(equals + 2, length - 1))});
        rest.remove_prefix(equals + length + 2);
    }
    return trimmed(rest).size() <= 1 ? notation : NodeText{text};
}

std::string tableIn(const Attribute& attribute) {
    const bool isList = attribute.value.starts_with('[');
    const std::vector<std::string> parts = splitList(attribute.value, isList ? ',' : '.');
    return parts.size() < 3 ? attribute.value : parts[2].substr(0, parts[2].find(']'));
}

trace::Node nodeOf(std::string text) {
    trace::Node node;
    constexpr std::string_view estimate = ": rowcount = ";
    if (const std::size_t start = text.rfind(estimate); start != none) {
        const std::size_t number = start + estimate.size();
        const auto rows =
            parseValue(text.substr(number, text.find(',', number) - number), DataType::of(TypeId::Double));
        node.rows = rows ? std::optional(Formula{.name = "rows", .value = rows->real()}) : std::nullopt;
        text.resize(start);
    }
    node.notation = notationOf(text);
    node.title = text.substr(0, wordLength(text));
    for (const Attribute& attribute : node.notation.attributes) {
        if (attribute.name == "table") {
            node.table = tableIn(attribute);
            node.title += " " + node.table;
        } else if (attribute.name == "changelogMode") {
            node.changelog = attribute.value;
        } else {
            node.details.push_back(attribute.name + " " + attribute.value);
        }
    }
    // What only a detail of EXPLAIN adds makes no other plan.
    std::erase_if(node.notation.attributes,
                  [](const Attribute& each) { return each.name == "changelogMode" || each.name == "advice"; });
    return node;
}

/// From the last line up, so that inputs come before their parents. Several sinks get one root above them.
std::optional<NodeId> addTree(Trace& trace, const std::vector<Line>& lines, trace::PlanShapes& shapes) {
    std::vector<std::pair<std::size_t, NodeId>> orphans;
    const auto add = [&](trace::Node node, std::size_t inputIndent) {
        for (; !orphans.empty() && orphans.back().first >= inputIndent; orphans.pop_back()) {
            node.inputs.push_back(orphans.back().second);
        }
        shapes.add(node);
        trace.streaming = trace.streaming || !node.changelog.empty();
        return trace.nodes.add(std::move(node));
    };
    for (const Line& line : std::views::reverse(lines)) {
        const NodeId id = add(nodeOf(line.text), line.indent + 1);
        orphans.emplace_back(line.indent, id);
    }
    if (orphans.size() > 1) {
        return add(nodeOf("StatementSet"), 0);
    }
    return orphans.empty() ? std::nullopt : std::optional(orphans.front().second);
}

void addStep(Trace& trace, Section section, NodeId before, NodeId after) {
    trace.phases.emplace_back(section == Physical ? "optimization" : trace::executionPlanPhase);
    trace.steps.push_back({.kind = trace::StepKind::Rewrite,
                           .phase = trace.phases.back(),
                           .rule = section == Physical ? "Optimized Physical Plan" : "Optimized Execution Plan",
                           .before = before,
                           .after = after,
                           .matched = {Path()},
                           .produced = {Path()},
                           .sentence = {"EXPLAIN shows the plans, and not the steps between them.", {}}});
}

}  // namespace

Trace readExplain(std::string_view text) {
    Trace trace{.planner = std::string(trace::pastedExplain)};
    const auto sections = linesBySection(maskSecrets(std::string(text)));
    trace::PlanShapes shapes;
    std::optional<NodeId> last;
    for (const Section section : {Syntax, Physical, Execution}) {
        const std::optional<NodeId> root = addTree(trace, sections[section], shapes);
        if (!root) {
            continue;
        }
        if (last) {
            addStep(trace, section, *last, *root);
        } else {
            trace.firstPlan = *root;
        }
        if (section != Execution || sections[Physical].empty()) {
            trace.finalPlan = root;
        }
        last = root;
    }
    if (!last) {
        throw Error(say("this text has no plan as Flink's EXPLAIN prints it"));
    }
    return trace;
}

Trace asExplained(Trace trace) {
    trace.phases.clear();
    trace.steps.clear();
    if (trace.finalPlan) {
        addStep(trace, Physical, trace.firstPlan, *trace.finalPlan);
    }
    return trace;
}

}  // namespace planstep::flink
