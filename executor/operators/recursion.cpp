#include <utility>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_walk.h"
#include "core/types/error.h"
#include "core/types/limits.h"
#include "executor/operators/operators.h"
#include "executor/rows/chunks.h"
#include "executor/rows/key_table.h"

namespace planstep::engine {
namespace {

/// The recursive part, as it runs in one round.
struct Round {
    Plan of(const Plan& plan) const {
        Plans inputs = plan->inputs();
        std::ranges::transform(inputs, inputs.begin(), [this](const Plan& input) { return of(input); });
        Plan rebuilt = (inputs == plan->inputs() ? plan : plan->withInputs(std::move(inputs)))
                           ->withExpressions([this](const Expr& expr) { return of(expr); });
        if (const auto* table = plan->as<WorkTable>(); table != nullptr && table->number == recursion) {
            return makeNode(WorkTable{table->name, recursion, table->columns, rows}, {}, plan->convention());
        }
        if (const auto* spool = rebuilt->as<Spool>(); spool != nullptr && rebuilt != plan) {
            // Its rows hold for this round only.
            Spool own = spool->op();
            own.outerValues.push_back(integerLiteral(static_cast<std::int64_t>(stamp), TypeId::BigInt));
            return makeNode(std::move(own), rebuilt->inputs(), plan->convention());
        }
        return rebuilt;
    }

    Expr of(const Expr& expr) const {
        return !expr.contains(ExprKind::Subquery) ? expr : rewriteBottomUp(expr, [this](const Expr& part) {
            if (part.kind() != ExprKind::Subquery) {
                return part;
            }
            Subquery subquery = part.asSubquery();
            subquery.plan = of(subquery.plan);
            return subquery.plan == part.asSubquery().plan
                       ? part
                       : Expr::subquery(std::move(subquery), part.operands(), part.type()).at(part.span());
        });
    }

    int recursion;
    ColumnTablePtr rows;
    /// No other round of the run has the same.
    std::uint64_t stamp;
};

}  // namespace

void runRecursion(Task& task, const Recursion& recursion) {
    const Node& node = task.node();
    const Lane lane = task.newLane();
    Reservation memory(task.resources());
    KeyTable seen;
    std::vector<Chunk> added;
    std::size_t allBytes = 0;
    const Consumer add = [&](const Batch& batch, Lane /*from*/) {
        Chunk rows = dense(batch);
        for (std::size_t column = 0; column < rows.columns.size(); ++column) {
            rows.columns[column] = castColumn(rows.columns[column], node.fields()[column].type).flattened();
        }
        // Text of its own, or each round would keep all earlier ones alive.
        rows = withOwnText(recursion.all ? rows : gather(rows, seen.insert(rows).newRows));
        allBytes += bytesOf(rows);
        // A path that grows with each round is more work than its few rows tell.
        task.resources().context().countWork(bytesOf(rows) / 64);
        if (allBytes > task.resources().memoryLimit()) {
            throw Error(say("the rows of the recursive table '%1' have passed the memory limit of %2; it may never end",
                            recursion.name, formatBytes(static_cast<double>(task.resources().memoryLimit()))));
        }
        if (rows.rows > 0) {
            memory.resize(memory.bytes() + bytesOf(rows));
            task.emit({added.emplace_back(std::move(rows))}, lane);
        }
    };
    task.read(0, Delivery::InOrder, add);
    for (int round = 1; !added.empty(); ++round) {
        if (round > limits::roundsOfRecursion) {
            throw Error(
                say("the recursive table '%1' has not ended after the limit of %2 rounds; end it with a WHERE, or "
                    "write UNION without ALL if its rows go round in a circle",
                    recursion.name, arg::count(limits::roundsOfRecursion)));
        }
        const auto last = std::make_shared<const ColumnTable>(node.fields(), std::exchange(added, {}));
        memory.resize(seen.bytes());
        task.readVariant(1, Round{recursion.number, last, task.newLane().morsel}.of(node.right()), add);
    }
}

}  // namespace planstep::engine
