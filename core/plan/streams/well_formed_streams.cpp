#include "core/plan/input_row.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/temporal_condition.h"
#include "core/plan/well_formed.h"

namespace planstep {

namespace {

/// One that merges buffers is checked against the rows that its first phase reads.
bool aggregatesStream(const StreamAggregation& aggregation, const Plans& inputs, NodeKind kind) {
    if (inputs.size() != 1 || !InputRow(inputs).has(aggregation.keys)) {
        return false;
    }
    if (!aggregation.mergesBuffers()) {
        return InputRow(inputs).aggregates(aggregation.calls);
    }
    const Plan below = beforeExchange(inputs.front());
    const StreamAggregation* first = aggregationOf(*below);
    if (below->kind() != kind || !first->deliversBuffers()) {
        return false;
    }
    if (aggregation.phase == StreamAggregation::Phase::Incremental) {
        return first->phase == StreamAggregation::Phase::Local && aggregation.calls == first->calls &&
               InputRow(below->inputs()).aggregates(aggregation.calls) &&
               std::ranges::all_of(aggregation.keys, [&](int key) { return std::cmp_less(key, first->keys.size()); });
    }
    Plans rows = below->inputs();
    if (first->phase == StreamAggregation::Phase::Incremental) {
        const Plan local = beforeExchange(below->input());
        rows = {
            makeNode(GroupAggregate{{.keys = aggregationOf(*local)->keys, .calls = first->calls}}, local->inputs())};
    }
    return aggregation.keys.size() == first->keys.size() && InputRow(rows).aggregates(aggregation.calls);
}

}  // namespace

bool isWellFormed(const StatementSet& op, const Plans& inputs) { return std::cmp_less(op.shown, inputs.size()); }

bool isWellFormed(const WatermarkAssigner& op, const Plans& inputs) {
    return inputs.size() == 1 && InputRow(inputs).hasTime(op.rowtime) && InputRow(inputs).computes(op.watermark);
}

bool isWellFormed(const WindowTableFunction& op, const Plans& inputs) {
    return inputs.size() == 1 && op.windowing.time && InputRow(inputs).holdsWindows(op.windowing);
}

bool isWellFormed(const GroupWindowAggregate& op, const Plans& inputs) {
    return op.aggregation.phase == StreamAggregation::Phase::Complete &&
           isWellFormed(WindowTableFunction{op.windowing}, inputs) &&
           aggregatesStream(op.aggregation, inputs, GroupWindowAggregate::nodeKind);
}

bool isWellFormed(const WindowAggregate& op, const Plans& inputs) {
    return op.aggregation.phase != StreamAggregation::Phase::Incremental &&
           aggregatesStream(op.aggregation, inputs, WindowAggregate::nodeKind) &&
           InputRow(op.aggregation.mergesBuffers() ? beforeExchange(inputs.front())->inputs() : inputs)
               .holdsWindows(op.windowing);
}

bool isWellFormed(const GroupAggregate& op, const Plans& inputs) {
    return aggregatesStream(op.aggregation, inputs, GroupAggregate::nodeKind) &&
           op.partialKeys <= inputs.front()->width() &&
           InputRow(inputs).holdsGroups(op.groupsIfEmpty, op.aggregation.keys);
}

bool isWellFormed(const IntervalJoin& op, const Plans& inputs) {
    const auto isBound = [](Duration bound) {
        return bound >= Duration{-limits::windowMilliseconds} && bound <= Duration{limits::windowMilliseconds};
    };
    return isWellFormed(op.join, inputs) && !isSemiOrAnti(op.join.type) && isBound(op.bounds.lower) &&
           isBound(op.bounds.upper) && InputRow(Plans{inputs.front()}).hasTime(op.bounds.leftTime) &&
           InputRow(Plans{inputs.back()}).hasTime(op.bounds.rightTime);
}

bool isWellFormed(const TemporalJoin& op, const Plans& inputs) {
    const std::optional<TemporalCondition> condition =
        isWellFormed(op.join, inputs) ? TemporalCondition::in(op.join.condition) : std::nullopt;
    if (!condition || (op.join.type != JoinType::Inner && op.join.type != JoinType::Left)) {
        return false;
    }
    const auto isRight = [&](int column) { return column >= inputs.front()->width(); };
    return !isRight(condition->leftTime) && isRight(condition->rightTime) &&
           InputRow(inputs).hasTime(condition->leftTime) && InputRow(inputs).hasTime(condition->rightTime);
}

bool isWellFormed(const WindowJoin& op, const Plans& inputs) {
    return isWellFormed(op.join, inputs) && !op.leftWindows.time && !op.rightWindows.time &&
           InputRow(Plans{inputs.front()}).holdsWindows(op.leftWindows) &&
           InputRow(Plans{inputs.back()}).holdsWindows(op.rightWindows);
}

bool isWellFormed(const Deduplicate& op, const Plans& inputs) {
    const InputRow row(inputs);
    return inputs.size() == 1 && row.has(op.key) && row.hasTime(op.time) &&
           (!op.windowing || (!op.windowing->time && row.holdsWindows(*op.windowing)));
}

bool isWellFormed(const ChangelogNormalize& op, const Plans& inputs) {
    return inputs.size() == 1 && InputRow(inputs).has(op.key);
}

bool isWellFormed(const DropUpdateBefore& /*op*/, const Plans& inputs) { return inputs.size() == 1; }

bool isWellFormed(const MiniBatchAssigner& /*op*/, const Plans& inputs) { return inputs.size() == 1; }

}  // namespace planstep
