#pragma once

#include "app/cli/invocation.h"

namespace planstep::cli {

/// Results go to standard output and messages to standard error.
ExitStatus carryOut(const Invocation& invocation);

}  // namespace planstep::cli
