#pragma once

#include "app/desktop/shell/controller.h"
#include "core/plan/streams/advice.h"
#include "ui/widgets/shell/controls.h"
#include "ui/widgets/shell/outline_view.h"

namespace planstep::desktop {

/// The Advice tab: the reasons behind a streaming plan, or behind its selected node.
class AdviceController : public Controller {
    Q_OBJECT

public:
    explicit AdviceController(Workbench& bench);

private:
    void advise();
    void leadTo(const Path& path);

    ui::OutlineView* view_ = new ui::OutlineView("advice");
    ui::Panel* panel_ = new ui::Panel(tr("Advice"), view_);
    ui::Caption* scope_ = new ui::Caption("muted");
    /// The plan that the advice is on, and the position at which it stands.
    trace::NodeId root_ = 0;
    ui::Position position_;
    std::vector<Path> places_;
    bool isAboutNode_ = false;
    /// Leading to a cause selects it, which must not change the question.
    bool isLeading_ = false;
    Job job_;
};

}  // namespace planstep::desktop
