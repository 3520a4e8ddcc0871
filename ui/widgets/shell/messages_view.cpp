#include "ui/widgets/shell/messages_view.h"

#include <QPlainTextEdit>
#include <QPushButton>
#include <algorithm>

#include "ui/render/text.h"
#include "ui/widgets/shell/controls.h"
#include "ui/widgets/shell/style.h"

namespace planstep::ui {
namespace {

constexpr std::size_t maxReports = 100;

}  // namespace

MessagesView::MessagesView() {
    setObjectName("messages");
    setAccessibleName(tr("Messages"));
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setReports({});
}

void MessagesView::setReports(const std::vector<Report>& reports) {
    auto* sheet = withLook(new QWidget, "sheet");
    auto* column = new QVBoxLayout(sheet);
    column->setContentsMargins(12, 9, 12, 9);
    column->setSpacing(9);
    for (std::size_t i = 0; i < std::min(reports.size(), maxReports); ++i) {
        column->addWidget(rowOf(reports[i]));
    }
    if (reports.empty()) {
        column->addWidget(plainLabel("muted", tr("No errors or notices.")));
    } else if (reports.size() > maxReports) {
        column->addWidget(plainLabel("muted", tr("… and %1 more").arg(reports.size() - maxReports)));
    }
    column->addStretch();
    // A button on the old sheet may be the one whose click led here.
    if (QWidget* old = takeWidget()) {
        old->deleteLater();
    }
    setWidget(sheet);
}

QWidget* MessagesView::rowOf(const Report& report) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(10);
    QLabel* kind = report.isError ? plainLabel("failure", tr("Error")) : plainLabel("notice", tr("Notice"));
    kind->setMinimumWidth(44);
    layout->addWidget(kind, 0, Qt::AlignTop);
    auto* texts = new QVBoxLayout;
    texts->setSpacing(2);
    texts->addWidget(paragraphLabel("message", shortened(report.text, 4000)));
    layout->addLayout(texts, 1);
    if (!report.remedy.isEmpty()) {
        QLabel* statement = paragraphLabel("muted", report.remedy);
        statement->setFont(fonts::code());
        texts->addWidget(statement);
        auto* button = new QPushButton(tr("Apply"));
        button->setToolTip(tr("Add this statement to the script, and plan again"));
        connect(button, &QPushButton::clicked, this, [this, remedy = report.remedy] { Q_EMIT remedyChosen(remedy); });
        layout->addWidget(button, 0, Qt::AlignTop);
    }
    if (!report.listing.isEmpty()) {
        constexpr int mostLines = 20;
        auto* listing = new QPlainTextEdit(report.listing);
        listing->setReadOnly(true);
        listing->setFont(fonts::code());
        listing->setLineWrapMode(QPlainTextEdit::NoWrap);
        listing->setFixedHeight((std::min(listing->blockCount(), mostLines) + 2) *
                                listing->fontMetrics().lineSpacing());
        texts->addWidget(listing);
    }
    return row;
}

}  // namespace planstep::ui
