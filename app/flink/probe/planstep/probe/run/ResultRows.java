package planstep.probe.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.types.RowKind;
import planstep.probe.Answers;

/** Sends a result in batches. */
final class ResultRows {
    enum Form {
        /** Rows are only ever added. */
        APPENDED,
        /** The changes are folded into the final rows, which are sent at the end. */
        FOLDED,
        /** Each change is sent with its kind in front, and planstep folds them. */
        CHANGELOG,
        /** There is no end, so each change is sent, with its kind in front. */
        CHANGES
    }

    private static final int BATCH_ROWS = 2_000;

    private final Answers answers;
    private final Form form;
    /** How often each row stands in a folded result. */
    private final Map<List<Object>, Long> counts = new LinkedHashMap<>();
    private final List<Object> batch = new ArrayList<>();

    ResultRows(Answers answers, Form form) {
        this.answers = answers;
        this.form = form;
    }

    void add(RowKind kind, List<Object> row) {
        if (form == Form.FOLDED) {
            long change = kind == RowKind.INSERT || kind == RowKind.UPDATE_AFTER ? 1 : -1;
            counts.merge(row, change, (old, added) -> old + added == 0 ? null : old + added);
            return;
        }
        if (form == Form.CHANGES || form == Form.CHANGELOG) {
            row.add(0, kind.shortString());
        }
        send(row);
    }

    void finish() {
        counts.forEach((row, count) -> {
            for (long i = 0; i < count; ++i) {
                send(row);
            }
        });
        flush();
    }

    synchronized void flush() {
        if (!batch.isEmpty()) {
            answers.send("rows", "rows", batch);
            batch.clear();
        }
    }

    private synchronized void send(List<Object> row) {
        batch.add(row);
        if (batch.size() == BATCH_ROWS) {
            flush();
        }
    }
}
