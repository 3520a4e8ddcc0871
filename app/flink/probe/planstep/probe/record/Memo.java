package planstep.probe.record;

import java.lang.reflect.Field;
import java.util.List;
import org.apache.calcite.plan.volcano.RelSubset;
import org.apache.calcite.plan.volcano.VolcanoPlanner;
import org.apache.calcite.rel.RelNode;

/**
 * Reads the sets of equivalent nodes in Calcite's cost-based planner. It does so by reflection, since their class is
 * not public, and since the public ways to find a merged set may add to the memo.
 */
final class Memo {
    private static final Field SET = field("RelSubset", "set");
    private static final Field MERGED_INTO = field("RelSet", "equivalentSet");
    private static final Field MEMBERS = field("RelSet", "rels");
    private static final Field PARENTS = field("RelSet", "parents");

    private final VolcanoPlanner planner;

    Memo(VolcanoPlanner planner) {
        this.planner = planner;
    }

    RelSubset root() {
        return (RelSubset) planner.getRoot();
    }

    /** Null for a node that the planner does not know. */
    Object setOf(RelNode node) {
        RelSubset subset = planner.getSubset(node);
        Object set = subset == null ? null : read(SET, subset);
        while (set != null && read(MERGED_INTO, set) != null) {
            set = read(MERGED_INTO, set);
        }
        return set;
    }

    @SuppressWarnings("unchecked")
    List<RelNode> membersOf(Object set) {
        return (List<RelNode>) read(MEMBERS, set);
    }

    /** The nodes that have the set as an input. */
    @SuppressWarnings("unchecked")
    List<RelNode> parentsOf(Object set) {
        return (List<RelNode>) read(PARENTS, set);
    }

    private static Field field(String owner, String name) {
        try {
            Field field = Class.forName("org.apache.calcite.plan.volcano." + owner).getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (ReflectiveOperationException missing) {
            throw new IllegalStateException("this Flink's Calcite has no " + owner + "." + name, missing);
        }
    }

    private static Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
