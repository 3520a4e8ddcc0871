#include "ui/render/run_picture.h"

#include <algorithm>

#include "core/trace/describing.h"
#include "ui/render/text.h"

namespace planstep::ui {
namespace {

trace::NodeId addWithInputs(const Plan& node, trace::Trace& trace) {
    trace::Node described = trace::describe(*node, nullptr);
    for (const Plan& input : node->inputs()) {
        described.inputs.push_back(addWithInputs(input, trace));
    }
    return trace.nodes.add(std::move(described), node);
}

QString edgeText(std::span<const trace::Change> changes, const Node& sender) {
    constexpr qsizetype longestRow = 34;
    const auto text = [&](const trace::Change& change) {
        const std::string all = sender.streams() ? trace::changeText(change, sender.fields())
                                                 : "(" + trace::rowText(change.row, sender.fields()) + ")";
        return shortened(onOneLine(qs(all)), longestRow);
    };
    return changes.size() == 1 ? text(changes.front())
                               : Text::tr("%1 and %2 more").arg(text(changes.front())).arg(changes.size() - 1);
}

}  // namespace

PlanPicture drawUpRun(const trace::RunRecord& run, const JobToken& stop) {
    trace::Trace trace;
    const trace::NodeId root = addWithInputs(run.plan, trace);
    PlacedNodes nodes = unfold(trace, root);
    for (PlacedNode& node : nodes) {
        node.extent = Extent::Abridged;
    }
    PlanPicture picture = drawUpPlan(trace, std::move(nodes), {}, stop);
    // Room for the rows on the edges.
    picture.bounds.adjust(0, -Card::lineHeight, 70, 0);
    return picture;
}

std::optional<int> operatorOf(const Card& card, const trace::RunRecord& run) {
    const auto found =
        std::ranges::find_if(run.operators, [&](const trace::RunOperator& op) { return op.path == card.node.path; });
    return found != run.operators.end() ? std::optional(static_cast<int>(found - run.operators.begin())) : std::nullopt;
}

PlanPicture pictureAt(PlanPicture picture, const trace::RunRecord& run, std::size_t step,
                      const trace::RunBreakpoints& breakpoints) {
    const trace::RunStep& now = run.steps[step];
    const trace::RunOperator& op = run.operators[now.op];
    for (Card& card : picture.cards) {
        const std::optional<int> own = operatorOf(card, run);
        if (own && breakpoints.operators.contains(*own)) {
            card.badge = Text::tr("breakpoint");
        }
        if (own == now.op) {
            card.node.role = NodeRole::Matched;
            card.edgeLabel = now.sent.empty() ? card.edgeLabel : edgeText(now.sent, *op.node);
        } else if (now.received && card.node.path == extended(op.path, now.input)) {
            card.edgeLabel = edgeText({&*now.received, 1}, *op.node->inputs()[now.input]);
        }
    }
    return picture;
}

}  // namespace planstep::ui
