package planstep.probe.record;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import planstep.probe.Json;

/** The columns that a node reads or delivers, each with the table column that it passes on unchanged, if any. */
final class Columns {
    private final List<RelDataTypeField> fields = new ArrayList<>();
    private final List<String> origins = new ArrayList<>();
    private int leftWidth = Integer.MAX_VALUE;

    /** Those of its inputs, side by side. */
    static Columns readBy(RelNode rel, List<PlanNode> inputs) {
        Columns read = new Columns();
        for (PlanNode input : inputs) {
            read.fields.addAll(input.columns.fields);
            read.origins.addAll(input.columns.origins);
        }
        if (rel instanceof Join) {
            read.leftWidth = inputs.get(0).columns.size();
        }
        return read;
    }

    static Columns of(RelNode rel, Columns read) {
        Columns columns = new Columns();
        columns.fields.addAll(rel.getRowType().getFieldList());
        List<RexNode> outputs = NodeSummary.outputsOf(rel);
        if (rel instanceof TableScan) {
            String table = NodeSummary.tableOf(rel);
            columns.fields.forEach(field -> columns.origins.add(table + "." + field.getName()));
        } else if (outputs != null) {
            outputs.forEach(output
                -> columns.origins.add(
                    output instanceof RexInputRef ? read.origin(((RexInputRef) output).getIndex()) : ""));
        } else if (rel instanceof Join || rel instanceof Correlate) {
            columns.fields.forEach(field -> columns.origins.add(read.origin(field.getIndex())));
        } else if (rel instanceof Aggregate) {
            ((Aggregate) rel).getGroupSet().forEach(key -> columns.origins.add(read.origin(key)));
        } else if (!(rel instanceof SetOp)) {
            columns.takeOriginsByName(read);
        }
        while (columns.origins.size() < columns.size()) {
            columns.origins.add("");
        }
        return columns;
    }

    int size() {
        return fields.size();
    }

    /** Its origin, or else its name. */
    String label(int index) {
        return index >= size() ? "" : origin(index).isEmpty() ? fields.get(index).getName() : origin(index);
    }

    Map<String, Object> reference(int index) {
        return Json.object("index", index, "label", label(index), "fromRight", index >= leftWidth);
    }

    List<Object> toJson() {
        return Json.list(fields,
            field
            -> Json.object(
                "name", field.getName(), "type", typeName(field.getType()), "origin", origin(field.getIndex())));
    }

    private String origin(int index) {
        return index < origins.size() ? origins.get(index) : "";
    }

    /** Flink's other operators keep the name of a column that they pass on. */
    private void takeOriginsByName(Columns read) {
        Map<String, String> byName = new HashMap<>();
        for (int i = 0; i < read.size(); ++i) {
            byName.putIfAbsent(read.fields.get(i).getName(), read.origin(i));
        }
        fields.forEach(field -> origins.add(byName.getOrDefault(field.getName(), "")));
    }

    private static String typeName(RelDataType type) {
        try {
            return FlinkTypeFactory.toLogicalType(type).copy(true).asSummaryString();
        } catch (RuntimeException notOneOfFlinks) {
            return type.toString();
        }
    }
}
