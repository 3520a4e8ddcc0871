#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace planstep {

/// How a streaming top-N keeps its rows.
struct RankStrategy {
    enum class Kind : std::uint8_t {
        Undefined,
        AppendFast,  ///< only the top, as no row is ever taken back
        UpdateFast,  ///< only the top, as an updated row can only rise
        Retract,     ///< every row, as any may come to the top
    };

    Kind kind = Kind::Undefined;
    /// For UpdateFast: the input's upsert key.
    std::vector<int> key;

    /// `UpdateFastStrategy[0,1]`.
    std::string toString() const;
    bool operator==(const RankStrategy&) const = default;
};

}  // namespace planstep
