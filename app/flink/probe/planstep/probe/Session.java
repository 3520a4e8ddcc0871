package planstep.probe;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.StatementSetOperation;
import org.apache.flink.table.operations.command.ExecutePlanOperation;
import org.apache.flink.table.operations.ddl.CreateTableOperation;

/** A table environment with a request's settings, jars, definitions and statistics. */
public final class Session {
    /** What a command does with a statement that writes data. */
    public interface Writer {
        void write(Operation operation) throws Exception;
    }

    /** What a command makes of a table before it is created. */
    public interface Adapter {
        ResolvedCatalogTable adapt(ObjectIdentifier name, ResolvedCatalogTable table);
    }

    private final Request request;
    private final ClassLoader classLoader;
    private final TableEnvironmentInternal tables;
    private final Statistics statistics;
    private final boolean streaming;

    /** The settings of {@code target} say where jobs run, and outrank the request's. */
    public Session(Request request, Map<String, String> target) throws IOException {
        this.request = request;
        List<URL> jars = jarsOf(request);
        classLoader = new URLClassLoader(jars.toArray(new URL[0]), Session.class.getClassLoader());
        Thread.currentThread().setContextClassLoader(classLoader);

        Configuration settings = new Configuration();
        settings.set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.BATCH);
        settings.setString("table.optimizer.source.report-statistics-enabled", "false");
        request.settings().forEach(settings::setString);
        target.forEach(settings::setString);
        if (!request.address().isEmpty()) {
            jars.add(Session.class.getProtectionDomain().getCodeSource().getLocation());
        }
        if (!jars.isEmpty()) {
            settings.set(PipelineOptions.JARS, Json.list(jars, URL::toString));
        }
        streaming = settings.get(ExecutionOptions.RUNTIME_MODE) == RuntimeExecutionMode.STREAMING;
        tables = (TableEnvironmentInternal) StreamTableEnvironment.create(
            new StreamExecutionEnvironment(settings, classLoader),
            EnvironmentSettings.newInstance().withConfiguration(settings).withClassLoader(classLoader).build());
        statistics = new Statistics(request.statistics(), tables.getCatalogManager());
    }

    public TableEnvironmentInternal tables() {
        return tables;
    }

    public boolean isStreaming() {
        return streaming;
    }

    ClassLoader classLoader() {
        return classLoader;
    }

    public Operation parse(String statement) {
        return tables.getParser().parse(statement).get(0);
    }

    public static boolean writes(Operation operation) {
        return operation instanceof ModifyOperation || operation instanceof StatementSetOperation
            || operation instanceof ExecutePlanOperation;
    }

    /** Executes the request's statements. */
    public void define(Adapter adapter, Writer writer) throws Exception {
        List<String> statements = request.statements();
        for (int i = 0; i < statements.size(); ++i) {
            try {
                Operation operation = parse(statements.get(i));
                if (writes(operation)) {
                    writer.write(operation);
                } else if (operation instanceof CreateTableOperation) {
                    create((CreateTableOperation) operation, adapter);
                } else {
                    tables.executeInternal(operation);
                }
            } catch (Exception failure) {
                throw new StatementException(i, failure);
            }
        }
        statistics.apply();
    }

    /** Flink keeps no statistics for a temporary table, so one that has some goes into the catalog in memory. */
    private void create(CreateTableOperation given, Adapter adapter) {
        ObjectIdentifier name = given.getTableIdentifier();
        ResolvedCatalogTable table = tables.getCatalogManager().resolveCatalogTable(given.getCatalogTable());
        boolean temporary = given.isTemporary() && !statistics.describe(name);
        tables.executeInternal(
            new CreateTableOperation(name, adapter.adapt(name, table), given.isIgnoreIfExists(), temporary));
    }

    private static List<URL> jarsOf(Request request) throws IOException {
        List<URL> jars = new ArrayList<>();
        for (String jar : request.jars()) {
            if (!Files.isRegularFile(Path.of(jar))) {
                throw new ProbeException("there is no jar '" + jar + "'");
            }
            jars.add(Path.of(jar).toUri().toURL());
        }
        return jars;
    }
}
