
#include <algorithm>
#include <limits>

#include <map>
#include "core/plan/plan_builders.h"
#include "core/plan/plan_walk.h"
#include "core/types/error.h"
#include "executor/operators/operators.h"
#include "executor/operators/partial_read.h"
#include "executor/operators/scan_filter.h"

namespace planstep::engine {
namespace {

/// Emits the first `limit` rows as slices of the table's own columns.
void emitTable(Task& task, const ColumnTable& table, const std::vector<int>& columns, std::size_t limit) {
    std::vector<std::size_t> chunkStarts{0};
    for (const Chunk& chunk : table.chunks()) {
        chunkStarts.push_back(chunkStarts.back() + chunk.rows);
    }
    ScanFilter filter(task, table, columns);
    const auto emitRows = [&](std::size_t first, std::size_t count, Lane lane) {
        std::size_t index = std::ranges::upper_bound(chunkStarts, first) - chunkStarts.begin() - 1;
        for (const std::size_t end = first + count; first < end; ++index) {
            Batch batch{{.rows = std::min(end, chunkStarts[index + 1]) - first}};
            batch.chunk.columns.reserve(columns.size());
            for (const int column : columns) {
                const Column& whole = table.chunks()[index].columns[column];
                batch.chunk.columns.push_back(whole.slice(first - chunkStarts[index], batch.size()));
            }
            first += batch.size();
            filter.emit(std::move(batch), lane);
        }
    };
    task.forEachBatch(std::min(limit, table.rowCount()), emitRows, filter.batchesAtOnce());
    filter.report();
}

/// Those of the substitute rows that would lie in the scan's partitions.
ColumnTablePtr substitutesFor(const Scan& scan, const ExecutionOptions& options) {
    ColumnTablePtr all = options.substituteRows(*scan.table);
    if (!scan.partitions) {
        return all;
    }
    const std::vector<int> keys = scan.table->pathFields().partitionKeys;
    const std::vector<Partition>& partitions = *scan.table->source->partitions();
    std::vector<std::vector<Value>> rows;
    for (std::size_t row = 0; row < all->rowCount(); ++row) {
        const auto holdsRow = [&](int partition) {
            return std::ranges::equal(keys, partitions[partition].values, {},
                                      [&](int key) { return all->valueAt(row, key); });
        };
        if (std::ranges::any_of(*scan.partitions, holdsRow)) {
            rows.push_back(all->rowAt(row));
        }
    }
    return std::make_shared<const ColumnTable>(ColumnTable::fromRows(all->fields(), rows));
}

}  // namespace

void loadScans(const Plan& plan, const ExecutionOptions& options) {
    // Together, since a source reads all its columns when it is asked for more a second time.
    std::map<RowSourcePtr, ColumnNames> wanted;
    const auto note = [&](const Plan& node, const Node* reader) {
        const auto* scan = node->as<Scan>();
        const RowSourcePtr source = scan != nullptr ? scan->source() : nullptr;
        if (source && !openPartialRead(*scan, reader, *source, {})) {
            wanted[source].merge(columnsWanted(*scan, reader));
        }
    };
    note(plan, nullptr);
    forEachNode(plan, [&](const Plan& node, const Path& /*path*/) {
        std::ranges::for_each(node->inputs(), [&](const Plan& input) { note(input, node.get()); });
    });
    for (const auto& [source, columns] : wanted) {
        source->rowsWith(columns, {options.threads, options.stop});
    }
}

RowSourcePtr sourceFor(const Scan& scan, const ExecutionOptions& options) {
    const RowSourcePtr events = options.eventsOf ? options.eventsOf(*scan.table) : nullptr;
    return events ? events : scan.source();
}

void requireRunnable(const Scan& scan, const ExecutionOptions& options) {
    const Table& table = *scan.table;
    if (!options.substituteRows && !sourceFor(scan, options)) {
        throw Error(say("table '%1' can be planned but not run: planstep cannot read rows through the '%2' connector%3",
                        table.name.name, table.connector(),
                        table.connector() == "filesystem"
                            ? say(" in this format")
                            : say("; give it events with SET '%1%2'", Settings::eventsPrefix, table.name.name)));
    }
    for (const int column : scan.tableColumns()) {
        if (const Field& field = table.fields[column]; !field.type.isRunnable()) {
            throw Error(say("column '%1' of table '%2' has the type %3, which can be planned but not run", field.name,
                            table.name.name, sqlName(field.type)));
        }
    }
}

void runScan(Task& task, const Scan& scan) {
    const ExecutionOptions& options = task.options();
    requireRunnable(scan, options);
    const RowSourcePtr source = options.substituteRows ? nullptr : sourceFor(scan, options);
    const LoadOptions load{options.threads, options.stop};
    if (const auto partial = source ? openPartialRead(scan, task.reader(), *source, load) : std::nullopt) {
        if (!scan.limit) {
            task.markFilteredEarly();
        }
        task.resources().counters().remark(partial->remark);
        const ColumnTable found = partial->rows();
        emitTable(task, found, indexRange(0, task.node().width()), found.rowCount());
        return;
    }
    const ColumnTablePtr rows =
        source ? source->rowsWith(columnsWanted(scan, task.reader()), load) : substitutesFor(scan, options);
    emitTable(task, *rows, scan.tableColumns(), scan.limit.value_or(std::numeric_limits<std::int64_t>::max()));
}

void runValues(Task& task, const Values& values) {
    const ColumnTable rows = ColumnTable::fromRows(values.columns, values.rows);
    emitTable(task, rows, indexRange(0, task.node().width()), rows.rowCount());
}

void runWorkTable(Task& task, const WorkTable& table) {
    if (!table.rows) {
        throw Error(say("this part reads a round of the recursive table '%1', and so runs only inside it", table.name));
    }
    emitTable(task, *table.rows, indexRange(0, task.node().width()), table.rows->rowCount());
}

}  // namespace planstep::engine
