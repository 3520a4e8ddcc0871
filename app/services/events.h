#pragma once

#include <optional>

#include "core/catalog/settings.h"
#include "core/catalog/table.h"

/// Sample events for any table: `SET 'planstep.events.TABLE'`.
namespace planstep {

/// Events as they are typed: a header, and rows of cells. An absent cell is NULL.
struct EventGrid {
    std::vector<std::string> header;
    std::vector<std::vector<std::optional<std::string>>> rows;

    /// From CSV. Throws `Error` for a row that is not as wide as the header.
    static EventGrid parse(std::string_view text);
    std::string toText() const;
};

/// The key of the table's setting, whether or not that is set.
std::string eventsKey(const Table& table, const Settings& settings);
/// Whether a setting's value is the events themselves, and not the path of a file.
inline bool holdsEvents(std::string_view value) { return value.find('\n') != std::string_view::npos; }

/// Throws `Error` for a cell or a column that does not fit the table.
RowSourcePtr eventsIn(const EventGrid& grid, const Table& table);
/// Null if the settings give the table none.
RowSourcePtr eventsOf(const Table& table, const Settings& settings, const LoadOptions& options);

}  // namespace planstep
