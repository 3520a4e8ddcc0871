package planstep.probe.record;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.plan.hep.HepRelVertex;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.flink.table.planner.plan.metadata.FlinkRelMetadataQuery;
import planstep.probe.Json;

/** Copies Flink's plans, which change in place, into the trace. A node is described once for each list of inputs. */
final class Plans {
    private final TraceBuilder trace;
    private final Map<RelNode, Map<List<PlanNode>, PlanNode>> described = new IdentityHashMap<>();
    private final Map<Object, Integer> shapes = new HashMap<>();
    /** Not the planner's own, whose cache must stay as it would be without us. */
    private RelMetadataQuery metadata;

    Plans(TraceBuilder trace) {
        this.trace = trace;
    }

    /** Several roots are put under one. */
    PlanNode snapshot(List<RelNode> roots) {
        if (roots.size() == 1) {
            return snapshot(roots.get(0));
        }
        List<PlanNode> inputs = Json.list(roots, this::snapshot);
        int id = trace.addNode(statementSet(Json.list(inputs, input -> input.id)));
        return new PlanNode(null, inputs, id, shapeOf("", inputs), "Statement set", "", null, null);
    }

    static Map<String, Object> statementSet(List<Integer> roots) {
        return Json.object("notation", Json.object("kind", "StatementSet"), "title", "Statement set", "inputs", roots);
    }

    PlanNode snapshot(RelNode root) {
        forgetEstimates();
        return snapshot(root, new IdentityHashMap<>());
    }

    /** To be called when the planner's graph has changed. */
    void forgetEstimates() {
        metadata = null;
    }

    RelMetadataQuery metadata() {
        if (metadata == null) {
            metadata = FlinkRelMetadataQuery.instance();
        }
        return metadata;
    }

    PlanNode node(RelNode rel, List<PlanNode> inputs) {
        Map<List<PlanNode>, PlanNode> byInputs = described.computeIfAbsent(rel, unused -> new HashMap<>());
        PlanNode node = byInputs.get(inputs);
        if (node == null) {
            node = describe(rel, inputs);
            byInputs.put(inputs, node);
        }
        return node;
    }

    PlanNode replace(PlanNode root, List<Integer> path, PlanNode subtree) {
        if (path.isEmpty()) {
            return subtree;
        }
        List<PlanNode> inputs = new ArrayList<>(root.inputs);
        inputs.set(path.get(0), replace(inputs.get(path.get(0)), path.subList(1, path.size()), subtree));
        return node(root.rel, inputs);
    }

    private PlanNode snapshot(RelNode given, Map<RelNode, PlanNode> seen) {
        RelNode rel = given instanceof HepRelVertex ? ((HepRelVertex) given).getCurrentRel() : given;
        PlanNode node = seen.get(rel);
        if (node == null) {
            node = node(rel, Json.list(rel.getInputs(), input -> snapshot(input, seen)));
            seen.put(rel, node);
        }
        return node;
    }

    private PlanNode describe(RelNode rel, List<PlanNode> inputs) {
        Notation notation = Notation.of(rel);
        Columns read = Columns.readBy(rel, inputs);
        Columns columns = Columns.of(rel, read);
        NodeSummary summary = new NodeSummary(rel, notation, read);
        Estimates estimates = new Estimates(rel, notation, inputs, this);
        RexText text = summary.text();
        List<RexNode> conjuncts = summary.conjuncts();
        String title = summary.title();

        Map<String, Object> node = Json.object("notation", notation.toJson(), "title", title, "table", summary.table(),
            "conjuncts", Json.list(conjuncts, text::expression), "details", summary.details(), "columns",
            columns.toJson(), "inputs", Json.list(inputs, input -> input.id), "subqueries", subqueriesOf(rel));
        node.putAll(estimates.toJson());
        String condition = conjuncts.stream().map(text::prose).collect(Collectors.joining(" AND "));
        int shape = shapeOf(List.of(notation, summary.changelog()), inputs);
        return new PlanNode(rel, inputs, trace.addNode(node), shape, title, condition, columns, estimates);
    }

    private int shapeOf(Object text, List<PlanNode> inputs) {
        return shapes.computeIfAbsent(List.of(text, Json.list(inputs, input -> input.shape)), unused -> shapes.size());
    }

    private List<Integer> subqueriesOf(RelNode rel) {
        List<Integer> ids = new ArrayList<>();
        RexShuttle finder = new RexShuttle() {
            @Override
            public RexNode visitSubQuery(RexSubQuery subquery) {
                ids.add(snapshot(subquery.rel, new IdentityHashMap<>()).id);
                return super.visitSubQuery(subquery);
            }
        };
        NodeSummary.expressionsOf(rel).forEach(expression -> expression.accept(finder));
        return ids;
    }
}
