#pragma once

#include "app/desktop/shell/controller.h"

namespace planstep::desktop {

/// The dialog that gives a table sample events. It writes them into the script, as a SET.
class EventsController : public Controller {
    Q_OBJECT

public:
    explicit EventsController(Workbench& bench);

private:
    void edit();
};

}  // namespace planstep::desktop
