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

    public String query() {
        return json.path("query").asText();
    }

    List<String> statements() {
        return strings("statements");
    }

    public List<String> jars() {
        return strings("jars");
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

    public long maxRows() {
        return json.path("maxRows").asLong(Long.MAX_VALUE);
    }

    Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        JsonNode given = json.path("settings");
        given.fieldNames().forEachRemaining(name -> settings.put(name, given.get(name).asText()));
        return settings;
    }

    private List<String> strings(String member) {
        List<String> strings = new ArrayList<>();
        json.path(member).forEach(each -> strings.add(each.asText()));
        return strings;
    }
}
