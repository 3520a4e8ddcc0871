#include "executor/operators/scan_filter.h"

#include <algorithm>

#include "core/storage/column_builder.h"
#include "executor/rows/chunks.h"

namespace planstep::engine {
namespace {

constexpr std::size_t sampleRows = 512;
/// A filter that lets more pass saves less than it costs.
constexpr double mostPassing = 0.6;

/// Evenly spread over the table.
Column sampleOf(const ColumnTable& table, int column) {
    const std::size_t stride = std::max<std::size_t>(table.rowCount() / sampleRows, 1) | 1U;
    ColumnBuilder sample(table.fields()[column].type);
    for (std::size_t row = 0; row < table.rowCount(); row += stride) {
        sample.appendValue(table.valueAt(row, column));
    }
    return sample.finish();
}

}  // namespace

ScanFilter::ScanFilter(Task& task, const ColumnTable& table, const std::vector<int>& columns)
    : counters_(task.resources().counters()) {
    const std::optional<std::size_t> leastRows = task.options().earlyFilterRows;
    if (!leastRows || table.rowCount() < *leastRows) {
        return;
    }
    for (const EarlyFilter& early : task.earlyFilters()) {
        if (early.keys->size() > table.rowCount()) {
            continue;
        }
        const KeyFilter& filter = early.keys->filter(task.resources());
        const Column sample = sampleOf(table, columns[early.column]);
        const std::size_t passing = filter.passingRows(sample).size();
        if (static_cast<double>(passing) <= mostPassing * static_cast<double>(sample.size())) {
            tests_.push_back({early.column, &filter, passing});
            std::ranges::for_each(early.passed, [](Counters* counters) { counters->isFilteredEarly = true; });
        }
    }
    std::ranges::stable_sort(tests_, {}, &Test::passingSamples);
}

void ScanFilter::apply(Batch& batch) {
    for (auto test = tests_.begin(); test != tests_.end() && batch.size() > 0; ++test) {
        Selection passing = test->filter->passingRows(batch.column(test->column));
        batch = narrowed(std::move(batch), std::move(passing));
    }
    if (batch.selection) {
        droppedRows_ += batch.chunk.rows - batch.size();
    }
}

void ScanFilter::report() const {
    if (!tests_.empty()) {
        counters_.remark(
            {"dropped %1 rows early, whose keys a join above would not have found", {arg::count(droppedRows_)}});
    }
}

}  // namespace planstep::engine
