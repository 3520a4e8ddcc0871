#pragma once

#include <QPlainTextEdit>
#include <cstdint>
#include <string>
#include <vector>

namespace planstep::ui {

class SqlHighlighter;

/// Edits a script. Places are bytes of UTF-8, as everywhere outside the window, and count in the `text`
/// that comes with them: the script as it was read, whatever its line breaks.
class SqlEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    struct Mark {
        enum class Kind : std::uint8_t { Weak, Strong, Error };

        std::size_t begin = 0;
        std::size_t end = 0;
        Kind kind = Kind::Weak;
    };

    SqlEditor();

    /// With `\n` for every line break.
    std::string script() const;
    /// One undo brings the old text back.
    void replaceScript(const QString& text);

    /// Counts edits. The document's own count also grows when the colours change.
    int revision() const { return revision_; }

    std::size_t cursorOffset() const;
    /// Also scrolls that line to the top, if the script is longer than the view.
    void moveCursorTo(std::string_view text, std::size_t offset);

    /// The first of the strongest is brought into view.
    void setMarks(std::string_view text, const std::vector<Mark>& marks);

    int heightForLines(int lines) const;

Q_SIGNALS:
    /// Unlike `textChanged`, not for a change of colours.
    void edited();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool canInsertFromMimeData(const QMimeData* source) const override;

private:
    void placeGutter();
    void paintGutter();
    void colourMarks();
    void reveal(const QTextCursor& place);

    QWidget* gutter_;
    SqlHighlighter* highlighter_;
    std::vector<std::pair<QTextCursor, Mark::Kind>> marks_;
    int revision_ = 0;
    bool isRecolouring_ = false;
};

}  // namespace planstep::ui
