#pragma once

#include <QAbstractTableModel>
#include <QTableView>

#include "core/storage/column_table.h"

namespace planstep::ui {

/// Reads each cell when it is shown, so its cost does not depend on the number of rows.
class ResultsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    void setRows(ColumnTablePtr rows);

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    /// `Qt::EditRole` is the whole text; what is displayed is one line.
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QVariant alignmentOf(int column) const;

    ColumnTablePtr rows_;
};

class ResultsView : public QTableView {
    Q_OBJECT

public:
    ResultsView();

    /// Null shows the placeholder.
    void setRows(ColumnTablePtr rows);
    void setPlaceholder(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void sizeColumns();

    ResultsModel* model_;
    QString placeholder_;
};

}  // namespace planstep::ui
