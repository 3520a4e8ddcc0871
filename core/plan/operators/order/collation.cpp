#include "core/plan/operators/order/collation.h"

#include <fmt/format.h>

#include "core/types/text/strings.h"

namespace planstep {

bool sortsByTime(const Collation& keys, const Fields& fields) {
    return !keys.empty() && !keys.front().order.descending && fields[keys.front().column].type.isTimeAttribute();
}

std::string directionText(const SortOrder& order) {
    return fmt::format("{}-nulls-{}", order.descending ? "DESC" : "ASC", order.nullsFirst ? "first" : "last");
}

std::string orderText(const Collation& keys, const Fields& fields) {
    return joined(keys, ", ", [&](const SortKey& key) {
        return fields[key.column].name + (key.order.descending ? " DESC" : " ASC");
    });
}

std::string orderList(const Fields& fields, const Collation& keys) {
    return joined(keys, ", ", [&](const SortKey& key) {
        const char* nulls = key.order.nullsFirst ? " NULLS FIRST" : " NULLS LAST";
        return columnList(fields, {key.column}) + (key.order.descending ? " DESC" : "") +
               (key.order.nullsFirst == key.order.descending ? nulls : "");
    });
}

Lines sortDetails(const Fields& input, const Collation& keys, std::int64_t offset, std::optional<std::int64_t> fetch) {
    Lines lines;
    addLabelled(lines, "by", orderList(input, keys));
    addLabelled(lines, "skip", offset > 0 ? std::to_string(offset) : "");
    addLabelled(lines, "keep", fetch ? std::to_string(*fetch) : "");
    return lines;
}

}  // namespace planstep
