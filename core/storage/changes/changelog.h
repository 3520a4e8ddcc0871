#pragma once

#include <optional>

#include "core/storage/changes/change_kind.h"
#include "core/storage/changes/encoded_rows.h"

namespace planstep {

/// Rows, each with its kind of change.
struct Changelog {
    ColumnTablePtr rows;
    /// Empty if all are inserts.
    std::vector<ChangeKind> kinds;

    /// With a first column `op`: `+I`, `-U`, `+U` or `-D`.
    ColumnTablePtr withSigns() const;
    /// The reverse.
    static Changelog fromSigned(const ColumnTable& table);
};

/// The table that a changelog amounts to. A retraction of a row that is not there changes nothing.
class ChangeFold {
public:
    /// With a `key`, each change replaces or removes the row of its key.
    explicit ChangeFold(Fields fields, std::optional<std::vector<int>> key = {})
        : fields_(std::move(fields)), key_(std::move(key)) {}

    void add(const Chunk& rows, std::span<const ChangeKind> kinds);
    void add(std::string_view key, std::string_view row, ChangeKind kind);
    /// In the order in which they came.
    ColumnTablePtr rows() const;

private:
    struct Entry {
        std::size_t arrival = 0;
        std::size_t copies = 0;
        /// Empty without a key, since the row is then the key.
        std::string row;
    };

    Fields fields_;
    std::optional<std::vector<int>> key_;
    RowMap<Entry> entries_;
    /// An update takes one entry out and puts one in, so the last one's memory is used again.
    RowMap<Entry>::node_type spare_;
    std::size_t arrivals_ = 0;
};

ColumnTablePtr folded(const Changelog& changes, std::optional<std::vector<int>> key = {});

}  // namespace planstep
