package planstep.probe.plan;

import java.time.Duration;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableIntList;
import org.apache.flink.table.expressions.ValueLiteralExpression;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.plan.logical.CumulativeWindowSpec;
import org.apache.flink.table.planner.plan.logical.HoppingWindowSpec;
import org.apache.flink.table.planner.plan.logical.LogicalWindow;
import org.apache.flink.table.planner.plan.logical.SessionGroupWindow;
import org.apache.flink.table.planner.plan.logical.SessionWindowSpec;
import org.apache.flink.table.planner.plan.logical.SlidingGroupWindow;
import org.apache.flink.table.planner.plan.logical.TimeAttributeWindowingStrategy;
import org.apache.flink.table.planner.plan.logical.TumblingGroupWindow;
import org.apache.flink.table.planner.plan.logical.TumblingWindowSpec;
import org.apache.flink.table.planner.plan.logical.WindowAttachedWindowingStrategy;
import org.apache.flink.table.planner.plan.logical.WindowSpec;
import org.apache.flink.table.planner.plan.logical.WindowingStrategy;
import planstep.probe.Json;

/** Writes how an operator cuts time into windows. */
final class TimeWindows {
    private final Types types;

    TimeWindows(Types types) {
        this.types = types;
    }

    Map<String, Object> of(WindowingStrategy strategy, RelNode user) {
        FlinkTypeFactory factory = (FlinkTypeFactory) user.getCluster().getTypeFactory();
        WindowSpec window = strategy.getWindow();
        Map<String, Object> json = Json.object("window", windowOf(window), "timeType",
            types.nameOf(factory.createFieldTypeFromLogicalType(strategy.getTimeAttributeType())));
        if (strategy instanceof TimeAttributeWindowingStrategy) {
            json.put("time", ((TimeAttributeWindowingStrategy) strategy).getTimeAttributeIndex());
        } else {
            WindowAttachedWindowingStrategy attached = (WindowAttachedWindowingStrategy) strategy;
            json.putAll(Json.object("start", Math.max(attached.getWindowStart(), 0), "end", attached.getWindowEnd()));
        }
        if (window instanceof SessionWindowSpec) {
            json.put("partition", ImmutableIntList.of(((SessionWindowSpec) window).getPartitionKeyIndices()));
        }
        return json;
    }

    Map<String, Object> of(LogicalWindow window, RelNode input) {
        int time = window.timeAttribute().getFieldIndex();
        return Json.object("window", windowOf(window), "time", time, "timeType",
            types.nameOf(input.getRowType().getFieldList().get(time).getType()));
    }

    private static Map<String, Object> windowOf(WindowSpec window) {
        if (window instanceof TumblingWindowSpec) {
            TumblingWindowSpec tumbling = (TumblingWindowSpec) window;
            return window("tumble", tumbling.getSize(), tumbling.getSize(), tumbling.getOffset());
        } else if (window instanceof HoppingWindowSpec) {
            HoppingWindowSpec hopping = (HoppingWindowSpec) window;
            return window("hop", hopping.getSize(), hopping.getSlide(), hopping.getOffset());
        } else if (window instanceof CumulativeWindowSpec) {
            CumulativeWindowSpec cumulative = (CumulativeWindowSpec) window;
            return window("cumulate", cumulative.getMaxSize(), cumulative.getStep(), cumulative.getOffset());
        }
        Duration gap = ((SessionWindowSpec) window).getGap();
        return window("session", gap, gap, null);
    }

    private static Map<String, Object> windowOf(LogicalWindow window) {
        if (window instanceof TumblingGroupWindow) {
            Duration size = durationOf(((TumblingGroupWindow) window).size());
            return window("tumble", size, size, null);
        } else if (window instanceof SlidingGroupWindow) {
            SlidingGroupWindow sliding = (SlidingGroupWindow) window;
            return window("hop", durationOf(sliding.size()), durationOf(sliding.slide()), null);
        }
        Duration gap = durationOf(((SessionGroupWindow) window).gap());
        return window("session", gap, gap, null);
    }

    private static Duration durationOf(ValueLiteralExpression length) {
        Duration duration = length.getValueAs(Duration.class).orElse(null);
        Unknown.unless(duration != null);
        return duration;
    }

    private static Map<String, Object> window(String kind, Duration size, Duration step, Duration offset) {
        return Json.object("kind", kind, "size", size.toMillis(), "step", step.toMillis(), "offset",
            offset == null ? null : offset.toMillis());
    }
}
