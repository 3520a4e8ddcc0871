package planstep.probe.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.util.Sarg;
import org.apache.flink.table.functions.BuiltInFunctionDefinition;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlAggFunction;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlFunction;
import planstep.probe.Json;
import planstep.probe.Secrets;

/** Writes expressions into a trace's list of them. What planstep has no form for becomes a call of its text. */
public final class Expressions {
    private final Pool pool = new Pool();
    private final Map<RexNode, Integer> positions = new IdentityHashMap<>();
    private final Types types;
    private final ToIntFunction<RelNode> subqueries;
    private int draws;

    /** {@code subqueries} gives the id of a subquery's plan. */
    Expressions(Types types, ToIntFunction<RelNode> subqueries) {
        this.types = types;
        this.subqueries = subqueries;
    }

    List<Object> items() {
        return pool.items();
    }

    /** {@code owner} is the node that evaluates it, if that is known. */
    public int add(RexNode rex, RelNode owner) {
        Integer position = positions.get(rex);
        if (position == null) {
            Map<String, Object> json;
            try {
                json = describe(rex, owner);
            } catch (Unknown unknown) {
                json = Json.object("call", Secrets.maskPlanText(rex.toString()));
            }
            json.put("type", types.nameOf(rex.getType()));
            position = pool.add(json);
            positions.put(rex, position);
        }
        return position;
    }

    public List<Integer> add(List<? extends RexNode> all, RelNode owner) {
        return Json.list(all, each -> add(each, owner));
    }

    int column(int index, RelDataType row) {
        return add(RexInputRef.of(index, row), null);
    }

    /** The AND of expressions that are in the list. */
    int allOf(List<Integer> conjuncts) {
        if (conjuncts.size() == 1) {
            return conjuncts.get(0);
        }
        return pool.add(conjuncts.isEmpty() ? Json.object("literal", true, "type", "BOOLEAN NOT NULL")
                                            : Json.object("call", "AND", "operands", conjuncts, "type", "BOOLEAN"));
    }

    int equality(int left, int right) {
        return pool.add(Json.object("call", "=", "operands", List.of(left, right), "type", "BOOLEAN"));
    }

    private Map<String, Object> describe(RexNode rex, RelNode owner) {
        if (rex instanceof RexInputRef) {
            return Json.object("column", ((RexInputRef) rex).getIndex());
        } else if (rex instanceof RexLiteral) {
            Map<String, Object> literal = new LinkedHashMap<>();
            literal.put("literal", Types.valueOf((RexLiteral) rex, rex.getType()));
            return literal;
        } else if (rex instanceof RexFieldAccess) {
            return access((RexFieldAccess) rex, owner);
        } else if (rex instanceof RexOver) {
            return over((RexOver) rex, owner);
        } else if (rex instanceof RexSubQuery) {
            return subquery((RexSubQuery) rex, owner);
        }
        Unknown.unless(rex instanceof RexCall);
        RexCall call = (RexCall) rex;
        if (call.isA(SqlKind.SEARCH)) {
            // Within a Calc's program, the values stand elsewhere.
            Unknown.unless(call.operands.get(1) instanceof RexLiteral);
            return Json.object(
                "search", sarg((RexLiteral) call.operands.get(1)), "operands", add(call.operands.subList(0, 1), owner));
        }
        return Json.object("call", nameOf(call.getOperator()), "operands", add(call.operands, owner), "draw",
            call.getOperator().isDeterministic() ? null : draws++);
    }

    /** A user's function may have the name of a built-in one, and is told apart by its catalog or by a mark. */
    static String nameOf(SqlOperator operator) {
        FunctionDefinition definition = operator instanceof BridgingSqlFunction
            ? ((BridgingSqlFunction) operator).getDefinition()
            : operator instanceof BridgingSqlAggFunction ? ((BridgingSqlAggFunction) operator).getDefinition()
                                                         : null;
        return definition == null || definition instanceof BuiltInFunctionDefinition ? operator.getName()
                                                                                     : "`" + operator.getName() + "`";
    }

    private Map<String, Object> access(RexFieldAccess access, RelNode owner) {
        RelDataTypeField field = access.getField();
        if (access.getReferenceExpr() instanceof RexCorrelVariable) {
            int variable = ((RexCorrelVariable) access.getReferenceExpr()).id.getId();
            return Json.object(
                "outer", Json.object("variable", variable, "index", field.getIndex(), "name", field.getName()));
        }
        int name = pool.add(Json.object("literal", field.getName(), "type", "SYMBOL NOT NULL"));
        return Json.object("call", ".", "operands", List.of(add(access.getReferenceExpr(), owner), name));
    }

