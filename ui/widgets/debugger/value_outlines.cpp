#include "ui/widgets/debugger/value_outlines.h"

#include <algorithm>
#include <limits>

#include "core/plan/notation/expr_text.h"
#include "core/plan/streams/stream_wording.h"
#include "core/trace/inquiries/code_lines.h"
#include "core/types/text/strings.h"
#include "ui/render/plain/position.h"
#include "ui/render/plan_picture.h"
#include "ui/render/text.h"

namespace planstep::ui {
namespace {

using Face = OutlineItem::Face;
using Tone = OutlineItem::Tone;

QStringList labelsOf(const trace::ColumnList& columns) {
    QStringList labels;
    for (const trace::ColumnRef& column : columns) {
        labels += qs(column.label);
    }
    return labels;
}

QString listed(const trace::ColumnList& columns, bool withLabels) {
    return qs(joined(columns, ", ", [&](const trace::ColumnRef& column) {
        return (withLabels ? column.label + " $" : "$") + std::to_string(column.index);
    }));
}

QString countText(std::size_t count) { return count == 0 ? Text::tr("none") : QString::number(count); }

/// Gives a row a value: a short one as its note, a long one as rows below it.
class ValueWriter {
public:
    ValueWriter(Outline& outline, int row) : outline_(outline), row_(row) {}

    void operator()(bool flag) const { note(flag ? "true" : "false"); }
    void operator()(double number) const { note(quantityText(number)); }
    void operator()(const trace::ByteSize& size) const {
        note(qs(formatBytes(size.bytes)));
        outline_.item(row_).toolTip = Text::tr("%1 bytes").arg(quantityText(size.bytes));
    }
    void operator()(const std::string& text) const { note(qs(text)); }
    void operator()(const trace::NodeRef& node) const { note(QString("#%1").arg(node.id)); }

    void operator()(const trace::Expression& expression) const {
        addCode(qs(expression.readable), labelsOf(expression.columns), qs(expression.digest));
    }
    void operator()(const trace::Expressions& expressions) const {
        note(countText(expressions.size()));
        std::ranges::for_each(expressions, *this);
    }

    void operator()(const trace::ColumnList& columns) const {
        note(columns.empty() || columns.size() > 8 ? countText(columns.size()) : listed(columns, false));
        outline_.item(row_).payload = labelsOf(columns);
        outline_.item(row_).startsOpen = false;
        for (const trace::ColumnRef& column : columns) {
            addCode(listed({column}, true), {qs(column.label)});
        }
    }
    void operator()(const trace::ColumnGroups& groups) const {
        note(groups.empty()       ? countText(0)
             : groups.size() == 1 ? Text::tr("1 group of %1").arg(groups.front().size())
                                  : Text::tr("%1 groups").arg(groups.size()));
        for (const trace::ColumnList& group : groups) {
            addCode("{ " + listed(group, false) + " }", labelsOf(group), listed(group, true));
        }
    }

    void operator()(const Formula& formula) const {
        note(quantityText(formula.value) + ", " + provenanceWord(formula.provenance));
        outline_.item(row_).toolTip = provenanceSentence(formula.provenance);
        if (!formula.expression.empty()) {
            addCode(qs(formula.withNames()));
        }
        if (const QString numbers = numbersText(formula);
            !formula.terms.empty() && numbers != quantityText(formula.value)) {
            addCode("= " + numbers);
        }
        for (const Formula::Term& term : formula.terms) {
            outline_.add(row_, {.text = qs(term.name),
                                .note = quantityText(term.value) + ", " + provenanceWord(term.provenance),
                                .toolTip = provenanceSentence(term.provenance)});
        }
    }

    void operator()(const trace::TextTable& table) const {
        if (table.header.size() != 2 && !table.rows.empty()) {
            note(Text::tr("a table of %1 ▸").arg(table.rows.size()));
            outline_.item(row_).noteTone = Tone::Accent;
            outline_.item(row_).payload = outline_[row_].item.text;
            return;
        }
        note(countText(table.rows.size()));
        for (const std::vector<std::string>& cells : table.rows) {
            outline_.item(addCode(qs(cells.front()))).note = qs(cells.back());
        }
    }

    int addCode(const QString& text, const QStringList& columns = {}, const QString& toolTip = {}) const {
        return outline_.add(
            row_, {.text = text, .face = Face::Code, .tone = Tone::Value, .toolTip = toolTip, .payload = columns});
    }

private:
    void note(const QString& text) const { outline_.item(row_).note = text; }

