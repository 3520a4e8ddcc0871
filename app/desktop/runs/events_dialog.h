#pragma once

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QTableWidget>

#include "app/services/events.h"

namespace planstep::desktop {

class EventsDialog : public QDialog {
    Q_OBJECT

public:
    /// There must be a table.
    EventsDialog(std::vector<TablePtr> tables, Settings settings, QWidget* parent);

Q_SIGNALS:
    void statementChosen(const QString& statement);

private:
    const Table& table() const { return *tables_[choice_->currentIndex()]; }
    void showEvents();
    EventGrid typedEvents() const;
    void takeTyped();
    void takeFile();

    std::vector<TablePtr> tables_;
    Settings settings_;
    QComboBox* choice_ = new QComboBox;
    QTableWidget* grid_ = new QTableWidget;
    QLabel* remark_;
};

}  // namespace planstep::desktop
