package planstep.probe.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ContextResolvedTable;
import org.apache.flink.table.catalog.UniqueConstraint;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.plan.abilities.source.FilterPushDownSpec;
import org.apache.flink.table.planner.plan.abilities.source.LimitPushDownSpec;
import org.apache.flink.table.planner.plan.abilities.source.ProjectPushDownSpec;
import org.apache.flink.table.planner.plan.abilities.source.ReadingMetadataSpec;
import org.apache.flink.table.planner.plan.abilities.source.SourceAbilitySpec;
import org.apache.flink.table.planner.plan.abilities.source.SourceWatermarkSpec;
import org.apache.flink.table.planner.plan.abilities.source.WatermarkPushDownSpec;
import org.apache.flink.table.planner.plan.nodes.calcite.Sink;
import org.apache.flink.table.planner.plan.nodes.physical.common.CommonPhysicalLookupJoin;
import org.apache.flink.table.planner.plan.schema.TableSourceTable;
import org.apache.flink.table.types.logical.RowType;
import planstep.probe.Json;
import planstep.probe.PrivateFields;

/** Writes tables, and the scans of them. */
public final class Tables {
    /** What may be pushed into a source that planstep can still stand in for. */
    private static final Set<Class<?>> KNOWN_ABILITIES = Set.of(ProjectPushDownSpec.class, ReadingMetadataSpec.class,
        FilterPushDownSpec.class, LimitPushDownSpec.class, WatermarkPushDownSpec.class, SourceWatermarkSpec.class);

    private final Pool pool = new Pool();
    private final Types types;
    private final Expressions expressions;

    Tables(Types types, Expressions expressions) {
        this.types = types;
        this.expressions = expressions;
    }

    List<Object> items() {
        return pool.items();
    }

    /** Of the table that the node reads or writes; empty if there is none. */
    public static String nameIn(RelNode rel) {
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

    int add(ContextResolvedTable table, RelNode user) {
        FlinkTypeFactory factory = (FlinkTypeFactory) user.getCluster().getTypeFactory();
        List<Object> fields = Json.list(storedColumnsOf(table),
            column
            -> Json.object("name", column.getName(), "type",
                types.nameOf(factory.createFieldTypeFromLogicalType(column.getDataType().getLogicalType()))
                    .replaceFirst(" \\*\\w+\\*$", "")));
        List<String> names = Json.list(storedColumnsOf(table), Column::getName);
        List<String> key =
            table.getResolvedSchema().getPrimaryKey().map(UniqueConstraint::getColumns).orElse(List.of());
        List<String> name = table.getIdentifier().toList();
        Map<String, String> options = optionsOf(table);
        return pool.add(Json.object("name",
            name.size() == 3 ? Json.object("catalog", name.get(0), "database", name.get(1), "name", name.get(2))
                             : Json.object("name", name.get(0)),
            "fields", fields, "primaryKey", Json.list(key, names::indexOf), "connector", options.get("connector"),
            "format", options.getOrDefault("value.format", options.get("format"))));
    }

    /** The members of a Scan that delivers {@code row}. */
    Map<String, Object> scan(RelOptTable given, RelDataType row, RelNode user) {
        TableSourceTable table = given.unwrap(TableSourceTable.class);
        Unknown.unless(table != null);
        List<String> all = Json.list(storedColumnsOf(table.contextResolvedTable()), Column::getName);
        Unknown.unless(all.containsAll(row.getFieldNames()));
        Map<String, Object> scan = Json.object("table", add(table.contextResolvedTable(), user), "projection",
            row.getFieldNames().equals(all) ? null : Json.list(row.getFieldNames(), all::indexOf));
        List<String> delivered = all;
        List<Integer> filters = new ArrayList<>();
        for (SourceAbilitySpec ability : table.abilitySpecs()) {
            Unknown.unless(KNOWN_ABILITIES.contains(ability.getClass()));
            if (ability instanceof FilterPushDownSpec) {
                FilterPushDownSpec pushed = (FilterPushDownSpec) ability;
                List<Integer> positions = Json.list(delivered, all::indexOf);
                pushed.getPredicates().forEach(
                    predicate -> filters.add(expressions.add(renumbered(predicate, positions), null)));
                scan.put("offeredFilters", filters);
                if (!pushed.isAllPredicatesRetained()) {
                    scan.put("appliesFilters", true);
                }
            } else if (ability instanceof WatermarkPushDownSpec) {
                RexNode watermark = ((WatermarkPushDownSpec) ability).getWatermarkExpr();
                scan.put("watermark", expressions.add(renumbered(watermark, Json.list(delivered, all::indexOf)), null));
            } else if (ability instanceof LimitPushDownSpec) {
                scan.put("limit", PrivateFields.read(LimitPushDownSpec.class, "limit", ability));
            }
            delivered = ability.getProducedType().map(RowType::getFieldNames).orElse(delivered);
        }
        for (RelDataTypeField field : row.getFieldList()) {
            if (FlinkTypeFactory.isRowtimeIndicatorType(field.getType())) {
                scan.put("rowtime", all.indexOf(field.getName()));
            }
        }
        return scan;
    }

    private static Map<String, String> optionsOf(ContextResolvedTable table) {
        try {
            return table.getResolvedTable().getOptions();
        } catch (TableException ofDataStreamOrClient) {
            return Map.of();
        }
    }

    private static List<Column> storedColumnsOf(ContextResolvedTable table) {
        List<Column> columns = new ArrayList<>(table.getResolvedSchema().getColumns());
        columns.removeIf(Column.ComputedColumn.class ::isInstance);
        return columns;
    }

    private static RexNode renumbered(RexNode predicate, List<Integer> positions) {
        return predicate.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                Unknown.unless(column.getIndex() < positions.size() && positions.get(column.getIndex()) >= 0);
                return new RexInputRef(positions.get(column.getIndex()), column.getType());
            }
        });
    }
}
