#pragma once

#include <QCoreApplication>
#include <QFontMetricsF>
#include <QString>
#include <QStringList>
#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "core/trace/cost.h"
#include "core/types/message.h"

namespace planstep::ui {

/// Gives `tr()` to functions outside a class.
struct Text {
    Q_DECLARE_TR_FUNCTIONS(planstep::ui::Text)
};

inline QString qs(std::string_view utf8) { return QString::fromUtf8(QByteArrayView(utf8)); }
QStringList qs(const std::vector<std::string>& utf8);

/// The one way a `Message` becomes visible. Its template is looked up in the translation context `Message`.
QString messageText(const Message& message);

/// `52,000`, `1.6×10¹⁸`.
QString quantityText(double value);
/// `8 × (4 + 52,000)`.
QString numbersText(const Formula& formula);
/// `1 row`, `52,000 rows`.
QString rowsText(std::size_t rows);
QString durationText(double milliseconds);

/// One word for where a number came from: `measured`, `assumed`.
QString provenanceWord(Provenance provenance);
QString provenanceSentence(Provenance provenance);

struct CostPart {
    QString name;
    double Cost::* member = nullptr;
};
/// In the order in which they decide between two plans.
std::array<CostPart, 5> costParts();

/// At most `length` characters, the last of them an ellipsis if any were cut.
QString shortened(const QString& text, qsizetype length);

/// With a dash for each line break.
QString onOneLine(const QString& text);

/// Qt reads a tool tip as HTML if it looks like HTML. This one shows `text` as it is.
QString plainToolTip(const QString& text);

/// Breaks at spaces, else between the words of a name, else anywhere. A column keeps its `$3` beside it.
/// What does not fit in `maxLines` gives way to an ellipsis.
QStringList wrapped(const QString& text, const QFontMetricsF& metrics, qreal width, int maxLines);

/// `, 3 late rows dropped`, or nothing for none.
QString lateRowsText(std::uint64_t rows);

}  // namespace planstep::ui
