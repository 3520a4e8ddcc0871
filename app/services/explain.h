#pragma once

#include <string>

#include "app/services/query.h"
#include "core/sql/explain_details.h"

namespace planstep {

/// Flink's sections `== Abstract Syntax Tree ==` and `== Optimized Physical Plan ==`, and the advice if that is asked
/// for. `run` is what each node did in a run of the physical plan; null for none.
std::string explainText(const Query& query, const Plan& physicalPlan, ExplainDetails details = {},
                        const RunProfile* run = nullptr);

/// The section `== Advice ==`, for a physical plan of either planner.
std::string adviceText(const Plan& physicalPlan, const Options& options);

/// The same sections, as a trace that has a final plan has recorded them.
std::string explainText(const trace::Trace& trace, ExplainDetails details = {});

}  // namespace planstep
