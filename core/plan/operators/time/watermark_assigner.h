#pragma once

#include "core/plan/operators/operator.h"

namespace planstep {

/// Makes a column the event time, and says from the rows that pass how far that has come.
struct WatermarkAssigner {
    static constexpr NodeKind nodeKind = NodeKind::WatermarkAssigner;
    static constexpr std::string_view operatorName = "WatermarkAssigner";

    int rowtime = 0;
    Expr watermark;

    static constexpr auto members =
        std::tuple{member("rowtime", &WatermarkAssigner::rowtime), member("watermark", &WatermarkAssigner::watermark)};

    Fields deriveFields(const Plans& inputs) const;
    static NodeText notation(const NodeOf<WatermarkAssigner>& node);
    static Summary summary(const NodeOf<WatermarkAssigner>& node, const Fields& input);
    static Uniqueness uniqueness(const NodeOf<WatermarkAssigner>& node);
};

}  // namespace planstep
