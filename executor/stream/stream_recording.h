#pragma once

#include "executor/stream/pipeline.h"

namespace planstep::engine::stream {

/// Hands a stage one change or watermark at a time, and records a step for each. `facts` has those of the changes that
/// each stage has sent in this tick, and gets this one's.
Changes processRecorded(Pipeline::Stage& stage, std::span<const Changes> inputs, Ticks ticks,
                        std::vector<std::vector<trace::FactId>>& facts);

}  // namespace planstep::engine::stream
