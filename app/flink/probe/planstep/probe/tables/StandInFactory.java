package planstep.probe.tables;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.connector.sink.abilities.SupportsOverwrite;
import org.apache.flink.table.connector.sink.abilities.SupportsPartitioning;
import org.apache.flink.table.connector.sink.abilities.SupportsWritingMetadata;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.RowKind;
import planstep.probe.ProbeException;

/** Lets Flink plan, but not run, with a table whose connector or format it lacks. */
public final class StandInFactory implements DynamicTableSourceFactory, DynamicTableSinkFactory {
    static final String NAME = "planstep-stand-in";
    /** The option that holds the name of the real connector. */
    static final String REPLACED = "planstep.replaced-connector";

    private static final List<String> CHANGE_FORMATS = List.of("debezium", "canal", "maxwell", "ogg");

    @Override
    public String factoryIdentifier() {
        return NAME;
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of();
    }

    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        ResolvedSchema schema = context.getCatalogTable().getResolvedSchema();
        Map<String, String> options = context.getCatalogTable().getOptions();
        RowStore noRows = columns -> {
            throw new ProbeException("a stand-in can be planned, but not run");
        };
        StoreSource source = "filesystem".equals(options.get(REPLACED)) ? new StoreSource.LikeFile(schema, noRows)
            : StoreSource.WithMetadata.metadataOf(schema).isEmpty() ? new StoreSource(schema, noRows)
                                                                    : new StoreSource.WithMetadata(schema, noRows);
        boolean batch = context.getConfiguration().get(ExecutionOptions.RUNTIME_MODE) == RuntimeExecutionMode.BATCH;
        return batch ? source : source.streaming(changesOf(options));
    }

    @Override
    public DynamicTableSink createDynamicTableSink(Context context) {
        return new Sink(context.getCatalogTable().getResolvedSchema());
    }

    /** Goes by the names of the well-known connectors and formats that carry changes. */
    private static ChangelogMode changesOf(Map<String, String> options) {
        String connector = options.getOrDefault(REPLACED, "");
        String format = options.getOrDefault("format", options.getOrDefault("value.format", ""));
        if (connector.startsWith("upsert-")) {
            return ChangelogMode.newBuilder()
                .addContainedKind(RowKind.UPDATE_AFTER)
                .addContainedKind(RowKind.DELETE)
                .build();
        }
        boolean carriesChanges = connector.endsWith("-cdc") || CHANGE_FORMATS.stream().anyMatch(format::startsWith);
        return carriesChanges ? ChangelogMode.all() : ChangelogMode.insertOnly();
    }

    private static final class Sink
        implements DynamicTableSink, SupportsOverwrite, SupportsPartitioning, SupportsWritingMetadata {
        private final ResolvedSchema schema;

        Sink(ResolvedSchema schema) {
            this.schema = schema;
        }

        @Override
        public ChangelogMode getChangelogMode(ChangelogMode requested) {
            return schema.getPrimaryKey().isPresent() ? ChangelogMode.upsert() : requested;
        }

        @Override
        public SinkRuntimeProvider getSinkRuntimeProvider(DynamicTableSink.Context context) {
            return SinkV2Provider.of(new DiscardingSink<>());
        }

        @Override
        public Map<String, DataType> listWritableMetadata() {
            return StoreSource.WithMetadata.metadataOf(schema);
        }

        @Override
        public void applyWritableMetadata(List<String> keys, DataType consumed) {}

        @Override
        public void applyOverwrite(boolean overwrite) {}

        @Override
        public void applyStaticPartition(Map<String, String> partition) {}

        @Override
        public DynamicTableSink copy() {
            return this;
        }

        @Override
        public String asSummaryString() {
            return NAME;
        }
    }
}
