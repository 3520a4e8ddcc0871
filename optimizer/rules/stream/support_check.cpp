#include <fmt/format.h>
#include <algorithm>

#include "core/plan/notation/flink_notation.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/time_attributes.h"
#include "optimizer/rules/stream/stream_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {

namespace {

Message obstacleToOver(const NodeOf<Window>& window) {
    using Edge = WindowFrame::Edge;
    const WindowFrame& frame = window.calls.front().frame;
    const auto differs = [&](const Window::Call& call) { return call.frame != frame; };
    // The windows of one select list stand directly on one another.
    if (beforeExchange(window.input())->kind() == NodeKind::Window || std::ranges::any_of(window.calls, differs)) {
        return inFlinksWords(
            "Over Agg: Unsupported use of OVER windows. All aggregates must be computed on the same window.",
            say("Compute each in a subquery of its own."));
    }
    if (window.order.size() != 1) {
        return inFlinksWords("The window can only be ordered by a single time column.",
                             say("A stream's rows are put in order by the watermark, or by the clock."));
    }
    const SortKey& key = window.order.front();
    if (key.order.descending && window.fields()[key.column].type.isTimeAttribute()) {
        return inFlinksWords("The window can only be ordered in ASCENDING mode.",
                             say("For the last row of each key, filter on %1.", "ROW_NUMBER() … = 1"));
    }
    if (!window.fields()[key.column].type.isTimeAttribute()) {
        return inFlinksWords("OVER windows' ordering in stream mode must be defined on a time attribute.",
                             say("Here %1. A top-N needs a filter such as %2.",
                                 whyNoTimeAttribute(*window.input(), key.column), "WHERE rn <= 10"));
    }
    if (frame.end.edge != Edge::CurrentRow || frame.start.edge > Edge::CurrentRow) {
        return inFlinksWords("OVER RANGE FOLLOWING windows are not supported yet.",
                             say("A frame must end at the current row."));
    }
    for (const Window::Call& call : window.calls) {
        const AggregateFunction function = call.aggregate.function;
        const bool looksAhead = function == AggregateFunction::Lead ||
                                function == AggregateFunction::LeadIgnoringNulls ||
                                (function >= AggregateFunction::PercentRank && function <= AggregateFunction::Ntile);
        if (looksAhead) {
            return inFlinksWords(fmt::format("{} Function is not supported in stream mode.", nameOf(function)),
                                 say("It needs rows that have not arrived."));
        }
    }
    return {};
}

Message obstacleToRank(const NodeOf<Rank>& rank) {
    if (rank.function != AggregateFunction::RowNumber) {
        return inFlinksWords(fmt::format("{}() on streaming table is not supported currently.", nameOf(rank.function)),
                             say("Use %1.", "ROW_NUMBER()"));
    }
    if (rank.last == Rank::endless && (!rank.lastColumn || rank.windowing)) {
        return inFlinksWords(
            "Rank end is not specified. Currently rank only support TopN, which means the rank end must be specified.",
            say("Add a filter such as %1.", "WHERE rn <= 10"));
    }
    if (rank.windowing && !rank.windowing->isEventTime()) {
        return inFlinksWords("Processing time Window TopN is not supported yet.",
                             say("Cut the windows from an event time."));
    }
    return {};
}

Message obstacleToWindows(const Node& node, const Windowing& windowing) {
    const TimeWindow& window = windowing.window;
    const bool slices = node.kind() == NodeKind::WindowAggregate && windowing.time;
    if (slices && window.kind == TimeWindow::Kind::Hop && window.size % window.step != 0) {
        return inFlinksWords(fmt::format("HOP table function based aggregate requires size must be an integral "
                                         "multiple of slide, but got size {} ms and slide {} ms.",
                                         window.size, window.step),
                             say("Flink aggregates slices of one slide, and adds those up."));
    }
    for (const AggregateCall& call : window.kind != TimeWindow::Kind::Tumble && windowing.time
                                         ? aggregationOf(node)->calls
                                         : std::vector<AggregateCall>()) {
        if (call.function == AggregateFunction::FirstValue || call.function == AggregateFunction::LastValue) {
            return inFlinksWords(fmt::format("Could not find an implementation method 'merge' for function '{}'.",
                                             nameOf(call.function)),
                                 say("Only tumbling windows need no merging of partial results."));
        }
    }
    return {};
}

Message obstacleToSink(const NodeOf<Sink>& sink) {
    std::vector<int> rowtimes = indexRange(0, sink.width());
    std::erase_if(rowtimes,
                  [&](int column) { return sink.fields()[column].type.timeAttribute != TimeAttribute::Event; });
    if (rowtimes.size() < 2 || sink.table->connector().empty()) {
        return {};
    }
    return inFlinksWords(
        fmt::format("The query contains more than one rowtime attribute column [{}] for writing into table '{}'.",
                    someNames(sink.fields(), rowtimes), sink.table->name.toString()),
        say("Cast all but one to a plain timestamp."));
}

/// Empty if Flink has an operator for the node.
Message obstacleToRunning(const Node& node, const Options& options) {
    if (const auto* window = node.as<Window>()) {
        return obstacleToOver(*window);
    }
    if (const auto* rank = node.as<Rank>()) {
        return obstacleToRank(*rank);
    }
    if (const auto* aggregate = node.as<WindowAggregate>()) {
        return obstacleToWindows(node, aggregate->windowing);
    }
    if (const auto* aggregate = node.as<GroupWindowAggregate>()) {
        return obstacleToWindows(node, aggregate->windowing);
    }
    if (const auto* sink = node.as<Sink>()) {
        return obstacleToSink(*sink);
    }
    if (const auto* sort = node.as<Sort>(); sort != nullptr && !sortsByTime(sort->keys, node.fields())) {
        return inFlinksWords(
            "Sort on a non-time-attribute field is not supported.",
            say("A stream can be sorted only by a time attribute, ascending. With a LIMIT, any order will do."));
    }
    if (const auto* limit = node.as<Limit>(); limit != nullptr && !limit->fetch) {
        return inFlinksWords("FETCH is missed, which on streaming table is not supported currently.",
                             say("Add a LIMIT."));
    }
    if (const auto* join = node.as<WindowJoin>(); join != nullptr && !join->leftWindows.isEventTime()) {
        return inFlinksWords("Processing time Window Join is not supported yet.",
                             say("Cut the windows from an event time."));
    }
    if (const auto* deduplicate = node.as<Deduplicate>();
        deduplicate != nullptr && deduplicate->windowing && !deduplicate->windowing->isEventTime()) {
        return inFlinksWords("Processing time Window Deduplication is not supported yet.",
                             say("Cut the windows from an event time."));
    }
    if (node.kind() == NodeKind::GroupAggregate && options.miniBatch && options.miniBatchSize <= 0) {
        return inFlinksWords("Key: 'table.exec.mini-batch.size' must be > 0.",
                             say("Set %1.", "table.exec.mini-batch.size"));
    }
    return {};
}

}  // namespace

const RuleDescription& supportCheckDescription() {
    static const RuleDescription description{
        .name = "ExecNodeGraphGenerator",
        .className = "org.apache.flink.table.planner.plan.nodes.exec.ExecNodeGraphGenerator",
        .summary =
            "Refuses a finished streaming plan that has a node for which Flink has no operator, such as a sort that is "
            "not by time, a RANK, or an OVER window that looks ahead.",
        .whySafe = "It changes nothing.",
        .declines = "Flink can run every node.",
        .example = streamExample("SELECT amount, LEAD(amount) OVER (ORDER BY ts) FROM sales;")};
    return description;
}

Plan refuseWhatFlinkCannotRun(const Plan& plan, PlanningContext& context) {
    forEachNode(plan, [&](const Plan& node, const Path& path) {
        if (const Message obstacle = obstacleToRunning(*node, context.options); !obstacle.isEmpty()) {
            refusePlan(supportCheckDescription(), plan, {path}, obstacle, context);
        }
    });
    return plan;
}

}  // namespace planstep
