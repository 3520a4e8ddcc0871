#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/catalog/table.h"
#include "core/plan/operators/operator.h"

namespace planstep {

/// Reads a table, with what the planner pushed into the source.
struct Scan {
    static constexpr NodeKind nodeKind = NodeKind::Scan;
    static constexpr std::string_view operatorName = "Scan";

    TablePtr table;
    /// Positions in the table's fields; all of them when absent.
    std::optional<std::vector<int>> projection;
    /// Conjuncts over the table's fields. Unless it `appliesFilters`, the Filter above stays.
    std::optional<Exprs> offeredFilters;
    std::optional<std::int64_t> limit;
    /// Positions among the partitions of the table's source; all of them when absent.
    std::optional<std::vector<int>> partitions;
    /// Only in plans from Flink, whose connectors may take a filter over.
    bool appliesFilters = false;
    /// Over the table's fields, if the source itself makes the watermarks.
    Expr watermark;
    /// The table's field that the scan then delivers as a time attribute, unless a Calc above declares that.
    std::optional<int> rowtime;
    /// What the query calls the table. Flink's plans have no such thing, so it tells no two scans apart.
    std::optional<std::string> alias;

    /// Where the rows of its partitions come from. Null if the table has no source.
    RowSourcePtr source() const;
    /// The table field behind each output column.
    std::vector<int> tableColumns() const;

    static constexpr auto members = std::tuple{member("table", &Scan::table),
                                               member("projection", &Scan::projection),
                                               member("offeredFilters", &Scan::offeredFilters),
                                               member("limit", &Scan::limit),
                                               member("partitions", &Scan::partitions),
                                               member("appliesFilters", &Scan::appliesFilters),
                                               member("watermark", &Scan::watermark),
                                               member("rowtime", &Scan::rowtime),
                                               label("alias", &Scan::alias)};

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<Scan>& node);
    static Summary summary(const NodeOf<Scan>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<Scan>& node);
};

}  // namespace planstep
