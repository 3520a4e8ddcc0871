package planstep.probe.run;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.client.JobCancellationException;
import org.apache.flink.table.api.ExplainDetail;
import org.apache.flink.table.api.internal.TableResultInternal;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.ExceptionUtils;
import planstep.probe.Answers;
import planstep.probe.Json;
import planstep.probe.ProbeException;
import planstep.probe.Request;
import planstep.probe.Session;
import planstep.probe.tables.RowFileFactory;
import planstep.probe.tables.SqliteDriver;
import planstep.probe.tables.Values;

/** Runs a query, and answers with the job's states and its rows. */
public final class RunCommand {
    private static final Pattern INSERT_ONLY_ROOT =
        Pattern.compile("== Optimized Physical Plan ==\\R[^\\n]*changelogMode=\\[I\\]\\)\\R");

    private final Request request;
    private final Answers answers;
    private final Session session;

    private RunCommand(Request request, Answers answers) throws Exception {
        this.request = request;
        this.answers = answers;
        session =
            new Session(request, request.address().isEmpty() ? Target.embedded() : Target.cluster(request.address()));
    }

    public static void answer(Request request, Answers answers) throws Exception {
        new RunCommand(request, answers).run();
    }

    private void run() throws Exception {
        boolean isRemote = !request.address().isEmpty();
        if (!isRemote) {
            SqliteDriver.shareAmongJobs(request.jars());
        }
        session.define((name, table) -> isRemote ? RowFileFactory.travelling(table) : table, this::write);
        Operation query = session.parse(request.query());
        boolean truncated = false;
        if (query instanceof QueryOperation) {
            truncated = select((QueryOperation) query);
        } else if (Session.writes(query)) {
            write(query);
        } else {
            throw new ProbeException("only a query or an INSERT can be run");
        }
        answers.send("done", "truncated", truncated);
    }

    private void write(Operation insert) throws Exception {
        TableResultInternal result = submit(insert);
        if (result.getJobClient().isPresent()) {
            JobClient job = result.getJobClient().get();
            follow(job, () -> {}, () -> job.getJobExecutionResult().get() != null);
        }
    }

    /** Returns whether the result was cut short. */
    private boolean select(QueryOperation query) throws Exception {
        List<Column> columns = query.getResolvedSchema().getColumns();
        ResultRows rows = new ResultRows(answers, request.maxRows(), session.isStreaming() && updates(query));
        TableResultInternal result = submit(query);
        answers.send("columns", "columns", Json.list(columns, RunCommand::describe));

        List<LogicalType> types = Json.list(columns, column -> column.getDataType().getLogicalType());
        RowData.FieldGetter[] getters = Values.gettersOf(types);
        follow(result.getJobClient().orElseThrow(), rows::flush, () -> {
            CloseableIterator<RowData> changes = result.collectInternal();
            while (!rows.isTruncated() && changes.hasNext()) {
                RowData row = changes.next();
                List<Object> values = new ArrayList<>(getters.length);
                for (int i = 0; i < getters.length; ++i) {
                    Object value = getters[i].getFieldOrNull(row);
                    values.add(value == null || Values.isScalar(types.get(i))
                            ? Values.toJson(value, types.get(i))
                            : result.getRowDataToStringConverter().convert(row)[i]);
                }
                rows.add(row.getRowKind(), values);
            }
            return !rows.isTruncated();
        });
        rows.finish();
        return rows.isTruncated();
    }

    private TableResultInternal submit(Operation operation) {
        return ActiveJob.submit(() -> session.tables().executeInternal(operation));
    }

    /** {@code await} returns whether the job ran to its end. */
    private void follow(JobClient job, Runnable flushRows, Callable<Boolean> await) throws Exception {
        boolean finished = false;
        try (JobWatch watch = new JobWatch(job, answers, flushRows)) {
            try {
                finished = await.call();
                watch.report(finished ? JobStatus.FINISHED : JobStatus.CANCELED);
            } catch (Exception failure) {
                boolean cancelled = ExceptionUtils.findThrowable(failure, JobCancellationException.class).isPresent();
                watch.report(cancelled ? JobStatus.CANCELED : JobStatus.FAILED);
                throw cancelled ? new ProbeException("the job was cancelled on the cluster") : failure;
            }
        } finally {
            ActiveJob.release(!finished);
        }
    }

    private boolean updates(QueryOperation query) {
        return !INSERT_ONLY_ROOT.matcher(session.tables().explainInternal(List.of(query), ExplainDetail.CHANGELOG_MODE))
                    .find();
    }

    private static Object describe(Column column) {
        LogicalType type = column.getDataType().getLogicalType();
        String name = type.copy(true).asSummaryString().replaceFirst(" \\*(ROW|PROC)TIME\\*$", "");
        return Json.object("name", column.getName(), "type", name, "nullable", type.isNullable());
    }
}
