#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/catalog/settings.h"
#include "core/catalog/table.h"

namespace planstep {

/// What a table's connector offers Flink's planner, by resources/data/connectors.json.
struct Connector {
    enum class Changes : std::uint8_t { None, Inserts, Upserts, All };

    /// False if the rest is only assumed.
    bool isKnown = false;
    Changes gives = Changes::Inserts;
    Changes takes = Changes::All;
    std::vector<std::string> abilities;

    /// `projection`, `filter`, `limit`, `watermark`, `lookup`, `overwrite` or `partitioning`.
    bool offers(std::string_view ability) const;
};

Connector connectorOf(const Table& table);

/// Whether, in a streaming plan, its changes are no exact changelog until the last row of each key is kept.
bool needsNormalizing(const Table& table, const Options& options);

}  // namespace planstep
