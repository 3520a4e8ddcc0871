#pragma once

#include "app/desktop/controller.h"
#include "ui/widgets/outline_view.h"

namespace planstep::desktop {

/// The list of tables, as they stand at the end of the script.
class TablesController : public Controller {
    Q_OBJECT

public:
    explicit TablesController(Workbench& bench);

private:
    void refresh();
    void show(ui::Outline outline);

    ui::OutlineView* view_;
    Job job_;
};

}  // namespace planstep::desktop
