#include "app/desktop/debugger/inspector_controller.h"

#include <QRegularExpression>
#include <algorithm>
#include <cctype>

#include "app/desktop/reference/rule_pages.h"
#include "ui/render/text.h"
#include "ui/widgets/debugger/value_outlines.h"

namespace planstep::desktop {
namespace {

ui::Outline withMeanings(ui::Outline variables, std::string_view rule) {
    for (const int row : variables[ui::Outline::root].children) {
        ui::OutlineItem& item = variables.item(row);
        item.toolTip = (meaningOf(rule, item.text) + u'\n' + item.toolTip).trimmed();
    }
    return variables;
}

/// Flink's rules are described by their classes, whose names may break after a dot.
QString summaryOf(const trace::RuleInfo& rule) {
    static const QRegularExpression dotInName(R"(\.(?=\w))");
    return QCoreApplication::translate("Rule", rule.summary.c_str())
        .remove(u'`')
        .replace(dotInName, QStringLiteral(".\u200b"));
}

}  // namespace

InspectorController::InspectorController(Workbench& bench) : Controller(bench) {
    for (const auto& [name, panel] : {std::pair{"variables", variablesPanel_},
                                      {"table", tablePanel_},
                                      {"groups", groupsPanel_},
                                      {"about", aboutPanel_},
                                      {"node", nodePanel_}}) {
        panel->setPresent(false);
        window().addPanel(name, panel);
    }
    for (ui::OutlineView* view : {variables_, node_}) {
        connect(view, &ui::OutlineView::picked, this, [this](const QVariant& payload) {
            if (payload.typeId() == QMetaType::QString) {
                showTable(payload.toString());
            } else {
                Q_EMIT state().columnsMarked(payload.toStringList());
            }
        });
    }
    connect(groups_, &ui::GroupsView::columnsPicked, &state(), &DebugState::columnsMarked);
    connect(&state(), &DebugState::columnsMarked, groups_, &ui::GroupsView::markColumns);
    connect(&state(), &DebugState::positionChanged, this, &InspectorController::showVariables);
    connect(&state(), &DebugState::positionChanged, this, &InspectorController::showRule);
    connect(&state(), &DebugState::selectionChanged, this, &InspectorController::showRule);
    connect(&state(), &DebugState::selectionChanged, this, &InspectorController::showNode);
    connect(&state(), &DebugState::measurementsChanged, this, &InspectorController::showNode);
}

void InspectorController::showVariables() {
    const trace::Step* step = state().step();
    const ui::Position position = state().position();
    variablesPanel_->setPresent(state().trace() != nullptr);
    showTable(tablePanel_->needs().presence == ui::Panel::Presence::Absent ? QString() : tablePanel_->heading());
    variables_->setOutline(
        step == nullptr
            ? ui::Outline()
            : withMeanings(ui::variablesOutline(*state().trace(), *step, position.stage, position.line), step->rule));
    if (step == nullptr) {
        variables_->setPlaceholder(tr("Step to a rule to see the values that it computed.") + "\n\n" +
                                   tr("Select a node in a plan to see its estimate, its cost and its columns."));
    } else {
        variables_->setPlaceholder(position.isInStage() || position.isOnLine() ? tr("None is set yet.")
                                                                               : tr("This step has no variables."));
    }
    const ui::Outline& shown = variables_->outline();
    const std::vector<int>& rows = shown[ui::Outline::root].children;
    const auto isFresh = [&](int row) { return shown[row].item.tone == ui::OutlineItem::Tone::Accent; };
    if (const auto fresh = std::ranges::find_if(rows, isFresh); position.isOnLine() && fresh != rows.end()) {
        variables_->scrollTo(variables_->outlineModel().indexOf(*fresh), QAbstractItemView::PositionAtCenter);
    } else if (position.isInStage() || position.isOnLine()) {
        // What this stage has set comes last.
        variables_->scrollToBottom();
    }
}

/// The panel goes once the step has no such table.
void InspectorController::showTable(const QString& variable) {
    const trace::Step* step = state().step();
    const trace::TextTable* table =
        step != nullptr ? ui::tableNamed(variable.toStdString(),
                                         ui::eventsThrough(*step, state().position().stage, state().position().line))
                        : nullptr;
    tablePanel_->setPresent(table != nullptr);
    if (table == nullptr) {
        table_->clear();
        return;
    }
    const auto isNumber = [](const std::string& cell) {
        return cell.empty() || cell.starts_with("≥") || std::isdigit(static_cast<unsigned char>(cell[0])) != 0;
    };
    std::size_t firstNumber = table->header.size();
    while (firstNumber > 1 &&
           std::ranges::all_of(table->rows, [&](const auto& row) { return isNumber(row[firstNumber - 1]); })) {
        --firstNumber;
    }
    table_->setRootIsDecorated(false);
    table_->start(ui::qs(table->header), static_cast<int>(firstNumber));
    for (const std::vector<std::string>& row : table->rows) {
        table_->addRow(nullptr, ui::qs(row));
    }
    table_->fitColumns(static_cast<int>(firstNumber) - 1);
    tablePanel_->setHeading(variable);
    tablePanel_->bringUp();
}

void InspectorController::showRule() {
    const trace::Step* step = state().selection() ? nullptr : state().step();
    std::vector<ui::EquivalenceGroup> groups;
    const trace::RuleInfo* rule = nullptr;
    if (step != nullptr) {
        groups = ui::groupsOf(*state().trace(), *step, state().position().stage, state().position().line);
        rule = groups.empty() ? ui::ruleInfo(*state().trace(), step->rule) : nullptr;
    }
    if (rule != nullptr) {
        about_->setPlaceholder(summaryOf(*rule) + "\n\n" + tr("F1 opens its entry in the rule reference."));
    }
    groupsPanel_->setPresent(!groups.empty());
    aboutPanel_->setPresent(rule != nullptr);
    groups_->setGroups(std::move(groups));
}

void InspectorController::showNode() {
    const std::optional<NodeSelection>& selection = state().selection();
    nodePanel_->setPresent(selection.has_value());
    if (!selection) {
        node_->setOutline({});
        return;
    }
    const trace::Node& node = state().trace()->nodes[selection->node.id];
    const NodeCounters* counters = nullptr;
    if (const auto& run = state().measurements(); run && run->root == selection->root && selection->node.path) {
        const auto found = run->profile.find(*selection->node.path);
        counters = found == run->profile.end() ? nullptr : &found->second;
    }
    nodePanel_->setHeading(tr("Node #%1: %2").arg(QString::number(selection->node.id), ui::qs(node.title)));
    node_->setOutline(ui::nodeOutline(node, *state().trace()->nodes.plan(selection->node.id), counters));
    nodePanel_->suggest();
}

}  // namespace planstep::desktop
