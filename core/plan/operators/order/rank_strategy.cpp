#include "core/plan/operators/order/rank_strategy.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace planstep {

std::string RankStrategy::toString() const {
    static constexpr const char* names[] = {"Undefined", "AppendFast", "UpdateFast", "Retract"};
    const std::string name = fmt::format("{}Strategy", names[static_cast<std::size_t>(kind)]);
    return kind == Kind::UpdateFast ? fmt::format("{}[{}]", name, fmt::join(key, ",")) : name;
}

}  // namespace planstep
