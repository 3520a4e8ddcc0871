#include "app/desktop/results_export_controller.h"

#include <QFileDialog>
#include <algorithm>
#include <array>

#include "ui/render/text.h"

namespace planstep::desktop {
namespace {

struct FileKind {
    RowFormat format;
    const char* suffix;
    const char* filter;
};

constexpr std::array fileKinds{
    FileKind{RowFormat::Csv, "csv", "CSV (*.csv)"}, FileKind{RowFormat::Json, "json", "JSON (*.json)"},
    FileKind{RowFormat::Markdown, "md", "Markdown (*.md)"}, FileKind{RowFormat::Tsv, "tsv", "TSV (*.tsv)"}};

const FileKind& kindOfFilter(const QString& filter) {
    const auto* kind = std::ranges::find_if(fileKinds, [&](const FileKind& each) { return filter == each.filter; });
    return kind != fileKinds.end() ? *kind : fileKinds.front();
}

/// A suffix that the user typed counts for more than the list of file types.
RowFormat formatOf(const QString& file, const QString& filter) {
    const auto* named = std::ranges::find_if(fileKinds, [suffix = QFileInfo(file).suffix().toLower()](
                                                            const FileKind& kind) { return suffix == kind.suffix; });
    return named != fileKinds.end() ? named->format : kindOfFilter(filter).format;
}

}  // namespace

ResultsExportController::ResultsExportController(Workbench& bench, RunController& runs)
    : Controller(bench), view_(runs.results()), exporting_(workers(), reporter()) {
    window().menu(Menu::Run).addSeparator();
    QAction* command = window().addCommand(
        Menu::Run, {"exportResults", tr("&Export Results…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_E}, tr("Export…")},
        [this] { askToExport(); });
    runs.resultsHeader().addWidget(ui::flatButton(command));
    view_.addAction(command);

    // A second export would end the first.
    const auto enable = [this, command] { command->setEnabled(view_.results().rows() && !exporting_.isActive()); };
    connect(&workers(), &Workers::activityChanged, this, enable);
    connect(&view_.results(), &QAbstractItemModel::modelReset, this, enable);
    enable();
}

void ResultsExportController::askToExport() {
    auto* dialog = new QFileDialog(&window(), tr("Export Results"), lastFolder_);
    dialog->setObjectName("exportDialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    QStringList filters;
    for (const FileKind& kind : fileKinds) {
        filters += kind.filter;
    }
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix(fileKinds.front().suffix);
    dialog->selectFile("results.csv");
    connect(dialog, &QFileDialog::filterSelected, dialog,
            [dialog](const QString& filter) { dialog->setDefaultSuffix(kindOfFilter(filter).suffix); });
    connect(dialog, &QFileDialog::fileSelected, this, [this, dialog](const QString& file) {
        lastFolder_ = QFileInfo(file).absolutePath();
        exportTo(file, formatOf(file, dialog->selectedNameFilter()));
    });
    dialog->open();
}

void ResultsExportController::exportTo(const QString& file, RowFormat format) {
    const ui::ResultsModel& shown = view_.results();
    if (!shown.rows()) {
        return;
    }
    exporting_.start(
        tr("Exporting %1…").arg(QFileInfo(file).fileName()),
        [rows = TableExcerpt::whole(shown.rows(), shown.order()), format,
         path = QFileInfo(file).filesystemAbsoluteFilePath()](const std::stop_token& stop) {
            exportRows(rows, format, path, stop);
            return rows.rowCount();
        },
        [this, file](std::size_t rows) { window().setStatus(tr("Exported %1 to %2").arg(ui::rowsText(rows), file)); });
}

}  // namespace planstep::desktop
