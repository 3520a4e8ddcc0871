#pragma once

#include <memory>
#include <optional>

#include "core/plan/operators/operators.h"
#include "core/storage/row_source.h"

namespace planstep::engine {

/// Fetches the rows that a filter wants of a scan through an index of their source, so that the table is not loaded.
class IndexSearch {
public:
    /// Nothing unless `reader`, which may be null, keeps only the rows with one value of an indexed column.
    static std::optional<IndexSearch> open(const Scan& scan, const Node* reader, RowSource& source);

    const Field& key() const { return key_; }
    /// With the scan's columns. The filter has still to be applied.
    Chunk rows() const;

private:
    IndexSearch(std::unique_ptr<KeyLookup> index, Field key, Value value)
        : index_(std::move(index)), key_(std::move(key)), value_(std::move(value)) {}

    std::unique_ptr<KeyLookup> index_;
    Field key_;
    Value value_;
};

}  // namespace planstep::engine
