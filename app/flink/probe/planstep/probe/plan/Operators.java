package planstep.probe.plan;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.apache.calcite.linq4j.Ord;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelDistribution;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Exchange;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Snapshot;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.rules.MultiJoin;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.flink.table.planner.plan.nodes.calcite.Expand;
import org.apache.flink.table.planner.plan.nodes.calcite.Rank;
import org.apache.flink.table.planner.plan.nodes.calcite.Sink;
import org.apache.flink.table.planner.plan.nodes.logical.FlinkLogicalAggregate;
import org.apache.flink.table.planner.plan.nodes.physical.FlinkPhysicalRel;
import org.apache.flink.table.planner.plan.nodes.physical.batch.BatchPhysicalGroupAggregateBase;
import org.apache.flink.table.planner.plan.nodes.physical.batch.BatchPhysicalHashJoin;
import org.apache.flink.table.planner.plan.nodes.physical.batch.BatchPhysicalLimit;
import org.apache.flink.table.planner.plan.nodes.physical.batch.BatchPhysicalNestedLoopJoin;
import org.apache.flink.table.planner.plan.nodes.physical.batch.BatchPhysicalOverAggregateBase;
import org.apache.flink.table.planner.plan.nodes.physical.batch.BatchPhysicalRank;
import org.apache.flink.table.planner.plan.nodes.physical.batch.BatchPhysicalSortMergeJoin;
import org.apache.flink.table.planner.plan.nodes.physical.common.CommonPhysicalLookupJoin;
import org.apache.flink.table.planner.plan.nodes.physical.stream.StreamPhysicalOverAggregateBase;
import org.apache.flink.table.runtime.operators.rank.ConstantRankRange;
import org.apache.flink.table.runtime.operators.rank.VariableRankRange;
import planstep.probe.Json;
import planstep.probe.PrivateFields;
import scala.Option;
import scala.collection.JavaConverters;
import scala.collection.Seq;

/** Writes Flink's nodes as planstep's operators, with the members that those declare in core/plan/operators. */
public final class Operators {
    /** The kinds that leave the final rows as they are. */
    private static final Pattern PASSES_ROWS_ON = Pattern.compile(
        ".*(WatermarkAssigner|MiniBatchAssigner|DropUpdateBefore|ChangelogNormalize|AbstractConverter)");

    private final Pool pool = new Pool();
    private final Pool rowTypes = new Pool();
    private final Map<RelDataType, Integer> knownRowTypes = new IdentityHashMap<>();
    private final Map<RelNode, Integer> positions = new IdentityHashMap<>();
    private final Types types = new Types();
    private final Expressions expressions;
    private final Tables tables;
    private final Joins joins;
    private final Aggregations aggregations;
    private final Streams streams;

    /** {@code subqueries} gives the id of a subquery's plan. */
    public Operators(ToIntFunction<RelNode> subqueries) {
        expressions = new Expressions(types, subqueries);
        tables = new Tables(types, expressions);
        joins = new Joins(expressions);
        aggregations = new Aggregations(types, expressions);
        streams = new Streams(types, expressions, aggregations, joins);
    }

    public Expressions expressions() {
        return expressions;
    }

    /** The trace's lists. */
    public Map<String, Object> toJson() {
        return Json.object("tables", tables.items(), "rowTypes", rowTypes.items(), "expressions", expressions.items(),
            "operators", pool.items());
    }

    /** Its conjuncts, and then its outputs. */
    public static List<RexNode> expressionsOf(RelNode rel) {
        if (rel instanceof Calc) {
            RexProgram program = ((Calc) rel).getProgram();
            List<RexNode> all = RelOptUtil.conjunctions(conditionOf(program));
            all.addAll(program.expandList(program.getProjectList()));
            return all;
        }
        return rel instanceof Project ? ((Project) rel).getProjects()
                                      : RelOptUtil.conjunctions(rel instanceof Filter ? ((Filter) rel).getCondition()
                                                : rel instanceof Join                 ? ((Join) rel).getCondition()
                                                                                      : null);
    }

    public int add(RelNode rel, Notation notation, String changelog) {
        Integer position = positions.get(rel);
        if (position == null) {
            Map<String, Object> json = typed(rel, notation);
            int rowType = knownRowTypes.computeIfAbsent(rel.getRowType(), row -> rowTypes.add(types.fieldsOf(row)));
            boolean passesRowsOn =
                PASSES_ROWS_ON.matcher(notation.kind).matches() && notation.get("condition").isEmpty();
            json.putAll(Json.object("physical", rel instanceof FlinkPhysicalRel ? true : null, "changelog",
                changelog.isEmpty() ? null : changelog, "passesRowsOn", passesRowsOn ? true : null));
            position = pool.add(withText(json, notation, Tables.nameIn(rel), rowType));
            positions.put(rel, position);
        }
        return position;
    }

