package planstep.probe.record;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.volcano.VolcanoPlanner;
import org.apache.calcite.rel.RelNode;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNodeGraph;
import org.apache.flink.table.planner.plan.optimize.program.FlinkVolcanoProgram;
import planstep.probe.Causes;
import planstep.probe.Json;
import planstep.probe.Sentence;

/** Follows one optimization through its phases, the passes within them, and their rules. */
final class Recording {
    private final Consumer<Map<String, Object>> destination;
    private final TraceBuilder trace;
    private final Plans plans;
    private final Deque<String> passes = new ArrayDeque<>();
    /** The plan that the last step ended in. */
    private PlanNode current;
    /** Of a pass that is cost-based. */
    private MemoSearch search;
    /** The rule that is at work. It may start a planner of its own, whose firings are no steps of the query. */
    private RelOptRuleCall working;
    private PlanNode beforeFiring;
    private int block;
    private boolean stopped;

    Recording(Consumer<Map<String, Object>> destination, List<String> statements, boolean streaming) {
        this.destination = destination;
        trace = new TraceBuilder(statements, streaming);
        plans = new Plans(trace);
    }

    /** Runs a part of the recording. If it fails, the trace ends there and says so. */
    void guarded(Runnable part) {
        try {
            if (!stopped) {
                part.run();
            }
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError failure) {
            stopped = true;
            trace.fail("the recording stopped early: " + Causes.lineOf(failure));
            failure.printStackTrace();
        }
    }

    void begin(List<RelNode> roots) {
        current = plans.snapshot(roots);
        trace.begin(current, roots.size() == 1 ? roots.get(0).getRowType().getFieldNames() : List.of());
    }

    void end(List<RelNode> roots) {
        moveTo(plans.snapshot(roots), "SubplanReuser",
            new Sentence("Flink puts the optimized parts together, and shares those that are equal."));
        trace.end(current);
    }

    void fail(Throwable failure) {
        trace.fail(Causes.lineOf(failure));
    }

    void deliver() {
        if (current != null) {
            destination.accept(trace.toJson());
        }
    }

    void addExecutionPlan(ExecNodeGraph graph) {
        trace.beginPhase("execution_plan");
        Sentence sentence = new Sentence(
            "Flink turns the physical plan into the operators that it runs, and may chain several into one.");
        trace.add(Step.rewrite("ExecNodeGraphGenerator", current.id, new ExecutionPlan(trace).add(graph), sentence));
    }

    boolean isInPass() {
        return !passes.isEmpty();
    }

    /** Flink cuts a job with several sinks into blocks, and runs all phases on each. */
    void beginPhase(String name, boolean isFirst, RelNode root) {
        block += isFirst ? 1 : 0;
        trace.beginPhase(block > 1 ? name + " (block " + block + ")" : name);
        if (isFirst) {
            moveTo(plans.snapshot(root), "CommonSubGraphBasedOptimizer",
                new Sentence("Flink resolves hints, and takes this part of the job to optimize next."));
        }
    }

    void beginPass(Object program, RelNode root) {
        String name = program.getClass().getName();
        passes.push(name.substring(name.lastIndexOf('.') + 1).replaceFirst("\\$.*", ""));
        working = null;
        RelOptPlanner planner = root.getCluster().getPlanner();
        boolean isCostBased = program instanceof FlinkVolcanoProgram && planner instanceof VolcanoPlanner;
        search = isCostBased ? new MemoSearch((VolcanoPlanner) planner, plans, trace) : null;
    }

    void endPass(RelNode result) {
        if (search != null) {
            current = search.finish(current, result);
            search = null;
            moveTo(plans.snapshot(result), passes.peek(),
                new Sentence("Of all the equivalent plans that the rules found, Flink takes the cheapest."));
        } else {
            catchUp(plans.snapshot(result));
        }
        passes.pop();
    }

    void attempt(RelOptRuleCall call, boolean begins) {
        if (begins && working == null) {
            working = call;
        } else if (!begins && working == call) {
            working = null;
        }
    }

    void produce(RelOptRuleCall call, RelNode result, boolean isBefore) {
        if (!isInPass() || (working != null && working != call)) {
            return;
        }
        if (search != null) {
            search.produce(call, result, isBefore);
        } else if (call.getPlanner() instanceof HepPlanner && trace.hasRoomForFirings()) {
            PlanNode plan = plans.snapshot(call.getPlanner().getRoot());
            if (isBefore) {
                catchUp(plan);
                beforeFiring = plan;
            } else if (plan.shape != beforeFiring.shape) {
                trace.addFiring(call, beforeFiring, plan);
                current = plan;
            }
        }
    }

    void register(RelNode node) {
        if (search != null && node != null) {
            search.register(node);
        }
    }

    /** Records what the pass has changed by other means than rules. */
    private void catchUp(PlanNode plan) {
        moveTo(plan, passes.peek(), new Sentence("%1 rewrites the plan as a whole.").rule(passes.peek()));
    }

    private void moveTo(PlanNode plan, String name, Sentence sentence) {
        if (plan.shape != current.shape) {
            Map<String, Object> step = Step.rewrite(name, current.id, plan.id, sentence);
            List<List<Integer>> changed = List.of(current.pathToDifference(plan));
            step.putAll(Json.object("matched", changed, "produced", changed));
            trace.add(step);
        }
        current = plan;
    }
}
