#pragma once

#include "core/catalog/settings.h"
#include "core/catalog/table.h"
#include "core/types/job_token.h"

namespace planstep {

/// The statistics that the planner sees: what was measured, unless that is switched off, under
/// what `planstep.stats.…` sets. Measuring reads the table, and may leave out all but `columns`.
TableStatistics statisticsInUse(const Table& table, const Settings& settings, const JobToken& stop,
                                const std::optional<ColumnNames>& columns = {});

/// Throws `Error` unless the key names a kind of statistic and the value suits it.
void checkStatisticSetting(std::string_view key, std::string_view value);

}  // namespace planstep
