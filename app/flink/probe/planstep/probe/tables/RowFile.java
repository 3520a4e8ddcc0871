package planstep.probe.tables;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.types.logical.RowType;
import planstep.probe.Json;
import planstep.probe.ProbeException;

/** The rows that planstep supplies: a JSON array a line. */
final class RowFile implements RowStore {
    private static final long serialVersionUID = 1;

    private final String path;
    private final RowType type;
    /** The compressed file, if it travels with the job. */
    private final byte[] carried;

    RowFile(String path, RowType type, boolean travels) {
        this.path = path;
        this.type = type;
        carried = travels ? compressed() : null;
    }

    @Override
    public Cursor scan(int[] columns) throws IOException {
        InputStream bytes = carried == null ? open() : new GZIPInputStream(new ByteArrayInputStream(carried));
        BufferedReader lines = new BufferedReader(new InputStreamReader(bytes, StandardCharsets.UTF_8));
        return new Cursor() {
            @Override
            public GenericRowData next() throws IOException {
                String line = lines.readLine();
                return line == null ? null : rowOf(Json.parse(line), columns);
            }

            @Override
            public void close() throws IOException {
                lines.close();
            }
        };
    }

    private GenericRowData rowOf(JsonNode values, int[] columns) {
        if (!values.isArray() || values.size() != type.getFieldCount()) {
            throw new ProbeException("a line of '" + path + "' is not a list of " + type.getFieldCount() + " values");
        }
        GenericRowData row = new GenericRowData(columns.length);
        for (int i = 0; i < columns.length; ++i) {
            row.setField(i, Values.fromJson(values.get(columns[i]), type.getTypeAt(columns[i])));
        }
        return row;
    }

    private InputStream open() throws IOException {
        if (!Files.isReadable(Path.of(path))) {
            throw new ProbeException("Flink cannot read the file '" + path + "'");
        }
        return Files.newInputStream(Path.of(path));
    }

    private byte[] compressed() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (InputStream in = open(); OutputStream out = new GZIPOutputStream(bytes)) {
            in.transferTo(out);
        } catch (IOException failure) {
            throw new ProbeException("Flink cannot read the file '" + path + "'", failure);
        }
        return bytes.toByteArray();
    }
}
