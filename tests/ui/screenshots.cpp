#include <QAbstractButton>
#include <QDir>
#include <QLoggingCategory>
#include <QSettings>
#include <cstdio>

#include "tests/ui/support/window_driver.h"

/// Makes the pictures of the manual by using the window: `planstep-screenshots FOLDER`.
namespace {

using namespace planstep;
using testing::WindowDriver;

void openShop(WindowDriver& user, const QString& query) {
    desktop::ScriptTab tab = desktop::openSample(desktop::samplePath("shop/shop.sql"), {});
    tab.text = query;
    user.services().documents.open(tab);
    user.press(Qt::Key_F5, Qt::ControlModifier);
}

void walkthrough(WindowDriver& user) {
    user.window().resize(1440, 900);
    user.openWalkthrough();
}

void alternatives(WindowDriver& user) {
    openShop(user, "SELECT c.name, o.total\nFROM orders o JOIN customers c ON o.customer_id = c.id;");
    user.clickRow("steps", "BatchPhysicalHashJoinRule");
    user.panel("alternatives").bringUp(0.3);
}

void search(WindowDriver& user) {
    openShop(user,
             "SET 'table.optimizer.join-reorder-enabled' = 'true';\n"
             "SELECT c.name, p.name FROM order_items i JOIN orders o ON i.order_id = o.id\n"
             "JOIN customers c ON o.customer_id = c.id JOIN products p ON i.product_id = p.id\n"
             "JOIN refunds r ON r.order_id = o.id;");
    user.clickRow("steps", "FlinkJoinReorderRule");
    user.press(Qt::Key_6, Qt::AltModifier);
}

void query(WindowDriver& user) {
    openShop(user,
             "SELECT city, COUNT(*), SUM(total)\nFROM orders o JOIN customers c ON o.customer_id = c.id\nGROUP BY "
             "city\nORDER BY 3 DESC;");
    user.press(Qt::Key_F12, Qt::ShiftModifier);
    user.press(Qt::Key_Return, Qt::ControlModifier);
    user.press(Qt::Key_7, Qt::AltModifier);
}

void run(WindowDriver& user) {
    openShop(user, "SELECT placed, total FROM orders WHERE customer_id = 1;");
    user.press(Qt::Key_Return, Qt::ControlModifier);
    user.clickCard("after", "Calc");
}

void verify(WindowDriver& user) {
    openShop(user,
             "SET 'planstep.rules.enabled' = 'FaultyOuterJoinFilterPushRule';\n"
             "SELECT o.id FROM orders o LEFT JOIN refunds r ON o.id = r.order_id WHERE r.id IS NULL;");
    user.press(Qt::Key_F7);
}

void lesson(WindowDriver& user) {
    user.find<QMenu>("lessonsMenu").actions().at(4)->trigger();
    user.settle();
    user.press(Qt::Key_BracketRight, Qt::ControlModifier);
    user.press(Qt::Key_BracketRight, Qt::ControlModifier);
    const QWidget& page = *user.find<QWidget>("lesson").findChild<QScrollArea*>()->widget();
    for (QAbstractButton* choice : page.findChildren<QAbstractButton*>()) {
        if (choice->text() == "Shuffled hash join") {
            choice->click();
        }
    }
    user.click(*page.findChild<QWidget*>("checkPrediction"));
}

void rowByRow(WindowDriver& user) {
    user.type(
        "SET 'execution.runtime-mode' = 'streaming';\n"
        "CREATE TABLE rides (driver INT, fare INT) WITH ('connector' = 'kafka');\n"
        "CREATE TABLE drivers (id INT PRIMARY KEY NOT ENFORCED, city STRING) WITH ('connector' = 'mysql-cdc');\n"
        "SET 'planstep.events.rides' = 'driver,fare\n1,20\n2,30';\n"
        "SET 'planstep.events.drivers' = 'op,id,city\n+I,1,Oslo\n+I,2,Oslo\n-U,1,Oslo\n+U,1,Bergen';\n"
        "SELECT city, SUM(fare) AS takings FROM rides JOIN drivers ON driver = id GROUP BY city;");
    user.press(Qt::Key_F10, Qt::ControlModifier);
    while (!user.text("runSentence").contains("takes back")) {
        user.press(Qt::Key_F11);
    }
}

void rule(WindowDriver& user) {
    user.openWalkthrough();
    user.drop({desktop::samplePath("rules/equality_transfer.lua")});
    const trace::Step& step = *user.services().state.step();
    const auto event = std::ranges::find(step.events, "newJoinFilter", &trace::Event::name) - step.events.begin();
    user.services().state.toggleLineBreakpoint("equality_transfer.lua",
                                               step.lines[trace::lineOfEvent(step, static_cast<int>(event))].line);
    user.press(Qt::Key_F5);
}

}  // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QLoggingCategory::setFilterRules("default.warning=false");
    const QApplication application(argc, argv);
    testing::useDefaultSettings();
    QSettings().setValue("theme", "light");
    const QDir folder(QApplication::arguments().value(1));
    const std::pair<QString, void (*)(WindowDriver&)> scenes[] = {{"walkthrough", walkthrough},
                                                                  {"alternatives", alternatives},
                                                                  {"search", search},
                                                                  {"query", query},
                                                                  {"run", run},
                                                                  {"verify", verify},
                                                                  {"lesson", lesson},
                                                                  {"row-by-row", rowByRow},
                                                                  {"rule", rule}};
    for (const auto& [name, scene] : scenes) {
        WindowDriver user;
        scene(user);
        // Time for the widgets to lay out what has just arrived.
        QTest::qWait(200);
        const QString file = folder.filePath(name + ".png");
        if (!user.window().grab().save(file)) {
            std::fputs(qUtf8Printable("cannot write " + file + u'\n'), stderr);
            return 1;
        }
    }
    return 0;
}
