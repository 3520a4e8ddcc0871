package planstep.probe.record;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;

/** One of Flink's nodes as it stood at one moment, with its inputs. A path is the inputs to take from a root. */
final class PlanNode {
    /** Null for the root that holds the sinks of a job together. */
    final RelNode rel;
    final List<PlanNode> inputs;
    /** Its position among the trace's nodes. */
    final int id;
    /** Equal for plans that read the same, whatever their estimates. */
    final int shape;
    final String title;
    /** Its conjuncts in words; empty without any. */
    final String condition;
    final Columns columns;
    final Estimates estimates;

    PlanNode(RelNode rel, List<PlanNode> inputs, int id, int shape, String title, String condition, Columns columns,
        Estimates estimates) {
        this.rel = rel;
        this.inputs = inputs;
        this.id = id;
        this.shape = shape;
        this.title = title;
        this.condition = condition;
        this.columns = columns;
        this.estimates = estimates;
    }

    static List<Integer> join(List<Integer> path, List<Integer> rest) {
        List<Integer> whole = new ArrayList<>(path);
        whole.addAll(rest);
        return whole;
    }

    /** Its title, with what tells it from other joins of that title. */
    String label() {
        String strategy = rel instanceof Join ? NodeSummary.joinStrategy(Notation.of(rel)) : "";
        return strategy.isEmpty() ? title : title + " (" + strategy + ")";
    }

    /** Null if the path leaves the plan. */
    PlanNode at(List<Integer> path) {
        PlanNode node = this;
        for (int input : path) {
            if (input >= node.inputs.size()) {
                return null;
            }
            node = node.inputs.get(input);
        }
        return node;
    }

    /** The first place of a node; null if it has none. */
    List<Integer> pathTo(RelNode wanted) {
        List<Integer> path = new ArrayList<>();
        if (!find(wanted, path, new HashSet<>())) {
            return null;
        }
        Collections.reverse(path);
        return path;
    }

    /** The deepest place that holds all that differs between two plans. */
    List<Integer> pathToDifference(PlanNode other) {
        List<Integer> path = new ArrayList<>();
        PlanNode left = this;
        PlanNode right = other;
        for (int input = left.onlyDifferingInput(right); input >= 0; input = left.onlyDifferingInput(right)) {
            path.add(input);
            left = left.inputs.get(input);
            right = right.inputs.get(input);
        }
        return path;
    }

    private boolean find(RelNode wanted, List<Integer> reversedPath, Set<PlanNode> searched) {
        if (rel == wanted) {
            return true;
        }
        for (int i = 0; i < inputs.size(); ++i) {
            if (searched.add(inputs.get(i)) && inputs.get(i).find(wanted, reversedPath, searched)) {
                reversedPath.add(i);
                return true;
            }
        }
        return false;
    }

    /** -1 if the nodes themselves differ, or not just one of their inputs does. */
    private int onlyDifferingInput(PlanNode other) {
        if (rel == null || other.rel == null || inputs.size() != other.inputs.size()
            || !Notation.of(rel).equals(Notation.of(other.rel))) {
            return -1;
        }
        int differing = -1;
        for (int i = 0; i < inputs.size(); ++i) {
            if (inputs.get(i).shape != other.inputs.get(i).shape) {
                if (differing >= 0) {
                    return -1;
                }
                differing = i;
            }
        }
        return differing;
    }
}
