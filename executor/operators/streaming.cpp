#include "core/types/nested/elements.h"
#include "executor/operators/calculator.h"
#include "executor/operators/operators.h"
#include "executor/rows/chunks.h"
#include "executor/runtime/run_log.h"

/// The operators that work on one batch at a time and keep nothing.
namespace planstep::engine {
namespace {

std::size_t textBytes(const Column& column) {
    const Column flat = column.flattened();
    std::size_t bytes = 0;
    for (std::size_t row = 0; row < flat.size(); ++row) {
        bytes += flat.isNull(row) ? 0 : flat.values<std::string_view>()[row].size();
    }
    return bytes;
}

/// The values of the rows that count, with a length before each string.
std::size_t bytesToSend(const Batch& batch) {
    std::size_t bytes = 0;
    for (std::size_t index = 0; index < batch.chunk.columns.size(); ++index) {
        const Layout layout = batch.chunk.columns[index].layout();
        bytes += layout == Layout::String ? (batch.size() * sizeof(std::uint32_t)) + textBytes(batch.column(index))
                                          : batch.size() * elementSize(layout);
    }
    return bytes;
}

/// Where an Exchange would send a row, were there a few workers.
void reportExchange(OperatorLog& log, const NodeOf<Exchange>& exchange, const Batch& row) {
    constexpr std::size_t workers = 3;
    Fields fields = exchange.fields();
    fields.insert(fields.begin(), Field{"worker", DataType::of(TypeId::BigInt)});
    const int table = log.addTable(say("What each of three workers would get"), std::move(fields));
    const Chunk values = dense(row);
    const auto sendTo = [&](std::size_t worker) {
        std::string number;
        nested::appendNumber(number, static_cast<std::int64_t>(worker));
        log.add(table, {number, EncodedRows(values)[0]});
    };
    const std::vector<int>& keys = exchange.distribution.keys;
    if (exchange.distribution.kind == Distribution::Kind::Broadcast) {
        for (std::size_t worker = 1; worker <= workers; ++worker) {
            sendTo(worker);
        }
        log.tell([] { return say("A broadcast sends the row to every worker."); });
    } else if (exchange.distribution.kind == Distribution::Kind::Hash) {
        std::size_t hash = 0;
        for (const int key : keys) {
            hash = combineHashes(hash, values.columns[key].valueAt(0).hash());
        }
        const std::size_t worker = (mixBits(hash) % workers) + 1;
        sendTo(worker);
        log.noteKey(EncodedRows(values, keys)[0], fieldsAt(exchange.fields(), keys));
        log.tell([&] { return say("A shuffle sends every row with the key %1 to worker %2.", log.key(), worker); });
    } else if (exchange.distribution.kind == Distribution::Kind::Single) {
        sendTo(1);
        log.tell([] { return say("All rows go to one worker."); });
    }
}

}  // namespace

void runCalc(Task& task, const Expr& condition, const Exprs& outputs) {
    const Calculator calculator(task, condition, outputs);
    task.read(0, task.delivery(), [&](const Batch& batch, Lane lane) {
        if (const Batch kept = calculator.filter(batch); kept.size() > 0) {
            task.emit(calculator.project(kept), lane);
        }
    });
}

void runExpand(Task& task, const Expand& expand) {
    std::vector<Calculator> projections;
    projections.reserve(expand.projections.size());
    for (const Exprs& outputs : expand.projections) {
        projections.emplace_back(task, Expr{}, outputs);
    }
    task.read(0, task.delivery(), [&](const Batch& batch, Lane lane) {
        const Batch rows{dense(batch)};
        for (const Calculator& projection : projections) {
            task.emit(projection.project(rows), lane);
        }
    });
}

void repeatRows(const Batch& batch, const std::vector<std::int64_t>& counts, const Output& output) {
    const Chunk rows = dense(batch);
    std::vector<RowIndex> picks;
    for (RowIndex row = 0; row < rows.rows; ++row) {
        for (std::int64_t copy = 0; copy < counts[row]; ++copy) {
            picks.push_back(row);
            if (picks.size() == batchRows) {
                output({gather(rows, picks)});
                picks.clear();
            }
        }
    }
    output({gather(rows, picks)});
}

void runExchange(Task& task) {
    task.read(0, task.delivery(), [&](const Batch& batch, Lane lane) {
        task.resources().counters().exchangedBytes += bytesToSend(batch);
        if (OperatorLog* log = task.log()) {
            reportExchange(*log, task.node().to<Exchange>(), batch);
        }
        task.emit(batch, lane);
    });
}

}  // namespace planstep::engine
