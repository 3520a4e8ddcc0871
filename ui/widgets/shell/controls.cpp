#include "ui/widgets/shell/controls.h"

#include <QMenu>
#include <QPainter>

#include "ui/render/text.h"
#include "ui/widgets/shell/style.h"

namespace planstep::ui {

QString withLiteralAmpersands(QString text) { return text.replace("&", "&&"); }

QLabel* plainLabel(const char* look, const QString& text) {
    auto* label = withLook(new QLabel, look);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* paragraphLabel(const char* look, const QString& text) {
    QLabel* label = plainLabel(look, text);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(1);
    return label;
}

QToolButton* flatButton(QAction* action) {
    auto* button = withLook(new QToolButton, "flat");
    button->setDefaultAction(action);
    return button;
}

QToolButton* spareButton(QAction* action) {
    QToolButton* button = flatButton(action);
    button->setProperty("isSpare", true);
    return button;
}

void fitRow(QBoxLayout& row, int width) {
    QList<QWidget*> spare;
    int needed = row.contentsMargins().left() + row.contentsMargins().right();
    for (int i = 0; i < row.count(); ++i) {
        QWidget* part = row.itemAt(i)->widget();
        const bool isSpare = part != nullptr && part->property("isSpare").toBool();
        const QSize least = row.stretch(i) > 0 ? row.itemAt(i)->minimumSize() : row.itemAt(i)->sizeHint();
        needed += row.spacing() + (isSpare ? part->sizeHint() : least).width();
        if (isSpare) {
            spare.prepend(part);
        }
    }
    for (QWidget* button : spare) {
        button->setVisible(needed <= width);
        needed -= needed > width ? row.spacing() + button->sizeHint().width() : 0;
    }
}

QFrame* rule(Qt::Orientation orientation) {
    auto* line = withLook(new QFrame, "rule");
    if (orientation == Qt::Horizontal) {
        line->setFixedHeight(1);
    } else {
        line->setFixedWidth(1);
    }
    return line;
}

QVBoxLayout* columnIn(QWidget* widget) {
    auto* layout = new QVBoxLayout(widget);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    return layout;
}

Caption::Caption(const char* look, const QString& text) {
    withLook(this, look)->setTextFormat(Qt::PlainText);
    setText(text);
}

void Caption::paintEvent(QPaintEvent* /*event*/) {
    const bool fits = fontMetrics().horizontalAdvance(text()) <= contentsRect().width();
    setToolTip(fits ? QString() : plainToolTip(text()));
    QPainter(this).drawText(contentsRect(), static_cast<int>(alignment()) | Qt::TextSingleLine,
                            fits ? text() : fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()));
}

ChoiceButton::ChoiceButton() {
    setPopupMode(InstantPopup);
    setMenu(new QMenu(this));
    menu()->setStyleSheet("QMenu { menu-scrollable: 1; }");
}

void ChoiceButton::setLabel(const QString& label) { setText(withLiteralAmpersands(label) + " ▾"); }

void ChoiceButton::setChoices(const QStringList& choices) {
    // One of the old actions may be the one whose signal led here.
    for (QAction* action : menu()->actions()) {
        menu()->removeAction(action);
        action->deleteLater();
    }
    for (int i = 0; i < choices.size(); ++i) {
        QAction* action = menu()->addAction(withLiteralAmpersands(choices[i]), this, [this, i] { Q_EMIT chosen(i); });
        action->setCheckable(true);
    }
}

void ChoiceButton::setCurrent(int index) {
    const QList<QAction*> actions = menu()->actions();
    for (int i = 0; i < actions.size(); ++i) {
        actions[i]->setChecked(i == index);
    }
}

}  // namespace planstep::ui
