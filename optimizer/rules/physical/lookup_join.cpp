#include <algorithm>
#include <array>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "core/plan/simplify/simplify.h"
#include "optimizer/estimates/interval.h"
#include "optimizer/rules/batch/join_match.h"
#include "optimizer/rules/physical/physical_rules.h"
#include "optimizer/rules/wording.h"

namespace planstep {
namespace {

using Keys = std::vector<LookupJoin::Key>;

/// Flink lists keys as its hash maps happen to hold their column numbers.
using ColumnOrder = std::array<int, 10>;
constexpr ColumnOrder orderOfConstants{8, 2, 5, 4, 7, 1, 9, 3, 6, 0};
constexpr ColumnOrder orderOfManyKeys{0, 5, 1, 6, 9, 2, 7, 3, 8, 4};
constexpr std::size_t manyKeys = 5;

void arrange(Keys& keys, const ColumnOrder& order) {
    std::ranges::sort(keys, {}, [&](const LookupJoin::Key& key) {
        return std::pair(std::ranges::find(order, key.column), key.column);
    });
}

/// A later key on the same column replaces the earlier one.
void put(Keys& keys, LookupJoin::Key key) {
    const auto same = std::ranges::find(keys, key.column, &LookupJoin::Key::column);
    (same != keys.end() ? *same : keys.emplace_back()) = std::move(key);
}

Keys constantKeys(const LookupJoin& lookup) {
    Keys keys;
    if (lookup.calc && lookup.calc->condition) {
        for (const Expr& conjunct : conjunctsOf(toConjunctiveNormalForm(lookup.calc->condition))) {
            if (const auto comparison = ColumnComparison::of(conjunct); comparison && comparison->op == Op::Equals) {
                put(keys, {comparison->column.index(), conjunct.operand(conjunct.operand(0).isLiteral() ? 0 : 1)});
            }
        }
    }
    arrange(keys, orderOfConstants);
    return keys;
}

/// Whether a cast maps different values to different values, so that a key finds all that it equals.
bool losesNothing(const DataType& from, const DataType& to) {
    if (from.isString() && to.id == TypeId::Varchar) {
        return from.precision <= to.precision;
    }
    return from.equalsIgnoringNullability(to) || (from.isInteger() && to.isInteger() && from.id <= to.id);
}

/// The scan's column that is the right input's `column`.
std::optional<int> scannedColumn(const LookupJoin& lookup, int column) {
    if (!lookup.calc) {
        return column;
    }
    Expr output = lookup.calc->outputs[column];
    if (output.is(Op::Cast) && losesNothing(output.operand(0).type(), output.type())) {
        output = Expr(output.operand(0));
    }
    return output.isColumn() ? std::optional(output.index()) : std::nullopt;
}

/// The keys as equalities, for the trace: the table's column, then its value.
trace::TextTable keyTable(const LookupJoin& lookup, const Node& join) {
    const Fields table = lookup.scan.deriveFields({});
    trace::TextTable text{{"column", "value"}};
    for (const LookupJoin::Key& key : lookup.keys) {
        text.rows.push_back({table[key.column].origin, arg::expression(key.value, join.left()->fields()).text});
    }
    return text;
}

/// Flink drops a key pair whose left column feeds some other key, and so loses the second conjunct of
///     p LEFT JOIN d FOR SYSTEM_TIME AS OF p.t ON p.id = d.id AND p.id = d.e + 1
/// Here a pair remains unless it is itself a key.
void splitRemainingCondition(LookupJoin& lookup, const Node& join, const JoinKeys& pairs) {
    for (const KeyPair& pair : pairs.pairs) {
        const std::optional<int> column = scannedColumn(lookup, pair.right);
        const LookupJoin::Key key{column.value_or(-1), columnOf(join.left()->fields(), pair.left)};
        if (std::ranges::find(lookup.keys, key) == lookup.keys.end()) {
            lookup.remainingCondition.push_back(equalityOf(pair, join));
        }
    }
    for (const Expr& conjunct : pairs.remainder) {
        const bool isPreFilter = lookup.join.type == JoinType::Left && readsOnly(conjunct, 0, join.left()->width());
        (isPreFilter ? lookup.preFilter : lookup.remainingCondition).push_back(conjunct);
    }
}

std::optional<Declined> obstacle(const LookupJoin& lookup, const JoinKeys& pairs) {
    if (!lookup.scan.table->supportsLookup()) {
        return Declined{{"the connector %1 of %2 cannot look rows up by key",
                         {arg::code(lookup.scan.table->connector()), arg::table(lookup.scan.table->name.name)}}};
    }
    if (lookup.join.type != JoinType::Inner && lookup.join.type != JoinType::Left) {
        return Declined{
            {"the join is %1, and a lookup join can be only INNER or LEFT", {arg::code(nameOf(lookup.join.type))}}};
    }
    if (std::ranges::any_of(pairs.pairs, &KeyPair::nullSafe)) {
        return Declined{{"a lookup join does not support %1 in its condition", {arg::code("IS NOT DISTINCT FROM")}}};
    }
    return std::nullopt;
}

PhysicalOutcome offerLookupJoin(const Node& node, Notes& notes, const PlanningContext& context) {
    const Plan& temporal = node.right()->input();
    const auto* calc = temporal->as<Calc>();
    LookupJoin lookup{.join = node.to<Join>(), .scan = (calc != nullptr ? calc->input() : temporal)->to<Scan>()};
    const JoinKeys pairs = splitJoinCondition(lookup.join.condition, node.left()->width());
    const std::string& table = lookup.scan.table->name.name;
    notes.stage("matches");
    notes.record("joinType", std::string(nameOf(lookup.join.type)));
    notes.record("temporalTable", table);
    if (calc != nullptr) {
        lookup.calc = calc->op();
        notes.record("calcOnTemporalTable", temporal);
    }
    if (std::optional<Declined> declined = obstacle(lookup, pairs)) {
        return *declined;
    }

    notes.stage("analyzeLookupKeys");
    lookup.keys = constantKeys(lookup);
    for (const KeyPair& pair : pairs.pairs) {
        if (const std::optional<int> column = scannedColumn(lookup, pair.right)) {
            put(lookup.keys, {*column, columnOf(node.left()->fields(), pair.left)});
        }
    }
    if (lookup.keys.size() >= manyKeys) {
        arrange(lookup.keys, orderOfManyKeys);
    }
    notes.record("allLookupKeys", keyTable(lookup, node));
    const auto isConverted = [&](const KeyPair& pair) {
        const Expr output = calc != nullptr ? calc->outputs[pair.right] : Expr();
        return output && output.is(Op::Cast) && output.operand(0).isColumn();
    };
    if (lookup.keys.empty() && std::ranges::none_of(pairs.pairs, isConverted)) {
        return Declined{
            {"a temporal table join requires an equality condition on fields of table %1", {arg::table(table)}}};
    }

    notes.stage("splitJoinCondition");
    splitRemainingCondition(lookup, node, pairs);
    notes.record("finalPreFilterCondition", lookup.preFilter);
    notes.record("finalRemainingCondition", lookup.remainingCondition);

    const bool isBatch = context.options.mode == RuntimeMode::Batch;
    const Plan plan =
        isBatch ? makePhysical(std::move(lookup), {node.left()}) : makeStreaming(std::move(lookup), {node.left()});
    Implementation implementation{plan, {{.order = isBatch ? inheritedOrder(*node.left()) : Collation()}}};
    return Alternatives{{"lookup join", {std::move(implementation)}, [&node, &chosen = plan->to<LookupJoin>()] {
                             if (chosen.keys.empty()) {
                                 return Message{
                                     "The key of %1 must be converted before it is compared, so the whole table is "
                                     "read once. Flink refuses such a join.",
                                     {arg::side(node, Side::Right)}};
                             }
                             std::vector<int> columns;
                             std::ranges::transform(chosen.keys, std::back_inserter(columns), &LookupJoin::Key::column);
                             return Message{
                                 "For each row of %1, the table %2 is asked for its rows by %3; it is never scanned.",
                                 {arg::side(node, Side::Left), arg::side(node, Side::Right),
                                  arg::columns(columns, chosen.scan.deriveFields({}))}};
                         }}};
}

PhysicalRule lookupRule(const Pattern& temporal, RuleDescription own) {
    own.pattern = {NodeKind::Join, {{}, {NodeKind::Snapshot, {temporal}}}};
    own.summary =
        "Joins a table FOR SYSTEM_TIME AS OF a processing time by asking it for the rows of each key. Equalities with "
        "left columns or constants give the keys, and a Calc on the table runs on the rows found. Since Flink 1.12, a "
        "left join tests the conjuncts that read only left columns before it asks.";
    own.whySafe = "The keys only narrow the rows on which the whole condition is tested.";
    own.declines =
        "The connector cannot look rows up, the join is not INNER or LEFT, or its condition has IS NOT DISTINCT FROM "
        "or no equality on a column of the table.";
    own.variables = {{"joinType", "the join's type"},
                     {"temporalTable", "the table that is looked up"},
                     {"allLookupKeys", "the columns that it is asked by, and their values"},
                     {"finalPreFilterCondition", "the conjuncts that are tested before asking"},
                     {"finalRemainingCondition", "the conjuncts that are tested on the rows found"}};
    if (temporal.kind == NodeKind::Calc) {
        own.variables.insert(own.variables.begin() + 2,
                             {"calcOnTemporalTable", "the Calc that runs on the rows found"});
    }
    return {std::move(own), offerLookupJoin};
}

}  // namespace

const PhysicalRule& lookupOnScanRule(RuntimeMode mode) {
    const Pattern scan{NodeKind::Scan};
    static const PhysicalRule batch =
        lookupRule(scan, {.name = "BatchPhysicalSnapshotOnTableScanRule",
                          .formerNames = {"BatchExecSnapshotOnTableScanRule", "BatchPhysicalLookupJoinRule",
                                          "BatchExecLookupJoinRule", "SNAPSHOT_ON_TABLESCAN"},
                          .className = "org.apache.flink.table.planner.plan.rules.physical.batch."
                                       "BatchPhysicalLookupJoinRule$SnapshotOnTableScanRule",
                          .example = "SELECT p.name, s.name\n"
                                     "FROM (SELECT *, PROCTIME() AS now FROM products) p\n"
                                     "JOIN suppliers FOR SYSTEM_TIME AS OF p.now AS s ON p.supplier_id = s.id;"});
    static const PhysicalRule streaming =
        lookupRule(scan, {.name = "StreamPhysicalSnapshotOnTableScanRule",
                          .formerNames = {"StreamExecSnapshotOnTableScanRule"},
                          .className = "org.apache.flink.table.planner.plan.rules.physical.stream."
                                       "StreamPhysicalLookupJoinRule$SnapshotOnTableScanRule",
                          .example = "SET 'execution.runtime-mode' = 'streaming';\n"
                                     "SELECT p.name, s.name\n"
                                     "FROM (SELECT *, PROCTIME() AS now FROM products) p\n"
                                     "JOIN suppliers FOR SYSTEM_TIME AS OF p.now AS s ON p.supplier_id = s.id;"});
    return mode == RuntimeMode::Batch ? batch : streaming;
}

const PhysicalRule& lookupOnCalcRule(RuntimeMode mode) {
    const Pattern calc{NodeKind::Calc, {{NodeKind::Scan}}};
    static const PhysicalRule batch =
        lookupRule(calc, {.name = "BatchPhysicalSnapshotOnCalcTableScanRule",
                          .formerNames = {"BatchExecSnapshotOnCalcTableScanRule", "BatchPhysicalLookupJoinRule",
                                          "BatchExecLookupJoinRule", "SNAPSHOT_ON_CALC_TABLESCAN"},
                          .className = "org.apache.flink.table.planner.plan.rules.physical.batch."
                                       "BatchPhysicalLookupJoinRule$SnapshotOnCalcTableScanRule",
                          .example = "SELECT p.name, s.name\n"
                                     "FROM (SELECT *, PROCTIME() AS now FROM products) p\n"
                                     "JOIN suppliers FOR SYSTEM_TIME AS OF p.now AS s ON p.supplier_id = s.id\n"
                                     "WHERE s.country <> 'NL';"});
    static const PhysicalRule streaming =
        lookupRule(calc, {.name = "StreamPhysicalSnapshotOnCalcTableScanRule",
                          .formerNames = {"StreamExecSnapshotOnCalcTableScanRule"},
                          .className = "org.apache.flink.table.planner.plan.rules.physical.stream."
                                       "StreamPhysicalLookupJoinRule$SnapshotOnCalcTableScanRule",
                          .example = "SET 'execution.runtime-mode' = 'streaming';\n"
                                     "SELECT p.name, s.name\n"
                                     "FROM (SELECT *, PROCTIME() AS now FROM products) p\n"
                                     "JOIN suppliers FOR SYSTEM_TIME AS OF p.now AS s ON p.supplier_id = s.id\n"
                                     "WHERE s.country <> 'NL';"});
    return mode == RuntimeMode::Batch ? batch : streaming;
}

}  // namespace planstep
