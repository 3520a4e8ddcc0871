#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/plan/notation/summary.h"

namespace planstep {

struct SortKey {
    int column = 0;
    SortOrder order;

    bool operator==(const SortKey&) const = default;
};
using Collation = std::vector<SortKey>;

/// Whether it starts with a time attribute, ascending: the one order that a stream can be given.
bool sortsByTime(const Collation& keys, const Fields& fields);

/// `DESC-nulls-last`, as logical plans have it.
std::string directionText(const SortOrder& order);
/// `a ASC, b DESC`, as physical plans have it.
std::string orderText(const Collation& keys, const Fields& fields);
/// `t.a, t.b DESC NULLS FIRST`.
std::string orderList(const Fields& fields, const Collation& keys);
Lines sortDetails(const Fields& input, const Collation& keys, std::int64_t offset, std::optional<std::int64_t> fetch);

}  // namespace planstep
