package planstep.probe.plan;

import static planstep.probe.plan.Operators.operator;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.plan.hep.HepRelVertex;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableIntList;
import org.apache.flink.table.planner.plan.logical.LogicalWindow;
import org.apache.flink.table.planner.plan.logical.WindowingStrategy;
import org.apache.flink.table.planner.plan.nodes.calcite.WatermarkAssigner;
import org.apache.flink.table.planner.plan.nodes.calcite.WindowAggregate;
import org.apache.flink.table.planner.plan.nodes.exec.spec.IntervalJoinSpec;
import org.apache.flink.table.planner.plan.schema.TimeIndicatorRelDataType;
import org.apache.flink.table.planner.plan.utils.RankProcessStrategy;
import org.apache.flink.table.planner.plan.utils.WindowUtil;
import planstep.probe.Json;
import planstep.probe.PrivateFields;
import scala.collection.JavaConverters;
import scala.collection.Seq;

/**
 * Writes the operators of streams and of time. It goes by the names of classes and fields, since Flink keeps most of
 * these private, and not every version has every class.
 */
final class Streams {
    private static final Pattern STATE_TTL = Pattern.compile("options:\\[([^\\]]+)\\]");
    private static final Pattern STATE_TTL_OF_SIDE = Pattern.compile("(LEFT|RIGHT)=([^,}]+)");
    private static final Pattern AGGREGATE_CALL = Pattern.compile("(?:^|, )(?!DISTINCT\\()([A-Z$][A-Z0-9_]*)\\(");

    private final Expressions expressions;
    private final Aggregations aggregations;
    private final Joins joins;
    private final TimeWindows windows;

    Streams(Types types, Expressions expressions, Aggregations aggregations, Joins joins) {
        this.expressions = expressions;
        this.aggregations = aggregations;
        this.joins = joins;
        windows = new TimeWindows(types);
    }

    /** Null if it is none of them. */
    Map<String, Object> typed(RelNode rel, Notation notation) {
        if (rel instanceof WatermarkAssigner) {
            WatermarkAssigner assigner = (WatermarkAssigner) rel;
            return operator("WatermarkAssigner",
                Json.object("rowtime", assigner.rowtimeFieldIndex(), "watermark",
                    expressions.add(assigner.watermarkExpr(), rel)));
        } else if (rel instanceof TableFunctionScan
            && WindowUtil.isWindowTableFunctionCall(((TableFunctionScan) rel).getCall())) {
            RexCall call = (RexCall) ((TableFunctionScan) rel).getCall();
            return operator("WindowTableFunction",
                Json.object(
                    "windowing", windows.of(WindowUtil.convertToWindowingStrategy(call, rel.getInput(0)), rel)));
        } else if (rel instanceof WindowAggregate) {
            WindowAggregate aggregate = (WindowAggregate) rel;
            return groupWindowAggregate(
                rel, aggregate.getWindow(), aggregate.getGroupSet().toArray(), aggregate.getAggCallList());
        }
        switch (rel.getClass().getSimpleName()) {
            case "BatchPhysicalWindowTableFunction":
            case "StreamPhysicalWindowTableFunction":
                return operator("WindowTableFunction", Json.object("windowing", windowingOf(rel, "windowing")));
            case "StreamPhysicalGroupWindowAggregate":
                return groupWindowAggregate(rel, field(rel, "window"), field(rel, "grouping"), callsOf(rel));
            case "StreamPhysicalWindowAggregate": return windowAggregate(rel, "complete", rel);
            case "StreamPhysicalLocalWindowAggregate": return windowAggregate(rel, "local", rel);
            case "StreamPhysicalGlobalWindowAggregate":
                return windowAggregate(rel, "global", inputNodeOf(inputNodeOf(rel)));
            case "StreamPhysicalGroupAggregate": return groupAggregate(rel, notation, "complete", inputOf(rel));
            case "StreamPhysicalLocalGroupAggregate": return groupAggregate(rel, notation, "local", inputOf(rel));
            case "StreamPhysicalGlobalGroupAggregate":
                return groupAggregate(rel, notation, "global", field(rel, "localAggInputRowType"));
            case "StreamPhysicalIncrementalGroupAggregate":
                return groupAggregate(rel, notation, "incremental", field(rel, "partialLocalAggInputRowType"));
            case "StreamPhysicalDeduplicate":
                return operator("Deduplicate",
                    Json.object("key", columnsOf(rel, "uniqueKeys"), "time", timeColumnOf(rel, field(rel, "isRowtime")),
                        "keepsLast", field(rel, "keepLastRow")));
            case "StreamPhysicalWindowDeduplicate":
                return operator("Deduplicate",
                    Json.object("key", columnsOf(rel, "partitionKeys"), "time", field(rel, "orderKey"), "keepsLast",
                        field(rel, "keepLastRow"), "windowing", windowingOf(rel, "windowing")));
            case "StreamPhysicalChangelogNormalize":
                Unknown.unless(notation.get("condition").isEmpty());
                return operator("ChangelogNormalize", Json.object("key", columnsOf(rel, "uniqueKeys")));
            case "StreamPhysicalDropUpdateBefore": return operator("DropUpdateBefore", Json.object());
            case "StreamPhysicalMiniBatchAssigner":
                return operator("MiniBatchAssigner",
                    Json.object("milliseconds", Long.valueOf(notation.get("interval").replace("ms", "")),
                        "followsWatermarks", notation.get("mode").equals("RowTime")));
            case "StreamPhysicalJoin": return regularJoin((Join) rel, notation);
            case "StreamPhysicalTemporalJoin":
                return operator("TemporalJoin", Json.object("join", joins.join((Join) rel)));
            case "StreamPhysicalIntervalJoin": return intervalJoin((Join) rel);
            case "StreamPhysicalWindowJoin": return windowJoin((Join) rel);
            default: return null;
        }
    }

