#pragma once

#include <string_view>
#include <tuple>

#include "core/catalog/table.h"
#include "core/plan/operators/operator.h"

namespace planstep {

/// The target of INSERT INTO. Running it passes the rows on; the caller stores them.
struct Sink {
    static constexpr NodeKind nodeKind = NodeKind::Sink;
    static constexpr std::string_view operatorName = "Sink";

    TablePtr table;
    /// It keeps each key's rows in state, to put updates that arrive out of order right.
    bool materializes = false;

    static constexpr auto members =
        std::tuple{member("table", &Sink::table), member("materializes", &Sink::materializes)};

    static Fields deriveFields(const Plans& inputs);
    static NodeText notation(const NodeOf<Sink>& node);
    static Summary summary(const NodeOf<Sink>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<Sink>& node);
};

}  // namespace planstep
