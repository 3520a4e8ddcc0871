#include "ui/widgets/tables_outline.h"

#include <set>

#include "ui/render/text.h"

namespace planstep::ui {
namespace {

QString noteOn(const Table& table) {
    const std::string connector = table.connector();
    if (!table.source) {
        return Text::tr("%1, no rows here").arg(qs(connector));
    }
    QStringList parts;
    if (connector == "sqlite") {
        parts += "SQLite";
    }
    if (const std::optional<std::size_t> rows = table.source->knownRowCount()) {
        parts += rowsText(*rows);
    }
    return parts.isEmpty() ? Text::tr("not read yet") : parts.join(", ");
}

int addTable(Outline& outline, const std::string& name, const QString& note, const std::string& toolTip = {}) {
    return outline.add(Outline::root,
                       {.text = qs(name), .note = note, .face = OutlineItem::Face::Strong, .toolTip = qs(toolTip)});
}

void addColumn(Outline& outline, int table, const std::string& name, const std::string& type) {
    const QStringList label{outline[table].item.text + u'.' + qs(name)};
    outline.add(table, {.text = qs(name), .note = qs(type), .payload = label});
}

}  // namespace

Outline tablesOutline(const Catalog& catalog) {
    Outline outline;
    for (const TablePtr& table : catalog.tables()) {
        const auto path = table->options.find("path");
        const int row = addTable(outline, table->name.name, noteOn(*table),
                                 path == table->options.end() ? table->name.toString() : path->second);
        for (const DeclaredColumn& column : table->columns) {
            addColumn(outline, row, column.name, sqlName(column.type));
        }
    }
    for (const ViewPtr& view : catalog.views()) {
        addTable(outline, view->name.name, Text::tr("view"), std::string(view->query.text()));
    }
    return outline;
}

Outline tablesOutline(const trace::Trace& trace) {
    Outline outline;
    std::set<std::string_view> listed;
    // The first scan of a table is the one as written, with all its columns.
    for (const trace::Node& node : trace.nodes) {
        if (node.inputs.empty() && !node.table.empty() && listed.insert(node.table).second) {
            const int row = addTable(outline, node.table, Text::tr("in the trace"));
            for (const trace::Column& column : node.columns) {
                addColumn(outline, row, column.name, column.type);
            }
        }
    }
    return outline;
}

}  // namespace planstep::ui
