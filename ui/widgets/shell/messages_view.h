#pragma once

#include <QScrollArea>
#include <vector>

namespace planstep::ui {

/// An error or a notice for the user.
struct Report {
    bool isError = false;
    QString text;
    /// A statement that acts on it, or empty.
    QString remedy;
    /// Lines that must keep their form, such as a plan; or empty.
    QString listing;
};

class MessagesView : public QScrollArea {
    Q_OBJECT

public:
    MessagesView();

    void setReports(const std::vector<Report>& reports);

Q_SIGNALS:
    void remedyChosen(const QString& statement);

private:
    QWidget* rowOf(const Report& report);
};

}  // namespace planstep::ui
