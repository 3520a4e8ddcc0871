package planstep.probe.tables;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.logical.RowType;

/** The connector {@code planstep-rows}. */
public final class RowFileFactory implements DynamicTableSourceFactory {
    private static final String NAME = "planstep-rows";
    private static final ConfigOption<String> PATH = ConfigOptions.key("path").stringType().noDefaultValue();
    private static final ConfigOption<String> PUSH_DOWN =
        ConfigOptions.key("push-down").stringType().defaultValue("all");
    private static final ConfigOption<Boolean> TRAVELS = ConfigOptions.key("travels").booleanType().defaultValue(false);

    /** Has the rows of a table of this connector go along with the job; leaves any other table as it is. */
    public static ResolvedCatalogTable travelling(ResolvedCatalogTable table) {
        if (!NAME.equals(table.getOptions().get("connector"))) {
            return table;
        }
        Map<String, String> options = new HashMap<>(table.getOptions());
        options.put(TRAVELS.key(), "true");
        return table.copy(options);
    }

    @Override
    public String factoryIdentifier() {
        return NAME;
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of(PATH);
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of(PUSH_DOWN, TRAVELS);
    }

    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        FactoryUtil.TableFactoryHelper helper = FactoryUtil.createTableFactoryHelper(this, context);
        helper.validate();
        ReadableConfig options = helper.getOptions();
        RowType type = (RowType) context.getPhysicalRowDataType().getLogicalType();
        RowStore rows = new RowFile(options.get(PATH), type, options.get(TRAVELS));
        ResolvedSchema schema = context.getCatalogTable().getResolvedSchema();
        return options.get(PUSH_DOWN).equals("projection") ? new StoreSource(schema, rows)
                                                           : new StoreSource.LikeFile(schema, rows);
    }
}