    private static Map<String, Object> sarg(RexLiteral literal) {
        Sarg<?> sarg = literal.getValueAs(Sarg.class);
        Function<Comparable<?>, Object> value = end -> Types.valueOf(end, literal.getType());
        List<Object> ranges = Json.list(sarg.rangeSet.asRanges(),
            range
            -> Json.object("low",
                range.hasLowerBound() ? Json.object("value", value.apply(range.lowerEndpoint()), "included",
                                            range.lowerBoundType().name().equals("CLOSED"))
                                      : null,
                "high",
                range.hasUpperBound() ? Json.object("value", value.apply(range.upperEndpoint()), "included",
                                            range.upperBoundType().name().equals("CLOSED"))
                                      : null));
        return Json.object("values", ranges, "nullAs", sarg.nullAs.name().toLowerCase(Locale.ROOT));
    }

    private Map<String, Object> over(RexOver over, RelNode owner) {
        RexWindow window = over.getWindow();
        Unknown.unless(!over.ignoreNulls());
        List<RexNode> operands = new ArrayList<>(over.operands);
        operands.addAll(window.partitionKeys);
        window.orderKeys.forEach(key -> operands.add(key.left));
        return Json.object("over",
            Json.object("function", nameOf(over.getAggOperator()), "distinct", over.isDistinct(), "argumentCount",
                over.operands.size(), "partitionCount", window.partitionKeys.size(), "order",
                Json.list(window.orderKeys, key -> Orders.orderOf(key.getDirection(), key.getNullDirection())), "frame",
                Orders.frameOf(
                    window.isRows(), window.getLowerBound(), window.getUpperBound(), UnaryOperator.identity())),
            "operands", add(operands, owner));
    }

    private Map<String, Object> subquery(RexSubQuery subquery, RelNode owner) {
        String kind =
            Map.of(SqlKind.SCALAR_QUERY, "scalar", SqlKind.EXISTS, "exists", SqlKind.IN, "in", SqlKind.SOME, "some")
                .get(subquery.getKind());
        Unknown.unless(kind != null);
        String comparison =
            subquery.op instanceof SqlQuantifyOperator ? ((SqlQuantifyOperator) subquery.op).comparisonKind.sql : null;
        return Json.object("subquery",
            Json.object("kind", kind, "plan", subqueries.applyAsInt(subquery.rel), "comparison", comparison, "variable",
                variableOf(subquery, owner)),
            "operands", add(subquery.operands, owner));
    }

    /** What the subquery calls its owner's row. Not every kind of node says so; then the row's type tells. */
    private static Integer variableOf(RexSubQuery subquery, RelNode owner) {
        if (owner == null) {
            return null;
        }
        Set<CorrelationId> free = RelOptUtil.getVariablesUsed(subquery.rel);
        if (!Collections.disjoint(free, owner.getVariablesSet())) {
            free.retainAll(owner.getVariablesSet());
        } else {
            List<RelDataType> row = new ArrayList<>();
            owner.getInputs().forEach(
                input -> input.getRowType().getFieldList().forEach(field -> row.add(field.getType())));
            free.retainAll(variablesOfType(subquery.rel, row, new HashSet<>()));
        }
        return free.size() == 1 ? free.iterator().next().getId() : null;
    }

    private static Set<CorrelationId> variablesOfType(RelNode plan, List<RelDataType> row, Set<CorrelationId> found) {
        RexShuttle finder = new RexShuttle() {
            @Override
            public RexNode visitCorrelVariable(RexCorrelVariable variable) {
                if (RelOptUtil.getFieldTypeList(variable.getType()).equals(row)) {
                    found.add(variable.id);
                }
                return variable;
            }

            @Override
            public RexNode visitSubQuery(RexSubQuery subquery) {
                variablesOfType(subquery.rel, row, found);
                return super.visitSubQuery(subquery);
            }
        };
        Operators.expressionsOf(plan).forEach(expression -> expression.accept(finder));
        plan.getInputs().forEach(input -> variablesOfType(input, row, found));
        return found;
    }
}
