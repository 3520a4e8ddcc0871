#include <utility>

#include "core/plan/plan_walk.h"
#include "executor/operators/operators.h"
#include "executor/rows/chunks.h"

namespace planstep::engine {
namespace {

Plan rightInputFor(const Node& node, CorrelationId variable, const Chunk& left, std::size_t row) {
    return replaceOuterColumns(node.right(), variable, [&](const Expr& outer) {
        return Expr::literal(left.columns[outer.asOuterColumn().index].valueAt(row), outer.type());
    });
}

/// Collects the few rows that each left row brings into batches.
class Batcher {
public:
    Batcher(Task& task, Lane lane) : task_(task), lane_(lane) {}

    void add(Chunk rows) {
        rows_ += rows.rows;
        chunks_.push_back(std::move(rows));
        if (rows_ >= batchRows) {
            flush();
        }
    }

    void flush() {
        if (std::exchange(rows_, 0) > 0) {
            task_.emit({concatenate(std::exchange(chunks_, {}), task_.resources())}, lane_);
        }
    }

private:
    Task& task_;
    Lane lane_;
    std::vector<Chunk> chunks_;
    std::size_t rows_ = 0;
};

}  // namespace

void runCorrelate(Task& task, const Correlate& correlate) {
    const Node& node = task.node();
    task.read(0, task.delivery(), [&](const Batch& batch, Lane lane) {
        const Chunk left = dense(batch);
        Batcher result(task, lane);
        for (std::size_t row = 0; row < left.rows; ++row) {
            bool hasPartner = false;
            task.readVariant(1, rightInputFor(node, correlate.variable, left, row), [&](const Batch& right, Lane) {
                hasPartner = true;
                if (!isSemiOrAnti(correlate.type)) {
                    result.add(beside(repeat(left, row, right.size()), dense(right)));
                }
            });
            if (correlate.type == JoinType::Left && !hasPartner) {
                result.add(beside(slice(left, row, 1), nullRows(node.right()->fields(), 1)));
            } else if (isSemiOrAnti(correlate.type) && hasPartner == (correlate.type == JoinType::Semi)) {
                result.add(slice(left, row, 1));
            }
        }
        result.flush();
    });
}

}  // namespace planstep::engine
