package planstep.probe.tables;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;

/** Where the rows of one of the probe's tables are. It is sent to the workers, and opened there. */
interface RowStore extends Serializable {
    interface Cursor extends AutoCloseable {
        /** Null after the last row. */
        GenericRowData next() throws IOException;

        @Override void close() throws IOException;
    }

    interface Index extends AutoCloseable {
        /** No part of the key is null. */
        List<RowData> find(List<Object> key);

        @Override
        default void close() {}
    }

    /** {@code columns} are positions among the table's physical columns. */
    Cursor scan(int[] columns) throws IOException;

    /** {@code keys} are positions in {@code columns}. Unless a store knows better, it reads all rows once. */
    default Index index(int[] columns, int[] keys) throws IOException {
        Map<List<Object>, List<RowData>> rows = new HashMap<>();
        try (Cursor cursor = scan(columns)) {
            for (GenericRowData row = cursor.next(); row != null; row = cursor.next()) {
                rows.computeIfAbsent(keyOf(row, keys), unused -> new ArrayList<>()).add(row);
            }
        }
        return key -> rows.getOrDefault(key, List.of());
    }

    static List<Object> keyOf(GenericRowData row, int[] keys) {
        List<Object> key = new ArrayList<>(keys.length);
        for (int position : keys) {
            key.add(row.getField(position));
        }
        return key;
    }
}
