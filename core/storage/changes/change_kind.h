#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace planstep {

/// Flink's RowKind.
enum class ChangeKind : std::uint8_t { Insert, UpdateBefore, UpdateAfter, Delete };

inline constexpr std::array<std::string_view, 4> changeSigns{"+I", "-U", "+U", "-D"};

inline std::string_view signOf(ChangeKind kind) { return changeSigns[static_cast<std::size_t>(kind)]; }
inline bool retracts(ChangeKind kind) { return kind == ChangeKind::UpdateBefore || kind == ChangeKind::Delete; }

}  // namespace planstep
