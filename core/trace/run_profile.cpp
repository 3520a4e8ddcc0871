#include "core/trace/run_profile.h"

#include <algorithm>

namespace planstep {

double misestimateFactor(double estimatedRows, double actualRows) {
    const double ratio = std::max(estimatedRows, 1.0) / std::max(actualRows, 1.0);
    return std::max(ratio, 1 / ratio);
}

}  // namespace planstep
