#include "executor/operators/contenders.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace planstep::engine {

Batch Contenders::among(const Batch& batch) {
    constexpr std::size_t mostKeysKept = std::size_t{1} << 17U;
    constexpr std::size_t highestLimit = 64;
    const Column keys = batch.column(limit_.key.column).flattened();
    if (limit_.rows > highestLimit || best_.size() > mostKeysKept || keys.layout() == Layout::String) {
        return batch;
    }
    const std::vector<RowIndex> partitions = limit_.partition.empty()
                                                 ? std::vector<RowIndex>(batch.size())
                                                 : partitions_.insert(flatColumns(batch, limit_.partition)).ids;
    best_.resize(std::max<std::size_t>(partitions_.size(), 1) * limit_.rows, std::numeric_limits<double>::infinity());
    const double direction = limit_.key.order.descending ? -1 : 1;
    Selection kept;
    withElementType(keys.layout(), [&]<class T>() {
        if constexpr (!std::is_same_v<T, std::string_view>) {
            for (RowIndex row = 0; row < partitions.size(); ++row) {
                // Rounding only makes ties, which stay. So do NULL and NaN, which compare with nothing.
                const double key =
                    keys.isNull(row) ? std::nan("") : direction * static_cast<double>(keys.values<T>()[row]);
                const std::span heap(&best_[partitions[row] * limit_.rows], limit_.rows);
                if (key > heap.front()) {
                    continue;
                }
                kept.push_back(row);
                if (key < heap.front()) {
                    std::ranges::pop_heap(heap);
                    heap.back() = key;
                    std::ranges::push_heap(heap);
                }
            }
        }
    });
    return narrowed(batch, std::move(kept));
}

}  // namespace planstep::engine
