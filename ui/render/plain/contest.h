#pragma once

#include <string>
#include <vector>

#include "core/trace/trace.h"

namespace planstep::ui {

/// The physical search's candidates for one logical node under one demand. Steps are numbered from 1.
struct Contest {
    trace::NodeId subject = 0;
    std::string demand;
    /// The winner, the other alternatives, then the rules that declined.
    std::vector<int> entries;
    /// 0 when no candidate had a plan.
    int choice = 0;

    bool includes(int step) const;
};

/// In the order in which the search began them.
std::vector<Contest> contestsOf(const trace::Trace& trace);

/// What an entry offered, such as `Inner hash join, shuffled, builds left`, or else its rule.
std::string candidateText(const trace::Trace& trace, const trace::Step& step);

}  // namespace planstep::ui
