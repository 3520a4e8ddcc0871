#include "ui/render/plain/contest.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/trace/trace_text.h"

namespace planstep::ui {

using trace::StepKind;

bool Contest::includes(int step) const { return step == choice || std::ranges::find(entries, step) != entries.end(); }

std::vector<Contest> contestsOf(const trace::Trace& trace) {
    std::vector<Contest> contests;
    std::map<std::pair<trace::NodeId, std::string_view>, std::size_t> positions;
    for (int number = 1; number <= std::ssize(trace.steps); ++number) {
        const trace::Step& step = trace.steps[number - 1];
        if (!step.search) {
            continue;
        }
        const auto [position, isNew] =
            positions.try_emplace({step.search->subject, step.search->demand}, contests.size());
        if (isNew) {
            contests.push_back({step.search->subject, step.search->demand});
        }
        if (step.kind == StepKind::Choice) {
            contests[position->second].choice = number;
        } else {
            contests[position->second].entries.push_back(number);
        }
    }
    for (Contest& contest : contests) {
        std::ranges::sort(contest.entries, {}, [&](int number) {
            const trace::Step& step = trace.steps[number - 1];
            return std::tuple(step.kind == StepKind::Declined, !step.search->chosen, number);
        });
    }
    return contests;
}

std::string candidateText(const trace::Trace& trace, const trace::Step& step) {
    if (step.kind == StepKind::Declined || step.produced.empty()) {
        return step.rule;
    }
    const trace::Node& node = trace.nodes[trace::nodeAt(trace, step.after, step.produced.front())];
    return node.details.empty() ? node.title : node.title + ", " + node.details.front();
}

}  // namespace planstep::ui
