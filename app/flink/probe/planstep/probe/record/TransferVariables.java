package planstep.probe.record;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.flink.table.planner.plan.rules.logical.JoinConditionEqualityTransferRule;
import planstep.probe.Json;
import scala.Tuple2;
import scala.collection.Seq;

/** What a debugger would show in JoinConditionEqualityTransferRule, asked of the rule object that fired. */
final class TransferVariables {
    private final List<Object> events = new ArrayList<>();
    private final Columns columns;
    private final RexText text;

    private TransferVariables(Columns columns, RexBuilder builder) {
        this.columns = columns;
        text = new RexText(columns, builder);
    }

    static boolean appliesTo(RelOptRuleCall call, PlanNode result) {
        return call.getRule() instanceof JoinConditionEqualityTransferRule && result.rel instanceof Join;
    }

    static List<Object> of(RelOptRuleCall call, PlanNode old, PlanNode fresh) {
        Join join = call.rel(0);
        TransferVariables variables =
            new TransferVariables(Columns.readBy(join, old.inputs), join.getCluster().getRexBuilder());
        variables.collect((JoinConditionEqualityTransferRule) call.getRule(), join, fresh);
        return variables.events;
    }

    private void collect(JoinConditionEqualityTransferRule rule, Join join, PlanNode newJoin) {
        stage("matches");
        record
        ("joinType", "text", join.getJoinType().name());

        stage("partitionJoinFilters");
        Tuple2<Seq<RexNode>, Seq<RexNode>> filters = rule.partitionJoinFilters(join);
        record
        ("optimizableFilters", "expressions", Json.list(Hooks.listOf(filters._1()), text::expression));
        record
        ("remainFilters", "expressions", Json.list(Hooks.listOf(filters._2()), text::expression));

        stage("getEquiFilterRelationshipGroup");
        List<List<RexInputRef>> large = new ArrayList<>();
        List<List<RexInputRef>> pairs = new ArrayList<>();
        for (Seq<RexInputRef> group : Hooks.listOf(rule.getEquiFilterRelationshipGroup(filters._1()))) {
            (group.size() > 2 ? large : pairs).add(Hooks.listOf(group));
        }
        record
        ("equiFiltersToOpt", "groups", Json.list(large, this::references));
        record
        ("equiFiltersNotOpt", "groups", Json.list(pairs, this::references));

        stage("newEquiJoinFilters");
        int leftWidth = join.getLeft().getRowType().getFieldCount();
        for (List<RexInputRef> group : large) {
            List<RexInputRef> left = new ArrayList<>();
            List<RexInputRef> right = new ArrayList<>();
            group.forEach(column -> (column.getIndex() < leftWidth ? left : right).add(column));
            record
            ("leftRefs", "columns", references(left));
            record
            ("rightRefs", "columns", references(right));
        }

        stage("newJoinFilter");
        record
        ("newJoinFilter", "expression", text.expression(((Join) newJoin.rel).getCondition()));
        stage("newJoin");
        record
        ("newJoin", "node", Map.of("id", newJoin.id));
    }

    private List<Object> references(List<RexInputRef> group) {
        return Json.list(group, column -> columns.reference(column.getIndex()));
    }

    private void stage(String name) {
        events.add(Json.object("name", name));
    }

    private void record(String name, String type, Object value) {
        events.add(Json.object("name", name, "value", Map.of(type, value)));
    }
}