    /** What a top-N has only in a stream. */
    Map<String, Object> rankingOf(RelNode rel) {
        String name = rel.getClass().getSimpleName();
        if (name.equals("StreamPhysicalWindowRank")) {
            return Json.object("windowing", windowingOf(rel, "windowing"));
        } else if (!name.equals("StreamPhysicalRank") && !name.equals("StreamPhysicalSortLimit")) {
            return Json.object();
        }
        RankProcessStrategy strategy = field(rel, "rankStrategy");
        boolean updatesFast = strategy instanceof RankProcessStrategy.UpdateFastStrategy;
        String kind = updatesFast                                        ? "updateFast"
            : strategy instanceof RankProcessStrategy.AppendFastStrategy ? "appendFast"
            : strategy instanceof RankProcessStrategy.RetractStrategy    ? "retract"
                                                                         : "undefined";
        return Json.object(
            "strategy", Json.object("kind", kind, "key", updatesFast ? columnsOf(strategy, "primaryKeys") : null));
    }

    @SuppressWarnings("unchecked")
    private static <T> T field(Object holder, String name) {
        return (T) PrivateFields.readInherited(name, holder);
    }

    private static List<Integer> columnsOf(Object holder, String name) {
        return ImmutableIntList.of(Streams.<int[]>field(holder, name));
    }

    private static List<AggregateCall> callsOf(RelNode rel) {
        return JavaConverters.seqAsJavaList(Streams.<Seq<AggregateCall>>field(rel, "aggCalls"));
    }

    private static RelDataType inputOf(RelNode rel) {
        return rel.getInput(0).getRowType();
    }

    /** The heuristic planner wraps each input. */
    private static RelNode inputNodeOf(RelNode rel) {
        RelNode input = rel.getInput(0);
        return input instanceof HepRelVertex ? ((HepRelVertex) input).getCurrentRel() : input;
    }

    private static int timeColumnOf(RelNode rel, boolean isEventTime) {
        for (RelDataTypeField column : inputOf(rel).getFieldList()) {
            if (column.getType() instanceof TimeIndicatorRelDataType
                && ((TimeIndicatorRelDataType) column.getType()).isEventTime() == isEventTime) {
                return column.getIndex();
            }
        }
        return -1;
    }

    private Map<String, Object> windowingOf(RelNode rel, String name) {
        return windows.of(Streams.<WindowingStrategy>field(rel, name), rel);
    }

    /** {@code rows} is the type of the rows that the calls read, which is not the input's where buffers are merged. */
    private Map<String, Object> aggregation(
        RelNode rel, String phase, int[] keys, List<AggregateCall> calls, RelDataType rows) {
        // Only its text tells, for every kind of aggregate, which calls retract and whether Flink has added a count.
        List<Integer> retracting = new ArrayList<>();
        int printed = 0;
        for (Matcher call = AGGREGATE_CALL.matcher(Notation.of(rel).get("select")); call.find(); ++printed) {
            if (call.group(1).endsWith("_RETRACT")) {
                retracting.add(printed);
            }
        }
        boolean readsRetractions = !retracting.isEmpty();
        retracting.removeIf(position -> position >= calls.size());
        return Json.object("phase", phase, "keys", ImmutableIntList.of(keys), "calls",
            aggregations.callsOf(rel, calls, rows, keys.length), "retracting", retracting, "countsRows",
            readsRetractions || printed > calls.size(), "readsRetractions", readsRetractions);
    }

