#include "app/desktop/inquiries/advice_controller.h"

#include <QHBoxLayout>
#include <QScopedValueRollback>

#include "core/trace/trace_text.h"
#include "ui/render/text.h"
#include "ui/widgets/inquiries/advice_outline.h"

namespace planstep::desktop {

AdviceController::AdviceController(Workbench& bench) : Controller(bench), job_(workers(), reporter()) {
    view_->setAccessibleName(tr("Advice"));
    scope_->setObjectName("adviceScope");
    scope_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    panel_->body().insertWidget(0, scope_);
    scope_->setContentsMargins(10, 4, 10, 2);
    window().addPanel("advice", panel_, Qt::ALT | Qt::Key_0);
    QAction* bringUp =
        window().addCommand(Menu::Debug, {"advice", tr("Why Does This Produce &Updates?"), {Qt::SHIFT | Qt::Key_F4}},
                            [this] { panel_->bringUp(0.35); });
    commands().advise.provide(bringUp);
    connect(&state(), &DebugState::planningChanged, this, [this, bringUp] {
        const bool streams = state().trace() && state().trace()->streaming;
        panel_->setPresent(streams);
        bringUp->setEnabled(streams);
        advise();
    });
    connect(&state(), &DebugState::selectionChanged, this, [this] {
        if (!isLeading_ && (isAboutNode_ || state().selection())) {
            advise();
        }
    });
    connect(view_, &ui::OutlineView::picked, this, [this](const QVariant& payload) {
        if (payload.isValid()) {
            leadTo(places_[payload.toInt()]);
        }
    });
    panel_->setPresent(false);
    bringUp->setEnabled(false);
}

void AdviceController::advise() {
    job_.cancel();
    view_->setOutline({});
    view_->setPlaceholder({});
    const std::shared_ptr<const trace::Trace>& trace = state().trace();
    const std::optional<NodeSelection>& selection = state().selection();
    isAboutNode_ = trace && selection && selection->node.path && trace->nodes.plan(selection->root)->streams();
    if (!trace || !trace->streaming) {
        return;
    }
    root_ = isAboutNode_ ? selection->root : trace::lastPlanOf(*trace);
    position_ = isAboutNode_ ? state().position() : ui::Position{ui::outcomeOf(*trace)};
    scope_->setText(isAboutNode_
                        ? tr("At %1 #%2, the selected node")
                              .arg(ui::qs(trace->nodes[selection->node.id].title), QString::number(selection->node.id))
                        : tr("On the whole plan. Select one of its nodes to ask why it produces updates."));
    job_.start(
        {},
        [trace, plan = trace->nodes.plan(root_),
         path = isAboutNode_ ? selection->node.path : std::nullopt](const JobToken&) {
            return path ? adviceOnNode(plan, *path, trace->basis.options()) : adviceOn(plan, trace->basis.options());
        },
        [this](const std::vector<Advice>& advice) {
            const Plan& plan = state().trace()->nodes.plan(root_);
            places_.clear();
            view_->setOutline(ui::adviceOutline(plan, advice, places_));
            view_->setPlaceholder(ui::messageText(whyNoAdvice(*plan)));
        });
}

void AdviceController::leadTo(const Path& path) {
    const QScopedValueRollback leading(isLeading_, true);
    state().setPosition(position_);
    state().setSelection(NodeSelection{root_, {.id = trace::nodeAt(*state().trace(), root_, path), .path = path}});
    panel_->bringUp();
}

}  // namespace planstep::desktop
