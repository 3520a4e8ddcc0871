package planstep.probe.run;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.client.JobCancellationException;
import org.apache.flink.table.api.ExplainDetail;
import org.apache.flink.table.api.ResultKind;
import org.apache.flink.table.api.internal.TableResultInternal;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.operations.ExplainOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.ExceptionUtils;
import planstep.probe.Agent;
import planstep.probe.Answers;
import planstep.probe.Declarations;
import planstep.probe.Json;
import planstep.probe.ProbeException;
import planstep.probe.Request;
import planstep.probe.Secrets;
import planstep.probe.Sentence;
import planstep.probe.Session;
import planstep.probe.tables.RowFileFactory;
import planstep.probe.tables.SqliteDriver;
import planstep.probe.tables.Values;

/** Runs a statement, and answers with the job's states and its rows. */
public final class RunCommand {
    private static final Pattern INSERT_ONLY_ROOT =
        Pattern.compile("== Optimized Physical Plan ==\\R[^\\n]*changelogMode=\\[I\\]\\)\\R");

    /** Of the script whose statements are being run. */
    private static Session script;

    private final Request request;
    private final Answers answers;
    private final Session session;

    private RunCommand(Request request, Answers answers) throws Exception {
        this.request = request;
        this.answers = answers;
        if (request.isInScript() && script != null) {
            session = script;
            session.follow(request);
        } else {
            session = new Session(request, isRemote() ? Target.cluster(request.address()) : Target.embedded());
        }
        script = request.isInScript() ? session : null;
    }

    public static void answer(Request request, Answers answers) throws Exception {
        new RunCommand(request, answers).run();
    }

    private boolean isRemote() {
        return !request.address().isEmpty();
    }

    private void run() throws Exception {
        if (!isRemote()) {
            SqliteDriver.shareAmongJobs(request.jars());
        }
        boolean isCut = false;
        try (Declarations declarations = new Declarations(
                 session, request, (name, table) -> isRemote() ? RowFileFactory.travelling(table) : table)) {
            declarations.notices().forEach(notice -> answers.send("notice", "message", notice.toJson()));
            Operation operation = session.parse(request.query().sql);
            declarations.admit(operation, request.query().isTransient);
            System.setProperty(Agent.ONLY_PLANS, Boolean.toString(operation instanceof ExplainOperation));
            if (operation instanceof ExplainOperation && showsSinks((ExplainOperation) operation)) {
                answers.send("notice", "message",
                    new Sentence("The JSON plan has a stand-in for each sink, since building one may already write.")
                        .toJson());
            }
            if (operation instanceof QueryOperation) {
                isCut = select((QueryOperation) operation);
            } else {
                execute(operation);
            }
        }
        answers.send("done", "cut", isCut);
    }

    private static boolean showsSinks(ExplainOperation explain) {
        return !(explain.getChild() instanceof QueryOperation)
            && explain.getExplainDetails().contains(ExplainDetail.JSON_EXECUTION_PLAN.name());
    }

    private void execute(Operation operation) throws Exception {
        TableResultInternal result = submit(operation);
        if (result.getJobClient().isPresent()) {
            JobClient job = result.getJobClient().get();
            follow(job, () -> {}, () -> job.getJobExecutionResult().get() != null);
        } else if (result.getResultKind() == ResultKind.SUCCESS_WITH_CONTENT) {
            // What EXPLAIN and SHOW CREATE print may have options in it.
            ResultRows rows = begin(result, ResultRows.Form.APPENDED);
            read(result, Long.MAX_VALUE, (kind, row) -> rows.add(kind, Json.list(row, Secrets::maskAll)));
            rows.finish();
        }
    }

    /** Returns whether the result was cut short. */
    private boolean select(QueryOperation query) throws Exception {
        ResultRows.Form form = formOf(query);
        long limit = form == ResultRows.Form.CHANGES ? request.maxChanges() : Long.MAX_VALUE;
        TableResultInternal result = submit(query);
        ResultRows rows = begin(result, form);
        boolean finished =
            follow(result.getJobClient().orElseThrow(), rows::flush, () -> read(result, limit, rows::add));
        rows.finish();
        return !finished;
    }

    private ResultRows.Form formOf(QueryOperation query) {
        if (session.isStreaming() && !Boundedness.ends(query, session.tables())) {
            return ResultRows.Form.CHANGES;
        } else if (request.keepsChanges()) {
            return ResultRows.Form.CHANGELOG;
        }
        return session.isStreaming() && updates(query) ? ResultRows.Form.FOLDED : ResultRows.Form.APPENDED;
    }

    private ResultRows begin(TableResultInternal result, ResultRows.Form form) {
        answers.send("columns", "columns", Json.list(result.getResolvedSchema().getColumns(), RunCommand::describe),
            "changes", form == ResultRows.Form.CHANGES, "changelog", form == ResultRows.Form.CHANGELOG);
        return new ResultRows(answers, form);
    }

    /** Returns whether it came to the end before the limit. */
    private static boolean read(TableResultInternal result, long limit, BiConsumer<RowKind, List<Object>> take) {
        List<LogicalType> types = Json.list(result.getResolvedSchema().getColumnDataTypes(), DataType::getLogicalType);
        RowData.FieldGetter[] getters = Values.gettersOf(types);
        CloseableIterator<RowData> changes = result.collectInternal();
        for (long count = 0; count < limit; ++count) {
            if (!changes.hasNext()) {
                return true;
            }
            RowData row = changes.next();
            List<Object> values = new ArrayList<>(getters.length);
            for (int i = 0; i < getters.length; ++i) {
                Object value = getters[i].getFieldOrNull(row);
                values.add(value == null || Values.isScalar(types.get(i))
                        ? Values.toJson(value, types.get(i))
                        : result.getRowDataToStringConverter().convert(row)[i]);
            }
            take.accept(row.getRowKind(), values);
        }
        return false;
    }

    private TableResultInternal submit(Operation operation) {
        return ActiveJob.submit(() -> session.tables().executeInternal(operation));
    }

    /** {@code await} returns whether the job ran to its end, and so does this. */
    private boolean follow(JobClient job, Runnable flushRows, Callable<Boolean> await) throws Exception {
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
        return finished;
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