    private Map<String, Object> groupAggregate(RelNode rel, Notation notation, String phase, RelDataType rows) {
        Matcher ttl = STATE_TTL.matcher(notation.get("stateTtlHints"));
        String part = notation.get("partialFinalType").toLowerCase(Locale.ROOT);
        boolean isIncremental = phase.equals("incremental");
        List<AggregateCall> calls =
            isIncremental ? List.of(Streams.<AggregateCall[]>field(rel, "partialOriginalAggCalls")) : callsOf(rel);
        return operator("GroupAggregate",
            Json.object("aggregation", aggregation(rel, phase, field(rel, "grouping"), calls, rows), "part",
                part.isEmpty() ? null : part, "stateTtl", ttl.find() ? ttl.group(1) : null, "partialKeys",
                isIncremental ? columnsOf(rel, "partialAggGrouping").size() : 0));
    }

    private Map<String, Object> regularJoin(Join join, Notation notation) {
        Map<String, Object> members = joins.join(join);
        members.put("hints",
            STATE_TTL_OF_SIDE.matcher(notation.get("stateTtlHints"))
                .results()
                .map(hint
                    -> Json.object(
                        "kind", "stateTtl", "side", hint.group(1).toLowerCase(Locale.ROOT), "stateTtl", hint.group(2)))
                .collect(Collectors.toList()));
        return operator("StreamingJoin", Json.object("join", members));
    }

    /** {@code first} is the stage that reads the rows. */
    private Map<String, Object> windowAggregate(RelNode rel, String phase, RelNode first) {
        Unknown.unless(first.getClass().getSimpleName().endsWith("WindowAggregate"));
        return operator("WindowAggregate",
            Json.object("aggregation", aggregation(rel, phase, field(rel, "grouping"), callsOf(rel), inputOf(first)),
                "windowing", windowingOf(first, "windowing"), "deliversTime",
                Streams.<Seq<?>>field(rel, "namedWindowProperties").size() > 2));
    }

    private Map<String, Object> groupWindowAggregate(
        RelNode rel, LogicalWindow window, int[] keys, List<AggregateCall> calls) {
        return operator("GroupWindowAggregate",
            Json.object("aggregation", aggregation(rel, "complete", keys, calls, inputOf(rel)), "windowing",
                windows.of(window, rel.getInput(0)), "deliversWindow",
                rel.getRowType().getFieldCount() > keys.length + calls.size()));
    }

    private Map<String, Object> intervalJoin(Join join) {
        IntervalJoinSpec.WindowBounds bounds = field(join, "windowBounds");
        Map<String, Object> whole = joins.join(join);
        whole.put("condition", expressions.add(Streams.<RexNode>field(join, "originalCondition"), join));
        return operator("IntervalJoin",
            Json.object("join", whole, "bounds",
                Json.object("leftTime", bounds.getLeftTimeIdx(), "rightTime", bounds.getRightTimeIdx(), "lower",
                    bounds.getLeftLowerBound(), "upper", bounds.getLeftUpperBound())));
    }

    private Map<String, Object> windowJoin(Join join) {
        Map<String, Object> left = windowingOf(join, "leftWindowing");
        Map<String, Object> right = windowingOf(join, "rightWindowing");
        List<Integer> conjuncts = expressions.add(Operators.expressionsOf(join), join);
        int leftWidth = join.getLeft().getRowType().getFieldCount();
        for (String bound : List.of("start", "end")) {
            int position = (Integer) right.get(bound);
            RelDataType type = join.getRight().getRowType().getFieldList().get(position).getType();
            conjuncts.add(
                expressions.equality(expressions.column((Integer) left.get(bound), join.getLeft().getRowType()),
                    expressions.add(new RexInputRef(leftWidth + position, type), null)));
        }
        Map<String, Object> whole = joins.join(join);
        whole.put("condition", expressions.allOf(conjuncts));
        return operator("WindowJoin", Json.object("join", whole, "leftWindows", left, "rightWindows", right));
    }
}
