package planstep.probe.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.rules.MultiJoin;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.util.mapping.IntPair;
import org.apache.flink.table.planner.plan.nodes.physical.batch.BatchPhysicalHashJoin;
import org.apache.flink.table.planner.plan.nodes.physical.batch.BatchPhysicalNestedLoopJoin;
import org.apache.flink.table.planner.plan.nodes.physical.batch.BatchPhysicalSortMergeJoin;
import org.apache.flink.table.planner.plan.nodes.physical.common.CommonPhysicalLookupJoin;
import planstep.probe.Json;
import scala.Option;

/** Writes the members of joins. */
final class Joins {
    private final Expressions expressions;

    Joins(Expressions expressions) {
        this.expressions = expressions;
    }

    static String nameOf(JoinRelType type) {
        return type.name().toLowerCase(Locale.ROOT);
    }

    Map<String, Object> join(Join join) {
        return Json.object("type", nameOf(join.getJoinType()), "condition", expressions.add(join.getCondition(), join));
    }

    Map<String, Object> hash(BatchPhysicalHashJoin join) {
        return Json.object("join", join(join), "build", join.leftIsBuild() ? "left" : "right", "isBroadcast",
            join.isBroadcast(), "tryDistinctBuildRow", join.tryDistinctBuildRow());
    }

    Map<String, Object> nestedLoop(BatchPhysicalNestedLoopJoin join) {
        return Json.object(
            "join", join(join), "build", join.leftIsBuild() ? "left" : "right", "singleRowJoin", join.singleRowJoin());
    }

    Map<String, Object> sortMerge(BatchPhysicalSortMergeJoin join) {
        return Json.object("join", join(join), "leftSorted", join.leftSorted(), "rightSorted", join.rightSorted());
    }

    Map<String, Object> multi(MultiJoin join) {
        Unknown.unless(!join.isFullOuterJoin() || join.getPostJoinFilter() == null);
        List<RexNode> conjuncts = RelOptUtil.conjunctions(join.getJoinFilter());
        conjuncts.addAll(RelOptUtil.conjunctions(join.getPostJoinFilter()));
        return Json.object("condition", expressions.allOf(expressions.add(conjuncts, join)), "outerConditions",
            Json.list(join.getOuterJoinConditions(), each -> each == null ? null : expressions.add(each, join)),
            "isFullOuter", join.isFullOuterJoin());
    }

    /** Its condition is what Flink will test, which is not always what it was given. */
    Map<String, Object> lookup(CommonPhysicalLookupJoin join, Map<String, Object> scan, Map<String, Object> calc) {
        RelDataType left = join.getInput().getRowType();
        RexProgram program = join.calcOnTemporalTable().isEmpty() ? null : join.calcOnTemporalTable().get();
        RelDataType right = program == null ? join.temporalTable().getRowType() : program.getOutputRowType();
        List<Integer> conjuncts = new ArrayList<>();
        List<Object> keys = new ArrayList<>();
        for (IntPair pair : join.joinInfo().pairs()) {
            int key = expressions.column(pair.source, left);
            RexNode found =
                new RexInputRef(left.getFieldCount() + pair.target, right.getFieldList().get(pair.target).getType());
            conjuncts.add(expressions.equality(key, expressions.add(found, null)));
            RexNode column = program == null ? RexInputRef.of(pair.target, right)
                                             : program.expandLocalRef(program.getProjectList().get(pair.target));
            if (column instanceof RexInputRef) {
                keys.add(Json.object("column", ((RexInputRef) column).getIndex(), "value", key));
            }
        }
        for (Option<RexNode> condition : List.of(join.finalPreFilterCondition(), join.finalRemainingCondition())) {
            conjuncts.addAll(
                expressions.add(RelOptUtil.conjunctions(condition.isEmpty() ? null : condition.get()), join));
        }
        return Json.object("join",
            Json.object("type", nameOf(join.joinType()), "condition", expressions.allOf(conjuncts)), "scan", scan,
            "calc", calc, "keys", keys, "materializes", join.upsertMaterialize());
    }
}
