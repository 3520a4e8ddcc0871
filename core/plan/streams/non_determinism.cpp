#include "core/plan/streams/non_determinism.h"

#include <algorithm>
#include <set>

#include "core/plan/expr/expr_walk.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/streams/column_sources.h"
#include "core/plan/streams/stream_wording.h"
#include "core/plan/streams/update_before.h"
#include "core/plan/streams/upsert_keys.h"

namespace planstep {

namespace {

/// Ascending.
using Needed = std::vector<int>;

/// The first function in it that may give another value when it is called again; empty if there is none.
std::string_view varyingFunctionIn(const Expr& expr) {
    std::string_view name;
    if (expr) {
        forEachPart(expr, [&](const Expr& part) {
            const bool isCall = part.kind() == ExprKind::Call;
            const bool readsClock = isCall && (part.function().readsClock || part.is(Op::MaterializedProctime)) &&
                                    (part.function().name != "UNIX_TIMESTAMP" || part.operands().empty());
            if (name.empty() && isCall &&
                (readsClock || (!part.function().isDeterministic && !part.is(Op::Proctime)))) {
                name = part.function().name;
            }
        });
    }
    return name;
}

/// Carries from the sinks down which columns must be the same in a row and in its retraction.
class DeterminismCheck {
public:
    std::vector<NonDeterministicUpdate> findings;

    void visit(const Node& node, const Path& path, const Needed& needed) {
        if (const auto* calc = node.as<Calc>(); calc != nullptr && !needed.empty()) {
            checkCalc(*calc, path, needed);
        } else if (const auto* lookup = node.as<LookupJoin>(); lookup != nullptr && !needed.empty()) {
            checkLookup(*lookup, path, needed);
        } else if (node.kind() == NodeKind::StreamingJoin && node.changelog().revises()) {
            checkCondition(joinOf(node)->condition, path);
        } else if (const auto* scan = node.as<Scan>()) {
            checkMetadata(*scan, path, needed);
        }
        for (int input = 0; input < std::ssize(node.inputs()); ++input) {
            const Node& below = *node.inputs()[input];
            visit(below, extended(path, input),
                  below.changelog().revises() ? withoutKey(below, neededOf(node, input, needed)) : Needed());
        }
    }

private:
    /// A key is taken to be the same.
    static Needed withoutKey(const Node& node, const Needed& needed) {
        Needed least = needed;
        for (const std::vector<int>& key : upsertKeys(node)) {
            Needed rest;
            std::ranges::set_difference(needed, key, std::back_inserter(rest));
            least = rest.size() < least.size() ? rest : least;
        }
        return least;
    }

    static Needed neededOf(const Node& node, int input, const Needed& needed) {
        if (const auto* sink = node.as<Sink>();
            sink != nullptr && !sink->materializes && !sink->table->primaryKey.empty()) {
            return keyOfSink(*sink);
        }
        const NodeKind kind = node.kind();
        const bool findsByKey = kind == NodeKind::StreamingJoin &&
                                inputSpecOf(node, input == 0 ? Side::Left : Side::Right) != InputSpec::NoUniqueKey;
        if (!findsByKey && !passesChangesOn(node) && kind != NodeKind::ChangelogNormalize &&
            kind != NodeKind::TemporalJoin) {
            return indexRange(0, node.inputs()[input]->width());
        }
        std::set<int> columns;
        for (const int column : needed) {
            const std::optional<ColumnSource> source = sourceOf(node, column);
            if (const Exprs* outputs = outputsOf(node)) {
                std::ranges::copy(columnsRead((*outputs)[column]), std::inserter(columns, columns.end()));
            } else if (source && (source->input == input || kind == NodeKind::SetOperation)) {
                columns.insert(source->column);
            }
        }
        return {columns.begin(), columns.end()};
    }

    void checkCondition(const Expr& condition, const Path& path) {
        if (const std::string_view function = varyingFunctionIn(condition); !function.empty()) {
            findings.push_back(
                {{path, say("There exists non deterministic function: %1 in a condition on rows that may be updated. "
                            "A row and its retraction may get different answers, and then a wrong row stays.",
                            function)}});
        }
    }

    void checkCalc(const NodeOf<Calc>& calc, const Path& path, const Needed& needed) {
        checkCondition(calc.condition, path);
        for (const int column : needed) {
            if (const std::string_view function = varyingFunctionIn(calc.outputs[column]); !function.empty()) {
                findings.push_back(
                    {{path, say("The column %1, from the function %2, can not satisfy the determinism requirement: "
                                "a retraction gets another value than the row that it should take back, and no upsert "
                                "key finds that row.",
                                calc.fields()[column].name, function)}});
            }
        }
    }

    void checkLookup(const NodeOf<LookupJoin>& lookup, const Path& path, const Needed& needed) {
        checkCondition(lookup.join.condition, path);
        const bool findsOneRow = hasKeyWithin(upsertKeys(*lookup.rightSide()), joinKeysOf(lookup, Side::Right));
        if (!lookup.materializes && (needed.back() >= lookup.input()->width() || !findsOneRow)) {
            findings.push_back({{path, say("%1 asks %2 again for a row that is taken back. If the table has changed, "
                                           "the retraction misses the row that was sent.",
                                           titleOf(lookup), arg::table(lookup.scan.table->name.name))},
                                true});
        }
    }

    void checkMetadata(const NodeOf<Scan>& scan, const Path& path, const Needed& needed) {
        for (const int column : scan.changelog().updatesBefore ? needed : Needed()) {
            const auto declared =
                std::ranges::find(scan.table->columns, scan.fields()[column].name, &DeclaredColumn::name);
            if (declared != scan.table->columns.end() && declared->isMetadata()) {
                findings.push_back(
                    {{path, say("The metadata column %1 in cdc source may cause wrong result: it describes each "
                                "change, and so differs between a row and its retraction.",
                                declared->name)}});
            }
        }
    }
};

}  // namespace

std::vector<NonDeterministicUpdate> nonDeterministicUpdates(const Plan& root) {
    DeterminismCheck check;
    // A client that shows the result finds a row by all its columns.
    check.visit(*root, {}, root->changelog().revises() ? indexRange(0, root->width()) : Needed());
    return std::move(check.findings);
}

}  // namespace planstep
