package planstep.probe.record;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNodeGraph;
import org.apache.flink.table.types.logical.RowType;
import planstep.probe.Json;

/** Copies the optimized execution plan into the trace. An operator that Flink reuses is one node with two parents. */
final class ExecutionPlan {
    /** The name in {@code [catalog, database, name, …]} or in {@code catalog.database.name}. */
    private static final Pattern TABLE_NAME = Pattern.compile("\\[[^,]*, [^,]*, ([^,\\]]*).*|[^.]*\\.[^.]*\\.(.*)");

    private final TraceBuilder trace;
    private final Map<ExecNode<?>, Integer> ids = new IdentityHashMap<>();

    ExecutionPlan(TraceBuilder trace) {
        this.trace = trace;
    }

    int add(ExecNodeGraph graph) {
        List<Integer> roots = Json.list(graph.getRootNodes(), this::add);
        return roots.size() == 1 ? roots.get(0) : trace.addNode(Plans.statementSet(roots));
    }

    private int add(ExecNode<?> node) {
        Integer id = ids.get(node);
        if (id == null) {
            List<Integer> inputs = Json.list(node.getInputEdges(), edge -> add(edge.getSource()));
            Notation notation = Notation.parse(node.getDescription());
            String table = tableIn(notation.get("table"));
            id = trace.addNode(Json.object("notation", notation.toJson(), "title", Titles.of(notation, table), "table",
                table, "details", detailsOf(notation), "columns", columnsOf(node), "inputs", inputs));
            ids.put(node, id);
        }
        return id;
    }

    private static String tableIn(String attribute) {
        Matcher name = TABLE_NAME.matcher(attribute);
        return !name.matches() ? "" : name.group(1) != null ? name.group(1) : name.group(2);
    }

    /** A MultipleInput lists the operators that it chains as a plan with escaped line breaks. */
    private static List<String> detailsOf(Notation notation) {
        List<String> lines = NodeSummary.attributeLines(notation, "members");
        notation.get("members").replace("\\n", "\n").lines().filter(line -> !line.isEmpty()).forEach(lines::add);
        return lines;
    }

    private static List<Object> columnsOf(ExecNode<?> node) {
        if (!(node.getOutputType() instanceof RowType)) {
            return List.of();
        }
        return Json.list(((RowType) node.getOutputType()).getFields(),
            field -> Json.object("name", field.getName(), "type", field.getType().copy(true).asSummaryString()));
    }
}
