#include "ui/render/text.h"

#include <QLocale>
#include <algorithm>

#include "ui/render/language.h"
#include "ui/render/plain/plain_text.h"

namespace planstep::ui {
namespace {

/// Chinese has no spaces, and may break before any character that is no punctuation.
bool breaksAtSpace(const QString& text, qsizetype at) {
    return (text[at - 1] == u' ' && text[at] != u'$') || text[at].script() == QChar::Script_Han;
}

bool breaksInName(const QString& text, qsizetype at) {
    return QStringView(u"._,(/ ").contains(text[at - 1]) || (text[at - 1].isLower() && text[at].isUpper());
}

/// Where the line that starts at `begin` ends.
qsizetype lineEnd(const QString& text, qsizetype begin, const QFontMetricsF& metrics, qreal width) {
    qsizetype atSpace = 0;
    qsizetype inName = 0;
    qreal used = 0;
    for (qsizetype at = begin; at < text.size();) {
        const qsizetype length = text[at].isHighSurrogate() ? 2 : 1;
        used += length == 1 ? metrics.horizontalAdvance(text[at]) : metrics.horizontalAdvance(text.mid(at, length));
        if (at > begin) {
            atSpace = breaksAtSpace(text, at) ? at : atSpace;
            inName = breaksInName(text, at) ? at : inName;
            if (used > width && text[at] != u' ') {
                return atSpace > 0 ? atSpace : (inName > 0 ? inName : at);
            }
        }
        at += length;
    }
    return text.size();
}

}  // namespace

QStringList qs(const std::vector<std::string>& utf8) {
    QStringList texts;
    for (const std::string& each : utf8) {
        texts += qs(each);
    }
    return texts;
}

QString messageText(const Message& message) {
    return qs((languageCode() == "en" ? message : translated(message)).toString());
}

QString quantityText(double value) { return qs(typesetQuantity(value)); }

QString numbersText(const Formula& formula) { return qs(typesetNumbers(formula)); }

QString lateRowsText(std::uint64_t rows) {
    return rows == 0   ? QString()
           : rows == 1 ? Text::tr(", 1 late row dropped")
                       : Text::tr(", %1 late rows dropped").arg(rows);
}

QString rowsText(std::size_t rows) {
    return rows == 1 ? Text::tr("1 row")
                     : Text::tr("%1 rows").arg(QLocale(QLocale::English).toString(static_cast<qulonglong>(rows)));
}

QString durationText(double milliseconds) {
    if (milliseconds >= 1000) {
        return Text::tr("%1 s").arg(milliseconds / 1000, 0, 'f', 1);
    }
    return Text::tr("%1 ms").arg(milliseconds, 0, 'f', milliseconds < 1 ? 2 : (milliseconds < 10 ? 1 : 0));
}

QString provenanceWord(Provenance provenance) {
    switch (provenance) {
        case Provenance::Measured: return Text::tr("measured");
        case Provenance::SetByUser: return Text::tr("set by you");
        case Provenance::Default: return Text::tr("assumed");
        case Provenance::Derived: break;
    }
    return Text::tr("derived");
}

QString provenanceSentence(Provenance provenance) {
    switch (provenance) {
        case Provenance::Measured: return Text::tr("Rests on statistics measured from the rows.");
        case Provenance::SetByUser: return Text::tr("Rests on statistics that you set.");
        case Provenance::Default: return Text::tr("Rests on one of Flink's defaults, for want of statistics.");
        case Provenance::Derived: break;
    }
    return Text::tr("Follows from the query alone.");
}

std::array<CostPart, 5> costParts() {
    return {{{Text::tr("cpu"), &Cost::cpu},
             {Text::tr("memory"), &Cost::memory},
             {Text::tr("network"), &Cost::network},
             {Text::tr("io"), &Cost::io},
             {Text::tr("rows"), &Cost::rows}}};
}

QString shortened(const QString& text, qsizetype length) {
    return text.size() <= length ? text : text.left(length - 1) + u'…';
}

QString onOneLine(const QString& text) { return text.split(u'\n', Qt::SkipEmptyParts).join(" — ").simplified(); }

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? QString()
                          : "<p style='white-space:pre-wrap'>" + shortened(text, 2000).toHtmlEscaped() + "</p>";
}

QStringList wrapped(const QString& text, const QFontMetricsF& metrics, qreal width, int maxLines) {
    constexpr qsizetype longestLine = 400;
    QString flat = shortened(text, longestLine * maxLines);
    for (QChar& character : flat) {
        character = QChar(visibleCharacter(character.unicode()));
    }
    if (flat.size() < longestLine && metrics.horizontalAdvance(flat) <= width) {
        return {flat};
    }
    QStringList lines;
    for (qsizetype begin = 0; begin < flat.size();) {
        if (lines.size() + 1 == maxLines) {
            lines += metrics.elidedText(flat.mid(begin, longestLine), Qt::ElideRight, width);
            break;
        }
        const qsizetype end = lineEnd(flat, begin, metrics, width);
        lines += flat.mid(begin, end - begin).trimmed();
        begin = end;
    }
    return lines;
}

}  // namespace planstep::ui
