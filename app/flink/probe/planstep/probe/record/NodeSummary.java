package planstep.probe.record;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelDistribution;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.core.Exchange;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.rex.RexUtil;
import org.apache.flink.table.planner.plan.nodes.calcite.Sink;
import org.apache.flink.table.planner.plan.nodes.physical.common.CommonPhysicalLookupJoin;
import org.apache.flink.table.planner.plan.nodes.physical.stream.StreamPhysicalRel;
import org.apache.flink.table.planner.plan.utils.ChangelogPlanUtils;
import planstep.probe.Json;

/** What the window writes in a node's box. */
final class NodeSummary {
    private static final int MOST_ITEMS_SHOWN = 16;
    private static final Set<String> IN_TITLE = Set.of("joinType", "table", "isMerge", "global", "all");

    private final RelNode rel;
    private final Notation notation;
    private final RexText text;

    NodeSummary(RelNode rel, Notation notation, Columns read) {
        this.rel = rel;
        this.notation = notation;
        text = new RexText(read, rel.getCluster().getRexBuilder());
    }

    static String tableOf(RelNode rel) {
        if (rel instanceof Sink) {
            return ((Sink) rel).contextResolvedTable().getIdentifier().getObjectName();
        }
        List<String> name = rel instanceof TableScan ? rel.getTable().getQualifiedName()
            : rel instanceof CommonPhysicalLookupJoin
            ? ((CommonPhysicalLookupJoin) rel).temporalTable().getQualifiedName()
            : List.of("");
        // After catalog, database and table, Flink appends what it has pushed into the scan.
        return name.get(name.size() >= 3 && !name.get(0).startsWith("*") ? 2 : 0);
    }

    /** Null unless the node computes each column by an expression. */
    static List<RexNode> outputsOf(RelNode rel) {
        if (rel instanceof Calc) {
            RexProgram program = ((Calc) rel).getProgram();
            return Json.list(program.getProjectList(), program::expandLocalRef);
        }
        return rel instanceof Project ? ((Project) rel).getProjects() : null;
    }

    static List<RexNode> expressionsOf(RelNode rel) {
        List<RexNode> expressions = RelOptUtil.conjunctions(conditionOf(rel));
        List<RexNode> outputs = outputsOf(rel);
        expressions.addAll(outputs == null ? List.of() : outputs);
        return expressions;
    }

    /** A line for each attribute that the title does not tell, and that is not among those left out. */
    static List<String> attributeLines(Notation notation, String... leftOut) {
        List<String> lines = new ArrayList<>();
        notation.attributes.forEach(attribute -> {
            String name = attribute.getKey();
            if (!IN_TITLE.contains(name) && !List.of(leftOut).contains(name) && !attribute.getValue().isEmpty()) {
                lines.add(name + " " + attribute.getValue());
            }
        });
        return lines;
    }

    /** Empty for a join without a build side. */
    static String joinStrategy(Notation join) {
        if (join.get("build").isEmpty()) {
            return "";
        }
        String shipping = join.get("isBroadcast").equals("true") ? "broadcast, " : "shuffled, ";
        return (join.kind.equals("HashJoin") ? shipping : "") + "builds " + join.get("build");
    }

    RexText text() {
        return text;
    }

    String title() {
        return Titles.of(notation, table());
    }

    String table() {
        return tableOf(rel);
    }

    List<RexNode> conjuncts() {
        return RelOptUtil.conjunctions(conditionOf(rel));
    }

    List<String> details() {
        List<String> lines = new ArrayList<>(operatorDetails());
        if (!changelog().isEmpty()) {
            lines.add("changelog " + changelog());
        }
        return lines;
    }

    /** The kinds of change that a streaming node sends, once Flink has inferred them: {@code I,UB,UA}. */
    String changelog() {
        String mode = rel instanceof StreamPhysicalRel
            ? Estimates.ifKnown(()
                                    -> ChangelogPlanUtils.stringifyChangelogMode(
                                        ChangelogPlanUtils.getChangelogMode((StreamPhysicalRel) rel)))
            : null;
        return mode == null || mode.equals("NONE") ? "" : mode;
    }

    private static RexNode conditionOf(RelNode rel) {
        if (rel instanceof Calc) {
            RexProgram program = ((Calc) rel).getProgram();
            return program.getCondition() == null ? null : program.expandLocalRef(program.getCondition());
        }
        return rel instanceof Filter ? ((Filter) rel).getCondition()
            : rel instanceof Join    ? ((Join) rel).getCondition()
                                     : null;
    }

