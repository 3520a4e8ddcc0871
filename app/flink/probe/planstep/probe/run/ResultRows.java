package planstep.probe.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.types.RowKind;
import planstep.probe.Answers;

/** Sends a result in batches. The changes of an updating query are folded into its final rows first. */
final class ResultRows {
    private static final int BATCH_ROWS = 2_000;

    private final Answers answers;
    private final long maxRows;
    /** How often each row stands in the result; null if rows are only ever added. */
    private final Map<List<Object>, Long> counts;
    private final List<Object> batch = new ArrayList<>();
    private long sent;
    private boolean truncated;

    ResultRows(Answers answers, long maxRows, boolean updates) {
        this.answers = answers;
        this.maxRows = maxRows;
        counts = updates ? new LinkedHashMap<>() : null;
    }

    void add(RowKind kind, List<Object> row) {
        if (counts == null) {
            send(row);
        } else {
            long change = kind == RowKind.INSERT || kind == RowKind.UPDATE_AFTER ? 1 : -1;
            counts.merge(row, change, (old, added) -> old + added == 0 ? null : old + added);
        }
    }

    void finish() {
        if (counts != null) {
            counts.forEach((row, count) -> {
                for (long i = 0; i < count && !truncated; ++i) {
                    send(row);
                }
            });
        }
        flush();
    }

    boolean isTruncated() {
        return truncated;
    }

    synchronized void flush() {
        if (!batch.isEmpty()) {
            answers.send("rows", "rows", batch);
            batch.clear();
        }
    }

    private synchronized void send(List<Object> row) {
        truncated = sent == maxRows;
        if (!truncated) {
            ++sent;
            batch.add(row);
        }
        if (batch.size() == BATCH_ROWS) {
            flush();
        }
    }
}
