package planstep.probe.tables;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.LookupFunction;

/** Finds the rows of a store by key. Flink asks that a function's class be public. */
public final class StoreLookup extends LookupFunction {
    private static final long serialVersionUID = 1;

    private final RowStore store;
    private final int[] columns;
    private final int[] keys;
    private final RowData.FieldGetter[] keyGetters;
    private transient RowStore.Index index;

    StoreLookup(RowStore store, int[] columns, int[] keys, RowData.FieldGetter[] keyGetters) {
        this.store = store;
        this.columns = columns;
        this.keys = keys;
        this.keyGetters = keyGetters;
    }

    @Override
    public void open(FunctionContext context) throws IOException {
        index = store.index(columns, keys);
    }

    @Override
    public Collection<RowData> lookup(RowData keyRow) {
        List<Object> key = new ArrayList<>(keyGetters.length);
        for (RowData.FieldGetter getter : keyGetters) {
            key.add(getter.getFieldOrNull(keyRow));
        }
        return key.contains(null) ? List.of() : index.find(key);
    }

    @Override
    public void close() {
        if (index != null) {
            index.close();
        }
    }
}
