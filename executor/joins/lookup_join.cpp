#include <numeric>

#include "core/plan/expr/expr_builders.h"
#include "executor/joins/join_report.h"
#include "executor/joins/matcher.h"
#include "executor/operators/calculator.h"
#include "executor/operators/operators.h"
#include "executor/rows/chunks.h"
#include "executor/rows/key_table.h"
#include "executor/rows/key_types.h"

namespace planstep::engine {
namespace {

/// Whether the key, cast to the column's type, is the only value there that it equals. A DOUBLE equals many BIGINTs.
bool equalsOneValue(const DataType& key, const DataType& column) {
    return storedAlike(key, column) || (key.isExactNumber() && column.isExactNumber()) ||
           (key.isNumber() && column.id == TypeId::Double);
}

/// Null when the rows are in memory, or have to be loaded.
std::unique_ptr<KeyLookup> openLookup(const LookupJoin& lookup, const ExecutionOptions& options) {
    if (options.substituteRows || lookup.keys.empty()) {
        return nullptr;
    }
    const std::vector<int> columns = lookup.scan.tableColumns();
    std::vector<int> keyColumns;
    keyColumns.reserve(lookup.keys.size());
    for (const LookupJoin::Key& key : lookup.keys) {
        keyColumns.push_back(columns[key.column]);
        if (!equalsOneValue(key.value.type(), lookup.scan.table->fields[keyColumns.back()].type)) {
            return nullptr;
        }
    }
    return sourceFor(lookup.scan, options)->openLookup(keyColumns, columns);
}

/// Each key in its column's type. A value that the type cannot hold becomes NULL and finds nothing.
Exprs keyValues(const LookupJoin& lookup, const Fields& scanned) {
    Exprs values;
    for (const LookupJoin::Key& key : lookup.keys) {
        const DataType type = scanned[key.column].type.withNullable(true);
        values.push_back(storedAlike(key.value.type(), type) ? key.value
                                                             : Expr::call(functionOf(Op::TryCast), {key.value}, type));
    }
    return values;
}

/// For each input row, those of the rows that count in `found` that its key asked for.
Candidates candidatesOf(const std::vector<RowIndex>& keyOfInputRow, const std::vector<RowIndex>& keyOfFoundRow,
                        const Batch& found) {
    std::vector<RowIndex> keyStarts(keyOfInputRow.size() + 1);
    for (std::size_t row = 0; row < found.size(); ++row) {
        ++keyStarts[keyOfFoundRow[found.selection ? (*found.selection)[row] : row] + 1];
    }
    std::partial_sum(keyStarts.begin(), keyStarts.end(), keyStarts.begin());
    Candidates candidates;
    for (const RowIndex key : keyOfInputRow) {
        candidates.ranges.push_back({keyStarts[key], keyStarts[key + 1]});
    }
    return candidates;
}

}  // namespace

void runLookupJoin(Task& task, const NodeOf<LookupJoin>& lookup) {
    requireRunnable(lookup.scan, task.options());
    const Plan rightSide = lookup.rightSide();
    const std::unique_ptr<KeyLookup> table = openLookup(lookup, task.options());
    if (!table) {
        task.resources().counters().remark({"looked the keys up in a hash table of the rows"});
        task.read(makeNode(lookup.join, {lookup.input(), rightSide}), task.delivery(), task.emitter());
        return;
    }
    const Fields scanned = lookup.scan.deriveFields({});
    const Calc calc = lookup.calc.value_or(Calc{columnsOf(scanned)});
    const Calculator afterScan(task, calc.condition, calc.outputs);
    const Calculator keysOf(task, {}, keyValues(lookup, scanned));
    JoinSpec spec(task.evaluation(), lookup.join, lookup.input()->fields(), rightSide->fields(), Side::Right,
                  JoinSpec::Keys::None);
    const std::unique_ptr<JoinReport> report = attachReport(task, spec);
    task.read(0, Delivery::InOrder, [&](const Batch& batch, Lane lane) {
        const Chunk keys = concatenate({dense(keysOf.project(batch))}, task.resources());
        const KeyTable::Insertion distinct = KeyTable().insert(keys);
        const KeyLookup::Matches matches = table->find(gather(keys, distinct.newRows));
        if (report) {
            report->requested(keys, matches.rows.rows);
        }
        const Batch found = matches.rows.rows > 0 ? afterScan.filter({matches.rows}) : Batch{};
        Matcher matcher(spec, found.size() > 0 ? dense(afterScan.project(found)) : nullRows(spec.rightFields, 0),
                        task.resources());
        matcher.match(batch, candidatesOf(distinct.ids, matches.keyRows, found), task.outputOn(lane));
    });
}

}  // namespace planstep::engine
