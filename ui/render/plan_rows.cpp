#include "ui/render/plan_rows.h"

#include <utility>

#include "ui/render/plain/plain_text.h"
#include "ui/render/text.h"

namespace planstep::ui {

std::vector<PlanRow> planRows(const trace::Trace& trace, const PlacedNodes& nodes, const RunProfile* profile,
                              const ShortNames& names) {
    constexpr qsizetype longestText = 600;
    std::vector<PlanRow> rows;
    for (const PlacedNode& placed : nodes) {
        const trace::Node& node = trace.nodes[placed.id];
        std::string text = node.title;
        const char* separator = ": ";
        for (const trace::Expression& conjunct : node.conjuncts) {
            text += std::exchange(separator, " AND ") + conjunct.readable;
        }
        for (const std::string& detail : node.details) {
            text += (text.size() == node.title.size() ? ": " : "; ") + detail;
        }
        if (!node.changelog.empty()) {
            text += " [" + node.changelog + "]";
        }
        const QString line = shortened(qs(visibleText(names.shorten(text))), longestText);
        PlanRow& row =
            rows.emplace_back(PlanRow{placed, placed.startsSubquery ? Text::tr("subquery: %1").arg(line) : line});
        row.estimatedRows = node.rows ? qs(typesetRoughly(node.rows->value)) : QString();
        row.cost = node.totalCost ? qs(typesetRoughly(node.totalCost->cpu)) : QString();
        if (profile != nullptr && placed.path && profile->contains(*placed.path)) {
            const NodeCounters& counters = profile->at(*placed.path);
            row.actualRows = quantityText(static_cast<double>(counters.rows));
            row.time = durationText(counters.milliseconds);
        }
    }
    return rows;
}

}  // namespace planstep::ui
