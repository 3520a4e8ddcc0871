#include <QMenuBar>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSettings>
#include <QXmlStreamReader>
#include <set>

#include "app/services/reference/rule_reference.h"
#include "tests/ui/support/window_driver.h"
#include "ui/render/language.h"
#include "ui/render/text.h"
#include "ui/widgets/reference/rule_reference_view.h"

using namespace planstep;
using testing::WindowDriver;

namespace {

QString pageText(WindowDriver& user) { return user.find<QTextBrowser>("referencePage").toPlainText(); }

/// The reference is a window of its own, which takes the keyboard.
void openReference(WindowDriver& user, Qt::KeyboardModifiers modifiers = {}) {
    user.window().activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&user.window()));
    user.press(Qt::Key_F1, modifiers);
    QVERIFY(QTest::qWaitForWindowActive(&user.find<QDialog>("ruleReference")));
}

struct Translation {
    QString context;
    QString source;
    /// Empty while it is unfinished.
    QString text;
};

std::vector<Translation> chineseTranslations() {
    QFile file(QStringLiteral(PLANSTEP_SOURCE_DIR "/resources/translations/planstep_zh_CN.ts"));
    file.open(QFile::ReadOnly);
    std::vector<Translation> translations;
    QString context;
    for (QXmlStreamReader reader(&file); !reader.atEnd();) {
        if (reader.readNext() != QXmlStreamReader::StartElement) {
            continue;
        }
        if (reader.name() == u"name") {
            context = reader.readElementText();
        } else if (reader.name() == u"source") {
            translations.push_back({context, reader.readElementText()});
        } else if (reader.name() == u"translation" && !reader.attributes().hasAttribute("type")) {
            translations.back().text = reader.readElementText(QXmlStreamReader::IncludeChildElements);
        }
    }
    return translations;
}

/// Its `%1` and `%n`, the patterns of a file filter, and names from code such as `ProjectRemoveRule`.
QStringList fixedPartsOf(const QString& text) {
    static const QRegularExpression part(R"(%L?[\dn]|\*\.\w+|;;|[A-Z]\w+Rule\b|\b(table|planstep)(\.[a-z-]+)+)");
    QStringList parts;
    for (const QRegularExpressionMatch& match : part.globalMatch(text)) {
        parts += match.captured();
    }
    parts.sort();
    parts.removeDuplicates();
    return parts;
}

}  // namespace

class ReferenceTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { testing::useDefaultSettings(); }
    void cleanup() {
        QSettings().remove("language");
        desktop::installLanguage("en");
    }

    void f1ExplainsTheStep() {
        WindowDriver user;
        user.openWalkthrough();
        const ui::Outline& variables = user.find<ui::OutlineView>("variables").outline();
        QCOMPARE(variables[1].item.toolTip, "the join's type");

        openReference(user);
        QCOMPARE(user.text("referenceTitle"), "JoinConditionEqualityTransferRule");
        for (const char* part :
             {"Equality is transitive", "It runs in batch mode only.", "not INNER or SEMI", "equiFiltersToOpt",
              "rules.logical.JoinConditionEqualityTransferRule", "FROM orders"}) {
            QVERIFY2(pageText(user).contains(part), part);
        }
    }

    void searchesNamesAndThenText() {
        WindowDriver user;
        openReference(user, Qt::ShiftModifier);
        QCOMPARE(user.lines("referenceRules").filter("temporal_join_rewrite"), {"temporal_join_rewrite | 2"});

        user.typeKeys("batchexec HASHJOIN");
        QCOMPARE(user.lines("referenceRules").mid(0, 2), QStringList({"In the name", " BatchPhysicalHashJoinRule"}));
        QVERIFY(pageText(user).contains("BatchExecHashJoinRule"));

        auto& search = user.find<QLineEdit>("referenceSearch");
        search.setText("hasConstantShuffleKey");
        QCOMPARE(user.lines("referenceRules"),
                 QStringList({"In the text", " EnforceLocalHashAggRule", " EnforceLocalSortAggRule"}));
        user.clickRow("referenceRules", "EnforceLocalSortAggRule");
        search.clear();
        QCOMPARE(user.text("referenceTitle"), "EnforceLocalSortAggRule");

        search.setText("<b>nothing");
        QCOMPARE(pageText(user), "No rule mentions all those words.");
        QVERIFY(!user.find<QPushButton>("openExample").isEnabled());
    }

    void anExampleLeavesTheUsersWorkAlone() {
        WindowDriver user;
        user.drop({user.write("orders.csv", "mine\n7\n")});
        user.type("SELECT mine + 1 FROM orders");
        openReference(user, Qt::ShiftModifier);
        user.typeKeys("FlinkFilterIntoJoinRule");
        QVERIFY(pageText(user).contains("r.amount > 100 AND o.id < 500"));
        user.click(user.find<QPushButton>("openExample"));
        QCOMPARE(user.services().state.step()->rule, "FlinkFilterIntoJoinRule");

        user.find<QAction>("closeTab").trigger();
        user.settle();
        QCOMPARE(user.services().documents.script()->text, "SELECT mine + 1 FROM orders");
        user.desktop().bench.commands.runQuery();
        user.settle();
        QCOMPARE(user.sortedResults(), {"8"});
    }

    void anExampleOpensAtItsRulesStep() {
        WindowDriver user;
        for (const char* rule : {"BatchPhysicalSortMergeJoinRule", "StreamPhysicalSortRule", "BatchPhysicalSinkRule",
                                 "FaultyNotInAntiJoinRule"}) {
            user.desktop().reference.openExample(rule);
            user.settle();
            const trace::Step* step = user.services().state.step();
            QCOMPARE(step != nullptr ? step->rule : "none", rule);
        }
    }

    void translationsKeepTheirPlaceholders() {
        const std::vector<Translation> translations = chineseTranslations();
        QVERIFY(translations.size() > 1000);
        for (const auto& [context, source, text] : translations) {
            QVERIFY2(text.isEmpty() || fixedPartsOf(text) == fixedPartsOf(source), qPrintable(source));
        }
    }

    void everyDescriptionIsOfferedForTranslation() {
        std::set<QString> offered;
        for (const Translation& translation : chineseTranslations()) {
            if (translation.context == "Rule") {
                offered.insert(translation.source);
            }
        }
        for (const RuleEntry& entry : ruleReference()) {
            std::vector texts{entry.rule->summary, entry.rule->whySafe, entry.rule->declines};
            for (const RuleVariable& variable : entry.rule->variables + entry.searchVariables) {
                texts.push_back(variable.meaning);
            }
            for (const std::string_view text : texts) {
                QVERIFY2(!ui::qs(text).contains(QRegularExpression("[a-z] ")) || offered.contains(ui::qs(text)),
                         qPrintable("run ./dev translations for: " + ui::qs(text)));
            }
        }
    }

    void theLanguageFollowsTheLocaleOrTheMenu() {
        if (desktop::availableLanguages().size() == 1) {
            QSKIP("built without Qt's Linguist tools");
        }
        QCOMPARE(desktop::languageFor({"fr-FR", "zh-Hans-SG", "en-US"}), "zh_CN");
        QCOMPARE(desktop::languageFor({"en-GB", "zh-CN"}), "en");
        QCOMPARE(desktop::languageFor({"zh-TW"}), "en");
    }

    void aChangeOfLanguageKeepsTheWork() {
        if (desktop::availableLanguages().size() == 1) {
            QSKIP("built without Qt's Linguist tools");
        }
        WindowDriver user;
        user.find<QMenu>("lessonsMenu").actions().at(1)->trigger();
        user.settle();
        user.press(Qt::Key_BracketRight, Qt::ControlModifier);
        user.find<ui::CodeEditor>("editor").insertPlainText("-- mine\n");
        user.press(Qt::Key_Return, Qt::ControlModifier);
        user.services().state.setPosition({1});
        user.press(Qt::Key_F9);
        const auto work = [&] {
            return QStringList{user.find<ui::CodeEditor>("editor").toPlainText(), user.text("stepTitle"),
                               QString::number(user.lines("breakpoints").size()),
                               QString::number(user.services().lesson.page)} +
                   user.sortedResults();
        };
        const QStringList before = work();
        user.triggerRebuild("language:zh_CN");
        QCOMPARE(user.window().menuBar()->actions().front()->text(), "文件(&F)");
        QCOMPARE(work(), before);
        QVERIFY(user.panel("lesson").isVisible() && user.panel("lesson").heading().contains("等值"));
        user.find<ui::CodeEditor>("editor").undo();
        QVERIFY(!user.find<ui::CodeEditor>("editor").toPlainText().contains("mine"));
    }

    void theWindowSpeaksChinese() {
        if (desktop::availableLanguages().size() == 1) {
            QSKIP("built without Qt's Linguist tools");
        }
        testing::useLanguage("zh_CN");
        WindowDriver user;
        user.openWalkthrough();
        QCOMPARE(user.window().menuBar()->actions().front()->text(), "文件(&F)");
        QVERIFY(user.selectedStep().contains("JoinConditionEqualityTransferRule"));
        QVERIFY(user.text("sentence").startsWith("4 列必须全部相等"));
        QVERIFY(user.lines("variables").contains("joinType | INNER"));
        openReference(user);
        QVERIFY(pageText(user).contains("相等具有传递性"));

        QCOMPARE(ui::messageText({"The %1 is the only alternative.", {arg::text("lookup join")}}),
                 "查找连接是唯一的候选方案。");
        QCOMPARE(ui::messageText({"The sink writes the rows to %1.", {arg::table("sort")}}), "Sink 将行写入 sort。");
        const auto x = arg::code("x");
        QCOMPARE(ui::messageText(
                     {"%3 moves into the join's condition.\n%4 now filters %5 before the join.",
                      {x, x, x, arg::andMore(arg::code("a AND b"), 2), arg::andLast(arg::text("t1, t2"), "t3")}}),
                 "x 移入连接条件。 a AND b 及另外 2 项 改在连接之前过滤 t1, t2 和 t3。");
        // The user's own text only looks like a list.
        QCOMPARE(ui::messageText({"%1", {arg::text("salt and pepper")}}), "salt and pepper");
    }
};

QTEST_MAIN(ReferenceTest)
#include "reference_test.moc"
