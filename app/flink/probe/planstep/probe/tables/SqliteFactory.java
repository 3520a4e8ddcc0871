package planstep.probe.tables;

import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.logical.RowType;

/** The connector {@code sqlite}. */
public final class SqliteFactory implements DynamicTableSourceFactory {
    private static final ConfigOption<String> PATH = ConfigOptions.key("path").stringType().noDefaultValue();
    private static final ConfigOption<String> TABLE = ConfigOptions.key("table-name").stringType().noDefaultValue();

    @Override
    public String factoryIdentifier() {
        return "sqlite";
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of(PATH);
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of(TABLE);
    }

    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        FactoryUtil.TableFactoryHelper helper = FactoryUtil.createTableFactoryHelper(this, context);
        FactoryUtil.validateFactoryOptions(this, helper.getOptions());
        String path = helper.getOptions().get(PATH).replaceFirst("^file://", "");
        String table = helper.getOptions().getOptional(TABLE).orElse(context.getObjectIdentifier().getObjectName());
        RowType type = (RowType) context.getPhysicalRowDataType().getLogicalType();
        return new StoreSource(context.getCatalogTable().getResolvedSchema(), new SqliteTable(path, table, type));
    }
}
