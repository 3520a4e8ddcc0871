package planstep.probe.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;
import org.apache.flink.table.planner.plan.nodes.physical.batch.BatchPhysicalGroupAggregateBase;
import org.apache.flink.table.planner.plan.nodes.physical.batch.BatchPhysicalHashAggregate;
import org.apache.flink.table.planner.plan.nodes.physical.batch.BatchPhysicalHashAggregateBase;
import org.apache.flink.table.planner.plan.nodes.physical.batch.BatchPhysicalSortAggregate;
import org.apache.flink.table.planner.plan.nodes.physical.batch.BatchPhysicalSortAggregateBase;
import planstep.probe.Json;
import scala.collection.JavaConverters;

/** Writes the members of aggregates and windows. */
final class Aggregations {
    private final Types types;
    private final Expressions expressions;

    Aggregations(Types types, Expressions expressions) {
        this.types = types;
        this.expressions = expressions;
    }

    Map<String, Object> logical(Aggregate aggregate) {
        boolean isPlain = aggregate.getGroupType() == Aggregate.Group.SIMPLE;
        return Json.object("keys", aggregate.getGroupSet().asList(), "calls",
            callsOf(
                aggregate, aggregate.getAggCallList(), aggregate.getInput().getRowType(), aggregate.getGroupCount()),
            "groupingSets", isPlain ? null : Json.list(aggregate.getGroupSets(), ImmutableBitSet::asList));
    }

    Map<String, Object> batch(BatchPhysicalGroupAggregateBase aggregate) {
        boolean sorts = aggregate instanceof BatchPhysicalSortAggregateBase;
        Unknown.unless(sorts || aggregate instanceof BatchPhysicalHashAggregateBase);
        RelDataType input = aggregate.getInput().getRowType();
        if (aggregate.isMerge()) {
            input = sorts ? ((BatchPhysicalSortAggregate) aggregate).aggInputRowType()
                          : ((BatchPhysicalHashAggregate) aggregate).aggInputRowType();
        }
        int keys = aggregate.grouping().length + aggregate.auxGrouping().length;
        return Json.object("algorithm", sorts ? "sort" : "hash", "phase",
            !aggregate.isFinal()      ? "local"
                : aggregate.isMerge() ? "final"
                                      : "complete",
            "keys", ImmutableIntList.of(aggregate.grouping()), "auxiliaryKeys",
            ImmutableIntList.of(aggregate.auxGrouping()), "calls",
            callsOf(aggregate, JavaConverters.seqAsJavaList(aggregate.getAggCallList()), input, keys), "keyNames",
            aggregate.getRowType().getFieldNames().subList(0, keys));
    }

    /** {@code node} computes {@code groups}, which are those of {@code window} or some of them. */
    Map<String, Object> window(RelNode node, Window window, List<Window.Group> groups) {
        RelDataType input = node.getInput(0).getRowType();
        int firstConstant =
            window.getRowType().getFieldCount() - window.groups.stream().mapToInt(group -> group.aggCalls.size()).sum();
        Window.Group first = groups.get(0);
        List<Object> calls = new ArrayList<>();
        for (Window.Group group : groups) {
            Unknown.unless(group.keys.equals(first.keys) && group.orderKeys.equals(first.orderKeys));
            Map<String, Object> frame = Orders.frameOf(group.isRows, group.lowerBound, group.upperBound,
                offset
                -> offset instanceof RexInputRef
                    ? window.constants.get(((RexInputRef) offset).getIndex() - firstConstant)
                    : offset);
            for (Window.RexWinAggCall call : group.aggCalls) {
                Unknown.unless(!call.ignoreNulls);
                List<Integer> arguments = Json.list(call.operands, operand -> {
                    int index = ((RexInputRef) operand).getIndex();
                    return index < input.getFieldCount()
                        ? expressions.column(index, input)
                        : expressions.add(window.constants.get(index - input.getFieldCount()), null);
                });
                RelDataTypeField result = node.getRowType().getFieldList().get(input.getFieldCount() + calls.size());
                calls.add(Json.object("frame", frame, "aggregate",
                    Json.object("function", Expressions.nameOf(call.getOperator()), "arguments", arguments, "distinct",
                        call.distinct, "type", types.nameOf(result.getType()), "name", result.getName())));
            }
        }
        return Json.object("partition", first.keys.asList(), "order", Orders.keysOf(first.orderKeys), "calls", calls);
    }

    List<Object> callsOf(RelNode node, List<AggregateCall> calls, RelDataType input, int firstResult) {
        List<String> names = node.getRowType().getFieldNames();
        List<Object> written = new ArrayList<>();
        for (AggregateCall call : calls) {
            Unknown.unless(
                call.collation.getFieldCollations().isEmpty() && call.distinctKeys == null && !call.ignoreNulls());
            written.add(Json.object("function", Expressions.nameOf(call.getAggregation()), "arguments",
                Json.list(call.getArgList(), index -> expressions.column(index, input)), "distinct", call.isDistinct(),
                "filter", call.hasFilter() ? call.filterArg : null, "type", types.nameOf(call.getType()), "name",
                names.get(firstResult + written.size())));
        }
        return written;
    }
}