    private List<String> operatorDetails() {
        List<RexNode> outputs = outputsOf(rel);
        if (outputs != null) {
            return outputDetails(outputs);
        }
        if (rel instanceof TableScan) {
            return scanDetails();
        }
        if (rel instanceof Join) {
            return joinDetails();
        }
        if (rel instanceof Exchange) {
            return List.of(exchangeDetail(((Exchange) rel).getDistribution()));
        }
        if (rel instanceof Aggregate) {
            return aggregateDetails((Aggregate) rel);
        }
        if (rel instanceof Sort) {
            return sortDetails((Sort) rel);
        }
        return attributeLines(notation, "condition");
    }

    /** Bare columns share a line; each computed one gets its own. */
    private List<String> outputDetails(List<RexNode> outputs) {
        if (outputs.size() > 1 && RexUtil.isIdentity(outputs, rel.getInput(0).getRowType())) {
            return List.of("all " + outputs.size() + " columns");
        }
        List<String> lines = new ArrayList<>();
        List<String> run = new ArrayList<>();
        for (int i = 0; i < outputs.size(); ++i) {
            if (outputs.get(i) instanceof RexInputRef) {
                run.add(text.readable(outputs.get(i)));
            } else {
                addList(lines, "", run);
                run.clear();
                lines.add(text.readable(outputs.get(i)) + " AS " + rel.getRowType().getFieldList().get(i).getName());
            }
        }
        addList(lines, "", run);
        return lines;
    }

    private List<String> scanDetails() {
        List<String> lines = new ArrayList<>();
        addList(lines, "", rel.getRowType().getFieldNames());
        List<String> name = rel.getTable().getQualifiedName();
        for (String pushed : name.subList(Math.min(3, name.size()), name.size())) {
            if (!pushed.startsWith("project=") && !pushed.endsWith("=[]")) {
                lines.add(pushed);
            }
        }
        return lines;
    }

    private List<String> joinDetails() {
        List<String> lines = attributeLines(notation, "condition", "where", "select", "build", "isBroadcast");
        if (!notation.get("build").isEmpty()) {
            lines.add(0, joinStrategy(notation));
        }
        if (conjuncts().isEmpty()) {
            lines.add("no condition");
        }
        return lines;
    }

    private String exchangeDetail(RelDistribution distribution) {
        switch (distribution.getType()) {
            case HASH_DISTRIBUTED:
                return "hash by " + String.join(", ", Json.list(distribution.getKeys(), text::column));
            case BROADCAST_DISTRIBUTED: return "broadcast to all workers";
            case SINGLETON: return "all rows to one worker";
            default: return notation.get("distribution");
        }
    }

    private List<String> aggregateDetails(Aggregate aggregate) {
        List<String> lines = attributeLines(notation);
        lines.removeIf(line -> !line.startsWith("groups ") && !line.startsWith("window "));
        addList(lines, "by ", Json.list(aggregate.getGroupSet().asList(), text::column));
        for (AggregateCall call : aggregate.getAggCallList()) {
            String arguments = String.join(", ", Json.list(call.getArgList(), text::column));
            lines.add(call.getAggregation().getName() + "(" + (call.isDistinct() ? "DISTINCT " : "")
                + (arguments.isEmpty() ? "*" : arguments) + ")"
                + (call.hasFilter() ? " FILTER " + text.column(call.filterArg) : ""));
        }
        return lines;
    }

    private List<String> sortDetails(Sort sort) {
        List<String> lines = new ArrayList<>();
        addList(lines, "by ", Json.list(sort.getCollation().getFieldCollations(), this::sortKey));
        addList(lines, "skip ", sort.offset == null ? List.of() : List.of(text.readable(sort.offset)));
        addList(lines, "keep ", sort.fetch == null ? List.of() : List.of(text.readable(sort.fetch)));
        return lines;
    }

    private String sortKey(RelFieldCollation key) {
        return text.column(key.getFieldIndex()) + (key.getDirection().isDescending() ? " DESC" : "");
    }

    private static void addList(List<String> lines, String label, List<String> items) {
        if (items.size() > MOST_ITEMS_SHOWN) {
            int shown = MOST_ITEMS_SHOWN - 2;
            lines.add(label + String.join(", ", items.subList(0, shown)) + ", … " + (items.size() - shown) + " more");
        } else if (!items.isEmpty()) {
            lines.add(label + String.join(", ", items));
        }
    }
}
