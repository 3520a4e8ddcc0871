package planstep.probe;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.SinkModifyOperation;
import org.apache.flink.table.operations.StatementSetOperation;
import planstep.probe.run.Target;
import planstep.probe.tables.StandIns;

/** Has Flink explain a query, and answers with the trace of that. */
final class TraceCommand {
    private TraceCommand() {}

    static void answer(Request request, Answers answers) throws Exception {
        System.setProperty(Agent.KEEP_CONVERTERS, Boolean.toString(request.keepsConverters()));
        Session session = new Session(request, Target.embedded());
        StandIns standIns = new StandIns(session.classLoader());
        session.define(standIns::adapt, TraceCommand::skipInsert);

        Map<String, Object> trace = new LinkedHashMap<>();
        Agent.sendTracesTo(trace::putAll);
        String explain = null;
        try {
            explain = Secrets.mask(session.tables().explainSql(request.query()));
        } catch (RuntimeException | Error failure) {
            trace.remove("finalPlan");
            trace.put("failure", Causes.lineOf(failure));
            throw failure;
        } finally {
            if (trace.containsKey("nodes")) {
                List<Object> notices = new ArrayList<>(standIns.noticesFor(tablesIn(trace)));
                notices.addAll((List<?>) trace.get("notices"));
                trace.put("notices", notices);
                answers.send("trace", "trace", Secrets.maskAll(trace), "explain", explain);
            }
        }
        if (trace.isEmpty()) {
            throw new ProbeException("Flink planned the query, but the probe could not listen to its planner");
        }
        answers.send("done");
    }

    /** Planning needs no rows, and must write none. */
    private static void skipInsert(Operation operation) {
        if (!(operation instanceof SinkModifyOperation) && !(operation instanceof StatementSetOperation)) {
            throw new ProbeException("this statement would write data, which recording never does");
        }
    }

    private static List<Object> tablesIn(Map<String, Object> trace) {
        return Json.list((List<?>) trace.get("nodes"), node -> ((Map<?, ?>) node).get("table"));
    }
}
