#include "ui/widgets/sql_editor.h"

#include <QMimeData>
#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>
#include <algorithm>

#include "ui/render/text.h"
#include "ui/widgets/sql_highlighter.h"
#include "ui/widgets/style.h"

namespace planstep::ui {
namespace {

constexpr std::size_t maxMarks = 200;

/// The document counts UTF-16 units, and one for `\r\n`.
int positionOf(std::string_view text, std::size_t offset) {
    const QString before = qs(text.substr(0, offset));
    return static_cast<int>(before.size() - before.count(u"\r\n"));
}

/// `toPlainText` would turn a no-break space inside a literal into a space.
QString rawText(const QTextDocument& document) {
    return document.toRawText().replace(QChar::ParagraphSeparator, u'\n').replace(QChar::LineSeparator, u'\n');
}

}  // namespace

SqlEditor::SqlEditor() : gutter_(new QWidget(this)), highlighter_(new SqlHighlighter(document())) {
    setObjectName("editor");
    setAccessibleName(tr("SQL script"));
    setPlaceholderText(tr("Type a query, then press F5."));
    setFont(fonts::editor());
    setFrameShape(NoFrame);
    setTabStopDistance(QFontMetricsF(font()).horizontalAdvance("    "));
    setMinimumHeight(heightForLines(1));
    gutter_->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &SqlEditor::placeGutter);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
    connect(document(), &QTextDocument::contentsChange, this, [this](int /*position*/, int removed, int added) {
        if (!isRecolouring_ && removed + added > 0) {
            ++revision_;
            Q_EMIT edited();
        }
    });
}

std::string SqlEditor::script() const { return rawText(*document()).toStdString(); }

void SqlEditor::replaceScript(const QString& text) {
    QTextCursor cursor(document());
    cursor.select(QTextCursor::Document);
    cursor.insertText(text);
    moveCursor(QTextCursor::Start);
}

std::size_t SqlEditor::cursorOffset() const {
    return rawText(*document()).left(textCursor().position()).toUtf8().size();
}

void SqlEditor::moveCursorTo(std::string_view text, std::size_t offset) {
    QTextCursor cursor(document());
    cursor.setPosition(std::min(positionOf(text, offset), document()->characterCount() - 1));
    setTextCursor(cursor);
    verticalScrollBar()->setValue(cursor.block().firstLineNumber());
}

void SqlEditor::setMarks(std::string_view text, const std::vector<Mark>& marks) {
    marks_.clear();
    const int last = document()->characterCount() - 1;
    for (std::size_t i = 0; i < std::min(marks.size(), maxMarks); ++i) {
        int begin = std::min(positionOf(text, marks[i].begin), last);
        int end = std::min(std::max(positionOf(text, marks[i].end), begin + 1), last);
        // What is missing at the end of the script is marked on the last thing written.
        while (begin > 0 && (begin == end || (begin + 1 == end && document()->characterAt(begin).isSpace()))) {
            end = begin--;
        }
        QTextCursor cursor(document());
        cursor.setPosition(begin);
        cursor.setPosition(end, QTextCursor::KeepAnchor);
        marks_.emplace_back(cursor, marks[i].kind);
    }
    colourMarks();
    if (!marks_.empty()) {
        reveal(std::ranges::max_element(marks_, {}, [](const auto& mark) { return mark.second; })->first);
    }
}

int SqlEditor::heightForLines(int lines) const { return (lines * fontMetrics().lineSpacing()) + 7; }

void SqlEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
}

void SqlEditor::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        isRecolouring_ = true;
        highlighter_->rehighlight();
        isRecolouring_ = false;
        colourMarks();
    }
}

bool SqlEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched == gutter_ && event->type() == QEvent::Paint) {
        paintGutter();
        return true;
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

/// Dropped files are for the window to open.
bool SqlEditor::canInsertFromMimeData(const QMimeData* source) const {
    return !source->hasUrls() && QPlainTextEdit::canInsertFromMimeData(source);
}

void SqlEditor::placeGutter() {
    const int width = fontMetrics().horizontalAdvance(QString::number(blockCount())) + 20;
    setViewportMargins(width, 0, 0, 0);
    gutter_->setGeometry(0, 0, width, height());
}

void SqlEditor::paintGutter() {
    QPainter painter(gutter_);
    painter.setFont(font());
    painter.setPen(currentTheme().muted);
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const qreal top = blockBoundingGeometry(block).translated(contentOffset()).top();
        if (top > height()) {
            break;
        }
        painter.drawText(QRectF(0, top, gutter_->width() - 8, fontMetrics().height()), Qt::AlignRight,
                         QString::number(block.blockNumber() + 1));
    }
}

void SqlEditor::colourMarks() {
    const Theme& theme = currentTheme();
    QList<QTextEdit::ExtraSelection> selections;
    for (const auto& [cursor, kind] : marks_) {
        QTextCharFormat format;
        format.setBackground(kind == Mark::Kind::Strong ? theme.mark : theme.weakMark);
        if (kind == Mark::Kind::Error) {
            format.setBackground(theme.removedFill);
            format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
            format.setUnderlineColor(theme.removed);
        }
        selections.append({cursor, format});
    }
    setExtraSelections(selections);
}

void SqlEditor::reveal(const QTextCursor& place) {
    QTextCursor start(document());
    start.setPosition(place.selectionStart());
    const QRect area = cursorRect(start);
    if (area.top() < 0 || area.bottom() > viewport()->height()) {
        const QTextLine line = start.block().layout()->lineForTextPosition(start.positionInBlock());
        const int lineNumber = start.block().firstLineNumber() + (line.isValid() ? line.lineNumber() : 0);
        verticalScrollBar()->setValue(lineNumber - ((verticalScrollBar()->pageStep() - 1) / 2));
    }
}

}  // namespace planstep::ui