    /** For an operator that has only its text. */
    public int add(Notation notation, String table, List<Object> columns) {
        return pool.add(withText(Json.object(), notation, table, rowTypes.add(columns)));
    }

    private static Map<String, Object> withText(
        Map<String, Object> json, Notation notation, String table, int rowType) {
        json.putAll(Json.object(
            "notation", notation.toJson(), "tableName", table.isEmpty() ? null : table, "rowType", rowType));
        return json;
    }

    /** Empty if planstep has no such operator. */
    private Map<String, Object> typed(RelNode rel, Notation notation) {
        try {
            // A hint may name other rows.
            Unknown.unless(!notation.get("hints").contains("OPTIONS"));
            Map<String, Object> ofStreams = streams.typed(rel, notation);
            if (ofStreams != null) {
                return ofStreams;
            }
            return rel.getInputs().size() == 1 ? overOneInput(rel, notation) : overOtherInputs(rel);
        } catch (Unknown | ClassCastException | IndexOutOfBoundsException unknown) {
            return Json.object();
        }
    }

    private Map<String, Object> overOtherInputs(RelNode rel) {
        if (rel instanceof TableScan) {
            return operator("Scan", tables.scan(rel.getTable(), rel.getRowType(), rel));
        } else if (rel instanceof Values) {
            return operator("Values",
                Json.object("columns", types.fieldsOf(rel.getRowType()), "rows",
                    Json.list(((Values) rel).tuples, tuple -> rowOf(tuple, rel.getRowType()))));
        } else if (rel instanceof BatchPhysicalHashJoin) {
            return operator("HashJoin", joins.hash((BatchPhysicalHashJoin) rel));
        } else if (rel instanceof BatchPhysicalNestedLoopJoin) {
            return operator("NestedLoopJoin", joins.nestedLoop((BatchPhysicalNestedLoopJoin) rel));
        } else if (rel instanceof BatchPhysicalSortMergeJoin) {
            return operator("SortMergeJoin", joins.sortMerge((BatchPhysicalSortMergeJoin) rel));
        } else if (rel instanceof Join && !(rel instanceof FlinkPhysicalRel)) {
            return operator("Join", joins.join((Join) rel));
        } else if (rel instanceof MultiJoin) {
            return operator("MultiJoin", joins.multi((MultiJoin) rel));
        } else if (rel instanceof Correlate) {
            Correlate correlate = (Correlate) rel;
            return operator("Correlate",
                Json.object(
                    "type", Joins.nameOf(correlate.getJoinType()), "variable", correlate.getCorrelationId().getId()));
        }
        Unknown.unless(rel instanceof SetOp);
        return operator(
            "SetOperation", Json.object("operation", ((SetOp) rel).kind.lowerName, "all", ((SetOp) rel).all));
    }

    private Map<String, Object> overOneInput(RelNode rel, Notation notation) {
        List<String> names = rel.getRowType().getFieldNames();
        if (rel instanceof Filter) {
            return operator("Filter", Json.object("condition", expressions.add(((Filter) rel).getCondition(), rel)));
        } else if (rel instanceof Project) {
            return operator(
                "Project", Json.object("outputs", expressions.add(((Project) rel).getProjects(), rel), "names", names));
        } else if (rel instanceof Calc) {
            return operator("Calc", calc(((Calc) rel).getProgram(), rel));
        } else if (rel instanceof Sort) {
            return sort((Sort) rel, notation.get("global"));
        } else if (rel instanceof Exchange) {
            return operator(
                "Exchange", Json.object("distribution", distributionOf(((Exchange) rel).getDistribution())));
        } else if (rel instanceof Expand) {
            Expand expand = (Expand) rel;
            return operator("Expand",
                Json.object("projections", Json.list(expand.projects(), each -> expressions.add(each, rel)), "names",
                    names, "idColumn", expand.expandIdIndex()));
        } else if (rel instanceof Rank) {
            return operator("Rank", rank((Rank) rel));
        } else if (rel instanceof Snapshot) {
            return operator("Snapshot", Json.object("period", expressions.add(((Snapshot) rel).getPeriod(), rel)));
        } else if (rel instanceof Sink) {
            return operator("Sink",
                Json.object("table", tables.add(((Sink) rel).contextResolvedTable(), rel), "materializes",
                    notation.get("upsertMaterialize").equals("true")));
        } else if (rel instanceof CommonPhysicalLookupJoin) {
            CommonPhysicalLookupJoin join = (CommonPhysicalLookupJoin) rel;
            Option<RexProgram> program = join.calcOnTemporalTable();
            return operator("LookupJoin",
                joins.lookup(join, tables.scan(join.temporalTable(), join.temporalTable().getRowType(), rel),
                    program.isEmpty() ? null : calc(program.get(), rel)));
        } else if (notation.get("invocation").startsWith("$REPLICATE_ROWS$")) {
            Unknown.unless(notation.get("condition").isEmpty());
            return operator("TableFunction",
                Json.object("function", "replicate", "arguments",
                    expressions.add(
                        rel.getCluster().getRexBuilder().identityProjects(rel.getInput(0).getRowType()), rel)));
        }
        return aggregation(rel);
    }

