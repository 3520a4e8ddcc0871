package planstep.probe.tables;

import java.io.IOException;
import org.apache.flink.api.common.io.GenericInputFormat;
import org.apache.flink.api.common.io.NonParallelInput;
import org.apache.flink.core.io.GenericInputSplit;
import org.apache.flink.table.data.RowData;

/** Reads all rows of a store, on one worker. */
final class StoreScan extends GenericInputFormat<RowData> implements NonParallelInput {
    private static final long serialVersionUID = 1;

    private final RowStore store;
    private final int[] columns;
    private transient RowStore.Cursor cursor;
    private transient RowData next;

    StoreScan(RowStore store, int[] columns) {
        this.store = store;
        this.columns = columns;
    }

    @Override
    public void open(GenericInputSplit split) throws IOException {
        cursor = store.scan(columns);
        next = cursor.next();
    }

    @Override
    public boolean reachedEnd() {
        return next == null;
    }

    @Override
    public RowData nextRecord(RowData reuse) throws IOException {
        RowData row = next;
        next = cursor.next();
        return row;
    }

    @Override
    public void close() throws IOException {
        if (cursor != null) {
            cursor.close();
            cursor = null;
        }
    }
}
