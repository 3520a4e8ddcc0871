#pragma once

#include "executor/expressions/kernel.h"

namespace planstep::kernels {

/// For a deterministic kernel that reads only `column`: where that is encoded, it computes once for each
/// entry of the dictionary, and not for each row.
KernelPtr overDictionary(KernelPtr kernel, int column);

}  // namespace planstep::kernels
