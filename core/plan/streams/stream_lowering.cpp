#include "core/plan/streams/stream_lowering.h"

#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/streams/column_sources.h"

namespace planstep {

namespace {

using StreamPhase = StreamAggregation::Phase;

}  // namespace

Plan inOnePhase(const Node& global) {
    const Plan below = beforeExchange(global.input());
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

Expr windowTimeOf(const Expr& end, const DataType& timeType) {
    const Expr millisecond = Expr::literal(Value::ofInteger(1), DataType::of(TypeId::IntervalMillis));
    return castTo(makeCall(Op::Minus, {end, millisecond}), timeType.notNull());
}

Windowing windowingOfAggregate(const Node& aggregate) {
    const auto* group = aggregate.as<GroupWindowAggregate>();
    Windowing windowing = group != nullptr ? group->windowing : aggregate.to<WindowAggregate>().windowing;
    if (group != nullptr && windowing.window.kind == TimeWindow::Kind::Session) {
        windowing.partition = group->aggregation.keys;
    }
    return windowing;
}

Exprs outputsOfWindows(const Node& aggregate, const Fields& grouped) {
    const Windowing windowing = windowingOfAggregate(aggregate);
    Exprs outputs = columnsOf(grouped);
    if (windowing.isEventTime() || aggregate.kind() == NodeKind::WindowAggregate) {
        outputs.push_back(windowTimeOf(outputs.back(), windowing.timeType));
    }
    outputs.push_back(makeCall(Op::Proctime, {}));
    outputs.resize(aggregate.fields().size());
    return outputs;
}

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
    outputs.insert(outputs.end(), {columnOfKey(start), columnOfKey(end)});
    return makeProject(grouped, std::move(outputs));
}

Plan toAggregate(const Node& windowAggregate) {
    const Plan grouped = aggregatedByWindow(windowAggregate.input(), *aggregationOf(windowAggregate),
                                            windowingOfAggregate(windowAggregate));
    return makeProject(grouped, outputsOfWindows(windowAggregate, grouped->fields()),
                       namesOf(windowAggregate.fields()));
}

Plan toRank(const NodeOf<Deduplicate>& node) {
    return makeNode(Rank{.partition = node.key,
                         .order = {{node.time, {.descending = node.keepsLast, .nullsFirst = !node.keepsLast}}},
                         .windowing = node.windowing},
                    node.inputs());
}

}  // namespace planstep