    @SuppressWarnings("unchecked")
    private Map<String, Object> aggregation(RelNode rel) {
        if (rel instanceof LogicalAggregate || rel instanceof FlinkLogicalAggregate) {
            return operator("Aggregate", aggregations.logical((Aggregate) rel));
        } else if (rel instanceof BatchPhysicalGroupAggregateBase) {
            return operator("PhysicalAggregate", aggregations.batch((BatchPhysicalGroupAggregateBase) rel));
        } else if (rel instanceof BatchPhysicalOverAggregateBase) {
            Window window = (Window) PrivateFields.read(BatchPhysicalOverAggregateBase.class, "logicWindow", rel);
            Seq<Window.Group> groups =
                (Seq<Window.Group>) PrivateFields.read(BatchPhysicalOverAggregateBase.class, "windowGroups", rel);
            return operator("Window", aggregations.window(rel, window, JavaConverters.seqAsJavaList(groups)));
        }
        Window window = rel instanceof StreamPhysicalOverAggregateBase
            ? ((StreamPhysicalOverAggregateBase) rel).logicWindow()
            : rel instanceof Window ? (Window) rel
                                    : null;
        Unknown.unless(window != null);
        return operator("Window", aggregations.window(rel, window, window.groups));
    }

    static Map<String, Object> operator(String name, Map<String, Object> members) {
        return Json.object("operator", name, "members", members);
    }

    private static RexNode conditionOf(RexProgram program) {
        return program.getCondition() == null ? null : program.expandLocalRef(program.getCondition());
    }

    private Map<String, Object> calc(RexProgram program, RelNode owner) {
        RexNode condition = conditionOf(program);
        return Json.object("outputs", expressions.add(program.expandList(program.getProjectList()), owner), "names",
            program.getOutputRowType().getFieldNames(), "condition",
            condition == null ? null : expressions.add(condition, owner));
    }

    private static List<Object> rowOf(List<RexLiteral> tuple, RelDataType type) {
        return Json.list(Ord.zip(tuple), cell -> Types.valueOf(cell.e, type.getFieldList().get(cell.i).getType()));
    }

    /** {@code global} is empty but for Flink's batch limits, whose local half keeps the rows to be skipped too. */
    private Map<String, Object> sort(Sort sort, String global) {
        Long offset = countOf(sort.offset);
        Long fetch = countOf(sort.fetch);
        List<Object> keys = sort instanceof BatchPhysicalLimit ? List.of() : Orders.keysOf(sort.getCollation());
        if (global.equals("false")) {
            Long kept = fetch == null || offset == null ? fetch : Long.valueOf(offset + fetch);
            return operator("Limit", Json.object("keys", keys, "fetch", kept, "global", false));
        }
        boolean isLimit = sort instanceof FlinkPhysicalRel && (offset != null || fetch != null);
        Map<String, Object> members = Json.object("keys", keys, "offset", offset, "fetch", fetch);
        members.putAll(streams.rankingOf(sort));
        return operator(isLimit ? "Limit" : "Sort", members);
    }

    private static Long countOf(RexNode count) {
        return count == null ? null : ((RexLiteral) count).getValueAs(Long.class);
    }

    private Map<String, Object> rank(Rank rank) {
        Map<String, Object> members = Json.object("function", rank.rankType().name(), "partition",
            rank.partitionKey().asList(), "order", Orders.keysOf(rank.orderKey()), "last", Long.MAX_VALUE, "rankName",
            rank.outputRankNumber() ? rank.rankNumberType().getName() : null);
        if (rank.rankRange() instanceof VariableRankRange) {
            members.put("lastColumn", ((VariableRankRange) rank.rankRange()).getRankEndIndex());
        } else {
            ConstantRankRange range = (ConstantRankRange) rank.rankRange();
            members.putAll(
                Json.object("first", Math.max(range.getRankStart(), 0), "last", Math.max(range.getRankEnd(), 0)));
        }
        if (rank instanceof BatchPhysicalRank) {
            members.put("isLocal", !((BatchPhysicalRank) rank).isGlobal());
        }
        members.putAll(streams.rankingOf(rank));
        return members;
    }

    private static Map<String, Object> distributionOf(RelDistribution distribution) {
        switch (distribution.getType()) {
            case HASH_DISTRIBUTED: return Json.object("kind", "hash", "keys", distribution.getKeys());
            case BROADCAST_DISTRIBUTED: return Json.object("kind", "broadcast");
            case SINGLETON: return Json.object("kind", "single");
            default: return Json.object("kind", "any");
        }
    }
}
