#include "ui/widgets/docking/arrangement.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <algorithm>
#include <stdexcept>

namespace planstep::ui {
namespace {

constexpr double newColumnsShare = 20;
constexpr double newStacksShare = 5;

}  // namespace

Arrangement::Place Arrangement::placeOf(const QString& panel) const {
    for (int column = 0; column < std::ssize(columns); ++column) {
        for (int stack = 0; stack < std::ssize(columns[column].stacks); ++stack) {
            if (at({column, stack}).panels.contains(panel)) {
                return {column, stack};
            }
        }
    }
    throw std::logic_error("the layout has no place for the panel " + panel.toStdString());
}

QStringList Arrangement::panels() const {
    QStringList names;
    for (const Column& column : columns) {
        for (const Stack& stack : column.stacks) {
            names += stack.panels;
        }
    }
    names.sort();
    return names;
}

void Arrangement::move(const QString& panel, Place target, Side side) {
    at(placeOf(panel)).panels.removeAll(panel);
    std::vector<Stack>& stacks = columns[target.column].stacks;
    Stack& neighbour = at(target);
    if (side == Side::Among) {
        neighbour.panels += panel;
    } else if (side == Side::Above || side == Side::Below) {
        neighbour.share /= neighbour.panels.isEmpty() ? 1 : 2;
        const Stack own{{panel}, neighbour.share > 0 ? neighbour.share : newStacksShare};
        stacks.insert(stacks.begin() + target.stack + (side == Side::Below ? 1 : 0), own);
    } else {
        columns.insert(columns.begin() + target.column + (side == Side::Right ? 1 : 0),
                       {newColumnsShare, {{{panel}, newStacksShare}}});
    }
    for (Column& column : columns) {
        std::erase_if(column.stacks, [](const Stack& stack) { return stack.panels.isEmpty(); });
    }
    std::erase_if(columns, [](const Column& column) { return column.stacks.empty(); });
}

QString Arrangement::toText() const {
    QJsonArray all;
    for (const Column& column : columns) {
        QJsonArray stacks;
        for (const Stack& stack : column.stacks) {
            stacks += QJsonObject{{"panels", QJsonArray::fromStringList(stack.panels)},
                                  {"share", stack.share},
                                  {"staysOpen", stack.staysOpen},
                                  {"isFolded", stack.isFolded}};
        }
        all += QJsonObject{{"share", column.share}, {"stacks", stacks}};
    }
    const QJsonObject whole{{"columns", all}, {"closed", QJsonArray::fromStringList(closed)}};
    return QString::fromUtf8(QJsonDocument(whole).toJson(QJsonDocument::Compact));
}

std::optional<Arrangement> Arrangement::fromText(const QString& text, const Arrangement& standard) {
    const QJsonDocument whole = QJsonDocument::fromJson(text.toUtf8());
    Arrangement read{.closed = whole["closed"].toVariant().toStringList()};
    for (const QJsonValue column : whole["columns"].toArray()) {
        read.columns.push_back({std::max(1.0, column["share"].toDouble())});
        for (const QJsonValue stack : column["stacks"].toArray()) {
            read.columns.back().stacks.push_back({stack["panels"].toVariant().toStringList(),
                                                  std::max(0.0, stack["share"].toDouble()), stack["staysOpen"].toBool(),
                                                  stack["isFolded"].toBool()});
        }
    }
    const QStringList known = read.panels();
    for (const QString& panel : standard.panels()) {
        const QString neighbour = standard.at(standard.placeOf(panel)).panels.front();
        if (!known.contains(panel) && known.contains(neighbour)) {
            read.at(read.placeOf(neighbour)).panels += panel;
        }
    }
    return read.panels() == standard.panels() ? std::optional(read) : std::nullopt;
}

}  // namespace planstep::ui
