#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/catalog/catalog.h"

namespace planstep::editing {

struct Candidate {
    enum class Kind : std::uint8_t { Column, Table, View, Alias, Keyword, Function };

    Kind kind = Kind::Keyword;
    std::string name;
    /// As it must be written: quoted where needed, and for a function with its opening parenthesis.
    std::string sql;
    /// A column's type, where known.
    std::string detail;
};

struct Completion {
    /// The start of a name that stands just before the cursor, as written. A candidate replaces it.
    std::string written;
    bool followsDot = false;
    /// Those that start as written, in any letter case, and the likeliest kind first.
    std::vector<Candidate> candidates;
};

/// What may go between `before` and `after`, the text around a cursor. Tables that the text itself declares count
/// too. Inside a comment or a string there is nothing. `keywords` are in upper case.
Completion complete(std::string_view before, std::string_view after, const Catalog& catalog,
                    const std::vector<std::string>& keywords);

}  // namespace planstep::editing
