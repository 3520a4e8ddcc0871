package planstep.probe.record;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Sarg;
import planstep.probe.Json;

/** Writes the expressions of one node as a person would: {@code t1.id $0 = t2.id $3}. */
final class RexText {
    /** Spelling out a longer IN list would cost more than anyone reads. */
    private static final int MOST_RANGES_SPELLED = 16;
    private static final Set<SqlKind> ARITHMETIC = Set.of(SqlKind.PLUS, SqlKind.MINUS, SqlKind.TIMES, SqlKind.DIVIDE);

    private final Columns columns;
    private final RexBuilder builder;

    RexText(Columns columns, RexBuilder builder) {
        this.columns = columns;
        this.builder = builder;
    }

    Map<String, Object> expression(RexNode rex) {
        Set<Integer> used = new LinkedHashSet<>();
        rex.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                used.add(column.getIndex());
                return column;
            }
        });
        boolean equatesColumns =
            rex.isA(SqlKind.EQUALS) && ((RexCall) rex).getOperands().stream().allMatch(RexInputRef.class ::isInstance);
        return Json.object("digest", rex.toString(), "readable", readable(rex), "columns",
            Json.list(used, columns::reference), "equatesColumns", equatesColumns);
    }

    String readable(RexNode rex) {
        return text(rex, true);
    }

    /** Without the columns' positions. */
    String prose(RexNode rex) {
        return text(rex, false);
    }

    String column(int index) {
        return (columns.label(index) + " $" + index).strip();
    }

    private String text(RexNode rex, boolean positions) {
        if (rex instanceof RexInputRef) {
            int index = ((RexInputRef) rex).getIndex();
            return positions ? column(index) : columns.label(index);
        }
        if (rex instanceof RexFieldAccess) {
            RexFieldAccess access = (RexFieldAccess) rex;
            return text(access.getReferenceExpr(), positions) + "." + access.getField().getName();
        }
        if (rex instanceof RexLiteral) {
            return literal((RexLiteral) rex);
        }
        return rex instanceof RexCall ? call((RexCall) rex, positions) : rex.toString();
    }

    private static String literal(RexLiteral literal) {
        if (literal.isNull()) {
            return "NULL";
        }
        if (literal.getValue() instanceof Sarg) {
            return literal.getValue().toString().replace("_UTF-16LE", "");
        }
        if (SqlTypeUtil.isCharacter(literal.getType())) {
            return "'" + literal.getValueAs(String.class).replace("'", "''") + "'";
        }
        return literal.toString().replaceFirst(":[A-Z].*", "");
    }

    private String call(RexCall call, boolean positions) {
        String name = call.getOperator().getName();
        List<String> plain = Json.list(call.getOperands(), operand -> text(operand, positions));
        if (call instanceof RexSubQuery) {
            return (String.join(", ", plain) + " " + name.replace("$SCALAR_QUERY", "") + " (subquery)").strip();
        }
        if (call.isA(SqlKind.SEARCH) && isShort(call)) {
            return text(RexUtil.expandSearch(builder, null, call), positions);
        }
        if (call.isA(SqlKind.CAST)) {
            return "CAST(" + plain.get(0) + " AS " + call.getType() + ")";
        }
        List<String> operands = new ArrayList<>();
        for (int i = 0; i < plain.size(); ++i) {
            operands.add(needsParentheses(call, i) ? "(" + plain.get(i) + ")" : plain.get(i));
        }
        if (isInfix(call)) {
            return String.join(" " + name + " ", operands);
        }
        switch (call.getOperator().getSyntax()) {
            case PREFIX: return name + (name.length() > 1 ? " " : "") + operands.get(0);
            case POSTFIX: return operands.get(0) + " " + name;
            default: return name + "(" + String.join(", ", plain) + ")" + (call instanceof RexOver ? " OVER (…)" : "");
        }
    }

    private static boolean isShort(RexCall search) {
        Sarg<?> ranges = ((RexLiteral) search.getOperands().get(1)).getValueAs(Sarg.class);
        return ranges.complexity() <= MOST_RANGES_SPELLED;
    }

    private static boolean isInfix(RexCall call) {
        return call.getOperator().getSyntax() == SqlSyntax.BINARY
            || ((call.isA(SqlKind.LIKE) || call.isA(ARITHMETIC)) && call.getOperands().size() == 2);
    }

    private static boolean needsParentheses(RexCall parent, int position) {
        RexNode operand = parent.getOperands().get(position);
        if (operand.isA(SqlKind.SEARCH)) {
            return true;
        }
        if (!(operand instanceof RexCall) || !isInfix((RexCall) operand)) {
            return false;
        }
        int inner = ((RexCall) operand).getOperator().getLeftPrec();
        int outer = parent.getOperator().getLeftPrec();
        return !isInfix(parent) || inner < outer || (inner == outer && position > 0);
    }
}
