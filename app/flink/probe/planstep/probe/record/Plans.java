package planstep.probe.record;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.hep.HepRelVertex;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.flink.table.planner.plan.metadata.FlinkRelMetadataQuery;
import org.apache.flink.table.planner.plan.nodes.physical.stream.StreamPhysicalRel;
import org.apache.flink.table.planner.plan.utils.ChangelogPlanUtils;
import planstep.probe.Json;
import planstep.probe.plan.Notation;
import planstep.probe.plan.Pool;

/** Takes snapshots of Flink's plans, which change in place. A node is estimated once for each list of inputs. */
final class Plans {
    /** What a node says of itself, whatever its inputs. */
    static final class Text {
        final Notation notation;
        /** The kinds of change that a streaming node sends, once Flink has inferred them: {@code I,UB,UA}. */
        final String changelog;

        Text(Notation notation, String changelog) {
            this.notation = notation;
            this.changelog = changelog;
        }
    }

    private static final class Known {
        Text text;
        int number;
        final Map<List<PlanNode>, PlanNode> byInputs = new HashMap<>();
        /** The one that the cache of estimates may still hold answers for. */
        PlanNode latest;
    }

    private final Map<RelNode, Known> known = new IdentityHashMap<>();
    private final Pool texts = new Pool();
    private final Pool shapes = new Pool();
    /** Not the planner's own, whose cache must stay as it would be without us. */
    private RelMetadataQuery metadata;

    /** Several roots are put under one. */
    PlanNode snapshot(List<RelNode> roots) {
        if (roots.size() == 1) {
            return snapshot(roots.get(0));
        }
        List<PlanNode> inputs = Json.list(roots, this::snapshot);
        return new PlanNode(null, inputs, shapeOf(-1, inputs), new Text(Notation.parse("StatementSet"), ""), null);
    }

    PlanNode snapshot(RelNode root) {
        return snapshot(root, new IdentityHashMap<>());
    }

    /** For when estimates may have changed although no node's inputs have, as they do in the memo. */
    void forgetEstimates() {
        metadata = null;
    }

    RelMetadataQuery metadata() {
        if (metadata == null) {
            metadata = FlinkRelMetadataQuery.instance();
        }
        return metadata;
    }

    PlanNode node(RelNode rel, List<PlanNode> inputs) {
        Known entry = entryOf(rel);
        PlanNode node = entry.byInputs.get(inputs);
        if (entry.latest != null && node != entry.latest) {
            metadata().clearCache(rel);
        }
        if (node == null) {
            node = new PlanNode(rel, inputs, shapeOf(entry.number, inputs), entry.text,
                new Estimates(rel, entry.text.notation, inputs, this));
            entry.byInputs.put(inputs, node);
        }
        entry.latest = node;
        return node;
    }

    /** Equal for nodes that read the same, whatever their inputs. */
    int numberOf(RelNode rel) {
        return entryOf(rel).number;
    }

    PlanNode replace(PlanNode root, List<Integer> path, PlanNode subtree) {
        if (path.isEmpty()) {
            return subtree;
        }
        List<PlanNode> inputs = new ArrayList<>(root.inputs);
        inputs.set(path.get(0), replace(inputs.get(path.get(0)), path.subList(1, path.size()), subtree));
        return node(root.rel, inputs);
    }

    private PlanNode snapshot(RelNode given, Map<RelNode, PlanNode> seen) {
        RelNode rel = given instanceof HepRelVertex ? ((HepRelVertex) given).getCurrentRel() : given;
        PlanNode node = seen.get(rel);
        if (node == null) {
            node = node(rel, Json.list(rel.getInputs(), input -> snapshot(input, seen)));
            seen.put(rel, node);
        }
        return node;
    }

    private Known entryOf(RelNode rel) {
        Known entry = known.get(rel);
        if (entry == null) {
            entry = new Known();
            entry.text = new Text(Notation.of(rel), changelogOf(rel));
            entry.number = texts.add(List.of(entry.text.notation, entry.text.changelog));
            known.put(rel, entry);
        }
        return entry;
    }

    private int shapeOf(int text, List<PlanNode> inputs) {
        return shapes.add(List.of(text, Json.list(inputs, input -> input.shape)));
    }

    private static String changelogOf(RelNode rel) {
        String mode = rel instanceof StreamPhysicalRel
            ? Estimates.ifKnown(()
                                    -> ChangelogPlanUtils.stringifyChangelogMode(
                                        ChangelogPlanUtils.getChangelogMode((StreamPhysicalRel) rel)))
            : null;
        return mode == null ? "" : mode;
    }
}
