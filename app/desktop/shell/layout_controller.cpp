#include "app/desktop/shell/layout_controller.h"

#include <QActionGroup>
#include <QEvent>
#include <QSettings>

#include "ui/widgets/shell/style.h"

namespace planstep::desktop {
namespace {

constexpr const char* geometryKey = "window/geometry";
constexpr const char* currentKey = "window/layout";

QString keyOf(const Layout& layout) { return QString("layouts/") + layout.name; }

}  // namespace

LayoutController::LayoutController(Workbench& bench) : Controller(bench) {
    window().menu(Menu::View).addSeparator();
    QMenu& menu = *window().menu(Menu::View).addMenu(tr("&Layout"));
    auto* group = new QActionGroup(this);
    for (std::size_t i = 0; i < layouts_.size(); ++i) {
        const Layout& layout = layouts_[i];
        QAction* action = window().addCommand(menu, {"", layout.title, {layout.key}}, [this, i] { choose(i); });
        action->setObjectName(QString("layout:") + layout.name);
        action->setToolTip(tr("The %1 layout (%2)").arg(layout.title, layout.key.toString(QKeySequence::NativeText)));
        action->setCheckable(true);
        choices_ += group->addAction(action);
        auto* button = ui::withLook(new QToolButton, "layout");
        button->setDefaultAction(action);
        button->setFocusPolicy(Qt::TabFocus);
        window().addTool(Tools::Layouts, button);
    }
    menu.addSeparator();
    window().addCommand(menu, {"resetLayout", tr("&Reset This Layout")}, [this] {
        layouts_[current_] = standardLayouts()[current_];
        apply();
    });

    commands().showRuleLayout.provide([this] {
        ui::Panel& editor = window().docks().panel("rule");
        if (!editor.isVisible()) {
            choose(layouts_.size() - 1);
            editor.bringUp();
        }
    });

    // Steps must not be taken unseen.
    const auto showPlans = [this] {
        if (ui::Panel& plans = window().docks().panel("plans"); !plans.isVisible() && window().docks().isVisible()) {
            choose(0);
            plans.bringUp();
        }
    };
    connect(&planner(), &PlanningService::debuggingStarted, this, showPlans);
    for (const MenuCommand& command : {commands().step, commands().stepBack, commands().stepInto, commands().resume}) {
        connect(command.action(), &QAction::triggered, this, showPlans);
    }
    apply();
}

void LayoutController::choose(std::size_t layout) {
    if (layout != current_) {
        layouts_[std::exchange(current_, layout)].arrangement = window().docks().arrangement();
        apply();
    }
}

void LayoutController::apply() {
    choices_[static_cast<qsizetype>(current_)]->setChecked(true);
    window().docks().setArrangement(layouts_[current_].arrangement);
}

void LayoutController::showAsRemembered() {
    const QSettings settings;
    for (std::size_t i = 0; i < layouts_.size(); ++i) {
        ui::Arrangement& arrangement = layouts_[i].arrangement;
        arrangement =
            ui::Arrangement::fromText(settings.value(keyOf(layouts_[i])).toString(), arrangement).value_or(arrangement);
        current_ = settings.value(currentKey).toString() == layouts_[i].name ? i : current_;
    }
    // Moving the panels makes Qt style them all again, which is a quarter of the program's start.
    if (!choices_[static_cast<qsizetype>(current_)]->isChecked() ||
        layouts_[current_].arrangement != window().docks().arrangement()) {
        apply();
    }
    window().restoreGeometry(settings.value(geometryKey).toByteArray());
    // Presenting fills the screen, and is not taken up again.
    window().setWindowState(window().windowState() & ~Qt::WindowFullScreen);
    window().show();
    window().installEventFilter(this);
}

void LayoutController::remember() {
    QSettings settings;
    settings.setValue(geometryKey, window().saveGeometry());
    settings.setValue(currentKey, layouts_[current_].name);
    layouts_[current_].arrangement = window().docks().arrangement();
    const std::vector<Layout> standard = standardLayouts();
    for (std::size_t i = 0; i < layouts_.size(); ++i) {
        // One that the user left alone follows later releases.
        layouts_[i].arrangement == standard[i].arrangement
            ? settings.remove(keyOf(layouts_[i]))
            : settings.setValue(keyOf(layouts_[i]), layouts_[i].arrangement.toText());
    }
}

bool LayoutController::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Close) {
        remember();
    }
    return false;
}

}  // namespace planstep::desktop
