package planstep.probe.record;

import java.util.Locale;
import java.util.Map;

/** Names Flink's operators for people, from their notation: {@code Inner hash join}, {@code Scan t1}. */
final class Titles {
    private static final Map<String, String> WORDS = Map.of("SortMergeJoin", "sort-merge join", "NestedLoopJoin",
        "nested-loop join", "OverAggregate", "window", "MultiJoin", "multi-join", "SortLimit", "top-N", "Minus",
        "except", "WindowTableFunction", "window function");
    private static final Map<String, String> JOIN_TYPES = Map.of("InnerJoin", "inner", "LeftOuterJoin", "left",
        "RightOuterJoin", "right", "FullOuterJoin", "full", "LeftSemiJoin", "semi", "LeftAntiJoin", "anti");

    private Titles() {}

    static String of(Notation notation, String table) {
        String kind = notation.kind.replaceFirst("^(Flink)?Logical", "").replaceFirst("\\(.*", "");
        if (kind.endsWith("Scan") && !table.isEmpty()) {
            return "Scan " + table;
        }
        if (kind.endsWith("Sink")) {
            return ("Sink " + table).strip();
        }
        String words = WORDS.getOrDefault(kind, kind.replaceAll("(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT));
        if (notation.kind.equals("Join")) {
            words = "streaming join";
        }
        String joinType = notation.get("joinType");
        if (!joinType.isEmpty()) {
            words = JOIN_TYPES.getOrDefault(joinType, joinType.toLowerCase(Locale.ROOT)) + " " + words;
        } else if (notation.get("isMerge").equals("true")) {
            words = "final " + words;
        } else if (!notation.get("global").isEmpty()) {
            words = (notation.get("global").equals("true") ? "global " : "local ") + words;
        } else if (notation.get("all").equals("true")) {
            words += " all";
        }
        return words.isEmpty() ? kind : words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }
}
