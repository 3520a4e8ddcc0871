package planstep.probe;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;

/** What planstep asks of the probe. */
public final class Request {
    public static final class Statement {
        public final String sql;
        /** Whether the table or view that it makes is for this request only. */
        public final boolean isTransient;
        /** Those that are current for it; empty for the session's. */
        final String catalog;
        final String database;

        private Statement(JsonNode json) {
            sql = json.path("sql").asText();
            isTransient = json.path("transient").asBoolean();
            catalog = json.path("catalog").asText();
            database = json.path("database").asText();
        }
    }

    private final JsonNode json;

    private Request(JsonNode json) {
        this.json = json;
    }

    static Request read(Path file) {
        try {
            return new Request(Json.parse(Files.readString(file)));
        } catch (IOException failure) {
            throw new ProbeException("cannot read the request '" + file + "'", failure);
        }
    }

    String command() {
        return json.path("command").asText();
    }

    public boolean isInScript() {
        return command().equals("run") && json.path("script").asBoolean();
    }

    public Statement query() {
        return new Statement(json.path("query"));
    }

    List<Statement> statements() {
        List<Statement> statements = new ArrayList<>();
        json.path("statements").forEach(each -> statements.add(new Statement(each)));
        return statements;
    }

    public List<String> jars() {
        return Json.strings(json.path("jars"));
    }

    List<String> disabledRules() {
        return Json.strings(json.path("disabledRules"));
    }

    List<String> attempts() {
        return Json.strings(json.path("attempts"));
    }

    List<String> details() {
        return Json.strings(json.path("details"));
    }

    JsonNode statistics() {
        return json.path("statistics");
    }

    boolean keepsConverters() {
        return json.path("keepConverters").asBoolean();
    }

    /** Empty for a run inside the probe. */
    public String address() {
        return json.path("address").asText("");
    }

    public boolean keepsChanges() {
        return json.path("keepsChanges").asBoolean();
    }

    public long maxChanges() {
        return json.path("maxChanges").asLong(Long.MAX_VALUE);
    }

    Map<String, String> settings() {
        return textsOf(json.path("settings"));
    }

    List<Map<String, String>> rules() {
        List<Map<String, String>> rules = new ArrayList<>();
        json.path("rules").forEach(each -> rules.add(textsOf(each)));
        return rules;
    }

    private static Map<String, String> textsOf(JsonNode object) {
        Map<String, String> texts = new LinkedHashMap<>();
        object.fieldNames().forEachRemaining(name -> texts.put(name, object.get(name).asText()));
        return texts;
    }
}
