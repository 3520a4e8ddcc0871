#include "core/plan/streams/stream_lowering.h"

#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/streams/column_sources.h"

namespace planstep {

namespace {

using StreamPhase = StreamAggregation::Phase;

/// The keys, the results, and then the window's start, end and time.
Plan aggregatedByWindow(const Plan& input, const StreamAggregation& aggregation, const Windowing& windowing) {
    const Plan windowed = windowing.time ? makeNode(WindowTableFunction{windowing}, {input}) : input;
    const int start = windowing.time ? input->width() : windowing.start;
    const int end = windowing.time ? start + 1 : windowing.end;
    std::vector<int> keys = aggregation.keys;
    keys.insert(keys.end(), {start, end});
    std::vector<int> ascending = keys;
    std::ranges::sort(ascending);
    const Plan grouped = makeNode(Aggregate{ascending, aggregation.calls}, {windowed});
    const auto columnOfKey = [&](int key) {
        return columnOf(grouped->fields(), static_cast<int>(std::ranges::find(ascending, key) - ascending.begin()));
    };
    Exprs outputs;
    std::ranges::transform(aggregation.keys, std::back_inserter(outputs), columnOfKey);
    std::ranges::move(columnsOf(grouped->fields(), indexRange(static_cast<int>(keys.size()), grouped->width())),
                      std::back_inserter(outputs));
    const Expr millisecond = Expr::literal(Value::ofInteger(1), DataType::of(TypeId::IntervalMillis));
    outputs.insert(outputs.end(),
                   {columnOfKey(start), columnOfKey(end),
                    castTo(makeCall(Op::Minus, {columnOfKey(end), millisecond}), windowing.timeType.notNull())});
    return makeProject(grouped, std::move(outputs));
}

Plan withNamesOf(const Node& model, const Plan& input, Exprs outputs) {
    outputs.resize(model.fields().size());
    return makeProject(input, std::move(outputs), namesOf(model.fields()));
}

}  // namespace

Plan inOnePhase(const Node& global) {
    const Plan& below = beforeExchange(global.input());
    const StreamAggregation* first = aggregationOf(*below);
    if (first == nullptr || below->kind() != global.kind() || !first->deliversBuffers()) {
        return nullptr;
    }
    StreamAggregation whole = *aggregationOf(global);
    whole.phase = StreamPhase::Complete;
    whole.keys = first->keys;
    Plan input = below->input();
    if (first->phase == StreamPhase::Incremental) {
        const auto* local = beforeExchange(input)->as<GroupAggregate>();
        if (local == nullptr || local->aggregation.phase != StreamPhase::Local) {
            return nullptr;
        }
        GroupAggregate partial = local->op();
        partial.aggregation.phase = StreamPhase::Complete;
        input = makeStreaming(std::move(partial), local->inputs(), ChangelogMode::all());
    }
    if (const auto* windows = global.as<WindowAggregate>()) {
        return makeStreaming(WindowAggregate{whole, below->to<WindowAggregate>().windowing, windows->deliversTime},
                             {input}, global.changelog());
    }
    GroupAggregate aggregate = global.to<GroupAggregate>().op();
    aggregate.aggregation = std::move(whole);
    return makeStreaming(std::move(aggregate), {input}, global.changelog());
}

Plan toAggregate(const NodeOf<GroupWindowAggregate>& node) {
    Windowing windowing = node.windowing;
    if (windowing.window.kind == TimeWindow::Kind::Session) {
        windowing.partition = node.aggregation.keys;
    }
    const Plan grouped = aggregatedByWindow(node.input(), node.aggregation, windowing);
    Exprs outputs = columnsOf(grouped->fields());
    outputs.insert(outputs.end() - (windowing.isEventTime() ? 0 : 1), makeCall(Op::Proctime, {}));
    return withNamesOf(node, grouped, std::move(outputs));
}

Plan toAggregate(const NodeOf<WindowAggregate>& node) {
    const Plan grouped = aggregatedByWindow(node.input(), node.aggregation, node.windowing);
    return withNamesOf(node, grouped, columnsOf(grouped->fields()));
}

Plan toRank(const NodeOf<Deduplicate>& node) {
    return makeNode(Rank{.partition = node.key,
                         .order = {{node.time, {.descending = node.keepsLast, .nullsFirst = !node.keepsLast}}},
                         .windowing = node.windowing},
                    node.inputs());
}

}  // namespace planstep
