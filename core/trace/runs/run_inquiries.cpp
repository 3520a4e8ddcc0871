#include "core/trace/runs/run_inquiries.h"

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include "core/storage/changes/encoded_rows.h"
#include "core/types/text/strings.h"
#include "core/types/value_text.h"

namespace planstep::trace {
namespace {

template <class IsStop>
std::size_t seekStep(const RunRecord& run, std::size_t step, int direction, const IsStop& isStop) {
    const std::size_t end = direction > 0 ? run.steps.size() - 1 : 0;
    while (step != end) {
        step = direction > 0 ? step + 1 : step - 1;
        if (isStop(step)) {
            break;
        }
    }
    return step;
}

}  // namespace

std::string rowText(std::string_view row, const Fields& fields) {
    const std::vector<Value> values = valuesOf(row, fields);
    return joined(values, ", ",
                  [&](const Value& value) { return formatValue(value, fields[&value - values.data()].type); });
}

std::string changeText(const Change& change, const Fields& fields) {
    return fmt::format("{} ({})", signOf(change.kind), rowText(change.row, fields));
}

std::string timeText(std::int64_t milliseconds, const DataType& type) {
    if (milliseconds == endOfTime) {
        return "∞";
    }
    std::string text = formatValue(Value::ofInteger(milliseconds * 1'000), type);
    text.resize(text.size() - (text.ends_with(".000") ? 4 : 0));
    return text;
}

OperatorView viewOf(const RunRecord& run, int op, std::size_t step) {
    OperatorView view;
    std::vector<std::multimap<std::string_view, StateRow::Age>> tables(run.operators[op].tables.size());
    for (std::size_t position = 0; position <= step; ++position) {
        const RunStep& each = run.steps[position];
        if (each.op != op) {
            continue;
        }
        const bool isRecent = each.event == run.steps[step].event;
        view.watermark = each.watermark ? each.watermark : view.watermark;
        for (const StateEdit& edit : each.edits) {
            auto& rows = tables[edit.table];
            if (edit.adds) {
                rows.emplace(edit.row, isRecent ? StateRow::Age::Added : StateRow::Age::Old);
                continue;
            }
            auto found = rows.lower_bound(edit.row);
            while (found->second == StateRow::Age::Removed) {
                ++found;
            }
            if (isRecent && found->second == StateRow::Age::Old) {
                found->second = StateRow::Age::Removed;
            } else {
                rows.erase(found);
            }
        }
    }
    for (const auto& rows : tables) {
        std::ranges::transform(rows, std::back_inserter(view.tables.emplace_back()),
                               [](const auto& entry) { return StateRow{entry.first, entry.second}; });
    }
    return view;
}

ResultSoFar resultAt(const RunRecord& run, std::size_t step) {
    ResultSoFar result;
    const int root = static_cast<int>(run.operators.size()) - 1;
    const Fields& fields = run.operators.back().node->fields();
    RowMap<std::vector<std::size_t>> places;
    for (const RunStep& each : std::span(run.steps).first(step + 1)) {
        result.lateRows += each.dropsLateRow ? 1 : 0;
        for (const Change& change : each.op == root ? std::span(each.sent) : std::span<const Change>()) {
            result.changes.push_back(&change);
            std::vector<std::size_t>& copies =
                places[!run.resultKey ? change.row : joined(*run.resultKey, "", [&](int column) {
                    return std::string(elementOf(change.row, fields, column));
                })];
            if (!copies.empty() && (retracts(change.kind) || run.resultKey)) {
                result.rows[copies.back()] = nullptr;
                copies.pop_back();
            }
            if (!retracts(change.kind)) {
                copies.push_back(result.rows.size());
                result.rows.push_back(&change);
            }
        }
    }
    std::erase(result.rows, nullptr);
    return result;
}

std::vector<std::size_t> eventsBehind(const RunRecord& run, FactId fact) {
    std::vector<bool> isCause(run.facts.size());
    std::vector<std::size_t> arrivals;
    // Causes come before what follows from them.
    for (FactId each = fact; each >= 0; --each) {
        if (each != fact && !isCause[each]) {
            continue;
        }
        for (const FactId cause : run.facts[each].causes) {
            isCause[cause] = true;
        }
        if (const std::optional<std::size_t>& arrival = run.facts[each].arrival) {
            arrivals.push_back(*arrival);
        }
    }
    std::ranges::reverse(arrivals);
    arrivals.erase(std::ranges::unique(arrivals).begin(), arrivals.end());
    return arrivals;
}

bool RunBreakpoints::stopAt(const RunStep& step) const {
    const bool passesRetractionOn = step.received && retracts(step.received->kind);
    return operators.contains(step.op) || (!key.empty() && step.key == key) || (onLateRows && step.dropsLateRow) ||
           (onRetractions && !passesRetractionOn && std::ranges::any_of(step.sent, retracts, &Change::kind));
}

std::size_t nextBreakpoint(const RunRecord& run, std::size_t step, int direction, const RunBreakpoints& breakpoints) {
    return seekStep(run, step, direction, [&](std::size_t each) { return breakpoints.stopAt(run.steps[each]); });
}

std::size_t nextEventEnd(const RunRecord& run, std::size_t step, int direction) {
    return seekStep(run, step, direction, [&](std::size_t each) {
        return each + 1 == run.steps.size() || run.steps[each + 1].event != run.steps[each].event;
    });
}

}  // namespace planstep::trace
