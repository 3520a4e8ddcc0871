#pragma once

#include "app/cli/invocation.h"

namespace planstep::cli {

/// `planstep-cli flink …`. Throws as the services do.
ExitStatus carryOutOnFlink(const Invocation& invocation);

}  // namespace planstep::cli
