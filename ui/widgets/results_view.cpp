#include "ui/widgets/results_view.h"

#include <QHeaderView>
#include <QPainter>
#include <algorithm>
#include <limits>

#include "core/types/value_text.h"
#include "ui/render/text.h"
#include "ui/widgets/style.h"

namespace planstep::ui {
namespace {

constexpr int cellHeight = 23;
/// Qt's headers add up the heights of all rows in an int.
constexpr std::size_t maxRows = std::numeric_limits<int>::max() / cellHeight;
constexpr qsizetype longestCell = 300;

}  // namespace

void ResultsModel::setRows(ColumnTablePtr rows) {
    beginResetModel();
    rows_ = std::move(rows);
    endResetModel();
}

int ResultsModel::rowCount(const QModelIndex& parent) const {
    return rows_ && !parent.isValid() ? static_cast<int>(std::min(rows_->rowCount(), maxRows)) : 0;
}

int ResultsModel::columnCount(const QModelIndex& parent) const {
    return rows_ && !parent.isValid() ? static_cast<int>(rows_->fields().size()) : 0;
}

QVariant ResultsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const auto value = [&] { return rows_->valueAt(index.row(), index.column()); };
    const auto text = [&] { return qs(formatValue(value(), rows_->fields()[index.column()].type)); };
    switch (role) {
        case Qt::DisplayRole: return shortened(text(), longestCell).replace(u'\n', u'↵');
        case Qt::EditRole: return text();
        case Qt::ToolTipRole: return value().isString() ? plainToolTip(text()) : QString();
        case Qt::TextAlignmentRole: return alignmentOf(index.column());
        case Qt::ForegroundRole: return value().isNull() ? currentTheme().muted : currentTheme().text;
        case Qt::FontRole: {
            QFont font = fonts::code();
            font.setItalic(value().isNull());
            return font;
        }
        default: return {};
    }
}

QVariant ResultsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical || section < 0 || section >= columnCount({})) {
        return role == Qt::TextAlignmentRole ? QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter)
                                             : QAbstractTableModel::headerData(section, orientation, role);
    }
    const Field& field = rows_->fields()[section];
    switch (role) {
        case Qt::DisplayRole: return qs(field.name);
        case Qt::ToolTipRole: return plainToolTip(qs(field.name + ' ' + sqlName(field.type)));
        case Qt::TextAlignmentRole: return alignmentOf(section);
        default: return {};
    }
}

QVariant ResultsModel::alignmentOf(int column) const {
    return QVariant::fromValue((rows_->fields()[column].type.isNumber() ? Qt::AlignRight : Qt::AlignLeft) |
                               Qt::AlignVCenter);
}

ResultsView::ResultsView() : model_(new ResultsModel(this)) {
    setObjectName("results");
    setAccessibleName(tr("Results"));
    QTableView::setModel(model_);
    setFrameShape(NoFrame);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setEditTriggers(NoEditTriggers);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->setMinimumSectionSize(cellHeight);
    verticalHeader()->setDefaultSectionSize(cellHeight);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->setHighlightSections(false);
        header->setSectionsClickable(false);
    }
}

void ResultsView::setRows(ColumnTablePtr rows) {
    model_->setRows(std::move(rows));
    sizeColumns();
    scrollToTop();
}

void ResultsView::setPlaceholder(const QString& text) {
    placeholder_ = text;
    viewport()->update();
}

void ResultsView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (model_->rowCount({}) == 0) {
        QPainter painter(viewport());
        painter.setPen(currentTheme().muted);
        painter.drawText(viewport()->rect().adjusted(12, 8, -12, -8), Qt::AlignCenter | Qt::TextWordWrap,
                         model_->columnCount({}) == 0 ? placeholder_ : tr("No rows."));
    }
}

/// From the first rows alone, and from fewer of them the wider the table is.
void ResultsView::sizeColumns() {
    const int columns = model_->columnCount({});
    const int sampled = std::min({model_->rowCount({}), 100, 1 + (4000 / std::max(columns, 1))});
    const QFontMetrics cellMetrics(fonts::code());
    const QFontMetrics headerMetrics(fonts::strong());
    for (int column = 0; column < columns; ++column) {
        int width =
            headerMetrics.horizontalAdvance(model_->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
        for (int row = 0; row < sampled; ++row) {
            width = std::max(width, cellMetrics.horizontalAdvance(model_->index(row, column).data().toString()));
        }
        setColumnWidth(column, std::clamp(width + 22, 84, 380));
    }
}

}  // namespace planstep::ui
