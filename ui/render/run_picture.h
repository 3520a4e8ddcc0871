#pragma once

#include "core/trace/runs/run_inquiries.h"
#include "ui/render/plan_picture.h"

namespace planstep::ui {

/// The plan as it ran.
PlanPicture drawUpRun(const trace::RunRecord& run, const JobToken& stop = {});
/// That picture at a step: its operator stands out, with what it got and what it sent on the edges.
PlanPicture pictureAt(PlanPicture picture, const trace::RunRecord& run, std::size_t step,
                      const trace::RunBreakpoints& breakpoints);
/// The operator whose card that is, if it has one.
std::optional<int> operatorOf(const Card& card, const trace::RunRecord& run);

}  // namespace planstep::ui
