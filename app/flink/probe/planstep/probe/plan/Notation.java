package planstep.probe.plan;

import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.externalize.RelWriterImpl;
import org.apache.calcite.rel.hint.Hintable;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.util.Pair;
import org.apache.flink.table.planner.hint.FlinkHints;
import org.apache.flink.table.planner.plan.nodes.physical.stream.StreamPhysicalGroupAggregateBase;
import org.apache.flink.table.planner.plan.utils.RelExplainUtil;
import planstep.probe.Json;
import planstep.probe.Secrets;

/** A node's line in EXPLAIN: {@code kind(name=[value], …)}. */
public final class Notation {
    private static final Pattern MODE = Pattern.compile("^(Batch|Stream)(Physical|Exec)");
    private static final Pattern FIRST_NAME = Pattern.compile("\\(([\\w$#-]+)=\\[");
    private static final Pattern NEXT_NAME = Pattern.compile("\\], ([\\w$#-]+)=\\[");

    public final String kind;
    private final List<Map.Entry<String, String>> attributes = new ArrayList<>();

    private Notation(String kind) {
        this.kind = kind;
    }

    public static Notation of(RelNode rel) {
        Notation notation = new Notation(MODE.matcher(rel.getRelTypeName()).replaceFirst(""));
        rel.explain(new RelWriterImpl(new PrintWriter(Writer.nullWriter())) {
            @Override
            protected void explain_(RelNode explained, List<Pair<String, Object>> values) {
                for (Pair<String, Object> value : values) {
                    if (!(value.right instanceof RelNode)) {
                        notation.attributes.add(Map.entry(value.left, String.valueOf(value.right)));
                    }
                }
            }
        });
        if (rel instanceof Join || rel instanceof Correlate || rel instanceof Aggregate) {
            List<RelHint> hints = ((Hintable) rel).getHints();
            notation.addHints("joinHints", rel instanceof Aggregate ? List.of() : FlinkHints.getAllJoinHints(hints));
            notation.addHints("stateTtlHints", FlinkHints.getAllStateTtlHints(hints));
        } else if (rel instanceof StreamPhysicalGroupAggregateBase) {
            notation.addHints(
                "stateTtlHints", FlinkHints.getAllStateTtlHints(((StreamPhysicalGroupAggregateBase) rel).hints()));
        }
        return notation;
    }

    /** An operator of the execution plan has only its text. What has another form is kept whole, as the kind. */
    public static Notation parse(String line) {
        Matcher first = FIRST_NAME.matcher(line);
        if (!first.find() || !line.endsWith("])")) {
            return new Notation(line);
        }
        Notation notation = new Notation(line.substring(0, first.start()));
        String name = first.group(1);
        int begin = first.end();
        int depth = 0;
        Matcher next = NEXT_NAME.matcher(line);
        for (int at = begin; at < line.length() - 2; ++at) {
            if (depth <= 0 && line.charAt(at) == ']' && next.region(at, line.length()).lookingAt()) {
                notation.attributes.add(Map.entry(name, line.substring(begin, at)));
                name = next.group(1);
                begin = next.end();
                at = begin - 1;
                depth = 0;
            } else {
                depth += line.charAt(at) == '[' ? 1 : line.charAt(at) == ']' ? -1 : 0;
            }
        }
        notation.attributes.add(Map.entry(name, line.substring(begin, line.length() - 2)));
        return notation;
    }

    /** Empty if there is no such attribute. */
    public String get(String name) {
        return attributes.stream()
            .filter(each -> each.getKey().equals(name))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse("");
    }

    public Map<String, Object> toJson() {
        return Json.object("kind", Secrets.maskPlanText(kind), "attributes",
            Json.list(attributes,
                each -> Json.object("name", each.getKey(), "value", Secrets.maskPlanText(each.getValue()))));
    }

    @Override
    public String toString() {
        return kind + "("
            + String.join(", ", Json.list(attributes, each -> each.getKey() + "=[" + each.getValue() + "]")) + ")";
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Notation && kind.equals(((Notation) other).kind)
            && attributes.equals(((Notation) other).attributes);
    }

    @Override
    public int hashCode() {
        return 31 * kind.hashCode() + attributes.hashCode();
    }

    private void addHints(String name, List<RelHint> hints) {
        if (!hints.isEmpty()) {
            attributes.add(Map.entry(name, RelExplainUtil.hintsToString(hints)));
        }
    }
}
