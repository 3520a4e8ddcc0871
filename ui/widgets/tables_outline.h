#pragma once

#include "core/catalog/catalog.h"
#include "core/trace/trace.h"
#include "ui/widgets/outline.h"

namespace planstep::ui {

/// Tables with their columns, then views. It may wait for a table that is being read, so call it on a worker.
Outline tablesOutline(const Catalog& catalog);

/// What a trace alone tells of the tables that its query reads.
Outline tablesOutline(const trace::Trace& trace);

}  // namespace planstep::ui
