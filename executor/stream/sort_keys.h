#pragma once

#include "core/plan/operators/order/collation.h"
#include "core/storage/changes/encoded_rows.h"
#include "core/types/nested/elements.h"

namespace planstep::engine::stream {

/// For each row, bytes that sort as `order` has the rows.
inline EncodedRows sortKeysOf(const Chunk& rows, const Collation& order) {
    std::vector<EncodedRows> parts;
    for (const SortKey& key : order) {
        parts.emplace_back(rows, std::vector{key.column});
    }
    EncodedRows keys;
    std::string bytes;
    for (std::size_t row = 0; row < rows.rows; ++row) {
        bytes.clear();
        for (std::size_t part = 0; part < parts.size(); ++part) {
            const std::string_view element = parts[part][row];
            const SortOrder& direction = order[part].order;
            bytes += !nested::isNull(element) ? '\1' : direction.nullsFirst ? '\0' : '\2';
            for (const char byte : element.substr(1)) {
                bytes += direction.descending ? static_cast<char>(~byte) : byte;
            }
        }
        keys.add(bytes);
    }
    return keys;
}

}  // namespace planstep::engine::stream
