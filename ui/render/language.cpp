#include "ui/render/language.h"

#include <QRegularExpression>

#include "ui/render/text.h"

namespace planstep::ui {
namespace {

/// What `trace::Search::decidedBy` may hold, for lupdate to find.
[[maybe_unused]] constexpr const char* decidingCosts[] = {QT_TRANSLATE_NOOP("Message", "cpu"),
                                                          QT_TRANSLATE_NOOP("Message", "memory, network and io"),
                                                          QT_TRANSLATE_NOOP("Message", "rows")};

/// A rule may string several templates together, a sentence each.
QString translatedPattern(const std::string& pattern) {
    if (QString whole = plannerWords(pattern); whole != qs(pattern)) {
        return whole;
    }
    static const QRegularExpression betweenSentences(R"((?<=\.) )");
    QStringList sentences = qs(pattern).split(betweenSentences);
    for (QString& sentence : sentences) {
        sentence = plannerWords(sentence.toStdString());
    }
    return sentences.join(u' ');
}

/// The planner ends a list of tables with `and t3`, and a long list of anything with `and 5 more`.
QString translatedArgument(const Message::Argument& argument) {
    static const QRegularExpression longList(R"(^(.+) and (\d+) more$)");
    static const QRegularExpression tables(R"(^(\S+(?:, \S+)*) and (\S+)$)");
    const bool isText = argument.kind == Message::Argument::Kind::Text;
    QString text = isText ? plannerWords(argument.text) : qs(argument.text);
    if (const auto list = longList.match(text); list.hasMatch()) {
        return Text::tr("%1 and %2 more").arg(list.captured(1), list.captured(2));
    }
    if (const auto list = tables.match(text); isText && list.hasMatch()) {
        return Text::tr("%1 and %2").arg(list.captured(1), list.captured(2));
    }
    return text;
}

}  // namespace

QString plannerWords(const std::string& english) { return QCoreApplication::translate("Message", english.c_str()); }

Message translated(Message message) {
    message.pattern = translatedPattern(message.pattern).toStdString();
    for (Message::Argument& argument : message.arguments) {
        argument.text = translatedArgument(argument).toStdString();
    }
    return message;
}

}  // namespace planstep::ui