    Outline& outline_;
    int row_;
};

void addValue(Outline& outline, int parent, OutlineItem item, const trace::Trace& trace,
              const trace::VariableValue& value) {
    item.startsOpen = !std::holds_alternative<Formula>(value);
    const ValueWriter writer(outline, outline.add(parent, std::move(item)));
    std::visit(writer, value);
    if (const auto* node = std::get_if<trace::NodeRef>(&value)) {
        writer.addCode(qs(trace.nodes[node->id].title), {}, qs(trace.nodes[node->id].notation.toString()));
    }
}

struct Variable {
    std::string_view name;
    std::vector<const trace::VariableValue*> values;
    bool isFresh = false;
    /// The fewest calls between the rule's entry and a place that set it.
    int depth = std::numeric_limits<int>::max();
};

int callDepthOf(const trace::Step& step, int event) {
    return step.lines.empty() ? 0 : step.lines[trace::lineOfEvent(step, event)].depth;
}

std::vector<Variable> variablesOf(const trace::Step& step, int stage, int line) {
    std::vector<Variable> variables;
    int stagesBegun = 0;
    int position = -1;
    for (const trace::Event& event : eventsThrough(step, stage, line)) {
        ++position;
        if (event.isStage()) {
            ++stagesBegun;
            continue;
        }
        auto found = std::ranges::find(variables, event.name, &Variable::name);
        if (found == variables.end()) {
            found = variables.insert(found, {event.name});
        }
        found->values.push_back(&*event.value);
        found->isFresh = line != Position::noLine ? position >= step.lines[line].eventsBefore
                                                  : stage != Position::wholeStep && stagesBegun == stage + 1;
        found->depth = std::min(found->depth, callDepthOf(step, position));
    }
    if (stage == Position::wholeStep && line == Position::noLine) {
        // The rule's own locals tell what it did; those of its helpers, how.
        std::ranges::stable_sort(variables, {}, &Variable::depth);
    }
    return variables;
}

int addSection(Outline& outline, const QString& title, bool startsOpen, const QString& note = {}) {
    return outline.add(Outline::root, {.text = title, .note = note, .face = Face::Strong, .startsOpen = startsOpen});
}

void addCounters(Outline& outline, const trace::Node& node, const NodeCounters& counters) {
    const int section = addSection(outline, Text::tr("In the run"), true, rowsText(counters.rows));
    if (const QString warning = node.rows ? misestimateText(node.rows->value, counters) : QString();
        !warning.isEmpty()) {
        outline.add(section, {.text = warning, .tone = Tone::Bad});
    }
    if (counters.isFilteredEarly) {
        outline.add(section, {.text = Text::tr("Filtered early: rows that a join above would not have used were left "
                                               "out, so the count says nothing of the estimate.")});
    }
    outline.add(section, {.text = Text::tr("time"), .note = durationText(counters.milliseconds)});
    for (const auto& [name, bytes] : {std::pair{Text::tr("peak memory"), counters.peakMemoryBytes},
                                      std::pair{Text::tr("spilled"), counters.spilledBytes},
                                      std::pair{Text::tr("exchanged"), counters.exchangedBytes}}) {
        outline.add(section, {.text = name, .note = qs(formatBytes(static_cast<double>(bytes)))});
    }
    for (const Message& remark : counters.remarks) {
        outline.add(section, {.text = messageText(remark), .tone = Tone::Accent});
    }
}

void addCosts(Outline& outline, const trace::Node& node) {
    const int own = addSection(outline, Text::tr("Own cost"), true, node.ownCost.empty() ? countText(0) : QString());
    for (const Formula& part : node.ownCost) {
        ValueWriter(outline, outline.add(own, {.text = qs(part.name)}))(part);
    }
    const int total = addSection(outline, Text::tr("Cost with its inputs"), false);
    for (const CostPart& part : costParts()) {
        outline.add(total, {.text = part.name, .note = quantityText((*node.totalCost).*part.member)});
    }
}

}  // namespace

Outline variablesOutline(const trace::Trace& trace, const trace::Step& step, int stage, int line) {
    Outline outline;
    for (const Variable& variable : variablesOf(step, stage, line)) {
        const int row = outline.size();
        addValue(outline, Outline::root,
                 {.text = qs(variable.name),
                  .face = Face::StrongCode,
                  .tone = variable.isFresh ? Tone::Accent : Tone::Normal,
                  .sign = variable.isFresh && line != Position::noLine ? "●" : "",
                  .signTone = Tone::Accent},
                 trace, *variable.values.back());
        const std::size_t earlier = variable.values.size() - 1;
        if (earlier > 0) {
            const int history =
                outline.add(row, {.text = Text::tr("earlier values"), .note = countText(earlier), .tone = Tone::Muted});
            for (std::size_t i = 0; i < earlier; ++i) {
                addValue(outline, history, {.text = Text::tr("value %1").arg(i + 1)}, trace, *variable.values[i]);
            }
        }
    }
    return outline;
}

Outline nodeOutline(const trace::Node& node, const Node& plan, const NodeCounters* counters) {
    const Fields& columns = plan.fields();
    Outline outline;
    if (counters != nullptr) {
        addCounters(outline, node, *counters);
    }
    if (node.rows) {
        ValueWriter(outline, addSection(outline, Text::tr("Estimated rows"), true))(*node.rows);
    }
    if (node.totalCost) {
        addCosts(outline, node);
    }
    if (!node.conjuncts.empty()) {
        ValueWriter(outline, addSection(outline, Text::tr("Conditions"), true))(node.conjuncts);
    }
    if (!node.details.empty()) {
        const ValueWriter details(outline, addSection(outline, Text::tr("Details"), true));
        for (const std::string& detail : node.details) {
            details.addCode(qs(detail));
        }
    }
    if (const std::vector<Message> facts = keysAndTimesOf(plan); !facts.empty() || !node.changelog.empty()) {
        const int section = addSection(outline, Text::tr("Stream"), true, qs(node.changelog));
        for (const Message& fact : facts) {
            outline.add(section, {.text = messageText(fact)});
        }
    }
    const ValueWriter list(outline, addSection(outline, Text::tr("Columns"), false, countText(node.columns.size())));
    for (std::size_t i = 0; i < std::min(columns.size(), node.columns.size()); ++i) {
        const QString label = qs(displayName(columns[i]));
        const int row = list.addCode(label + " $" + QString::number(i), {label}, qs(columns[i].name));
        outline.item(row).note = qs(node.columns[i].type);
    }
    ValueWriter(outline, addSection(outline, Text::tr("In Flink's notation"), false))
        .addCode(qs(node.notation.toString()));
    return outline;
}

}  // namespace planstep::ui
