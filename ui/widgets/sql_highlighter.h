#pragma once

#include <QSyntaxHighlighter>

namespace planstep::ui {

/// Colours keywords, literals and comments. It must cope with half-typed text, so it does not use the parser.
class SqlHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override;

private:
    /// Colours from `begin` through the end of a comment or quoted text, which may lie on a later line.
    int highlightEnclosed(const QString& text, int begin, int searchFrom, int enclosure);
};

}  // namespace planstep::ui
