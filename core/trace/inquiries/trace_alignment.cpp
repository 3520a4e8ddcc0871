#include "core/trace/inquiries/trace_alignment.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <unordered_map>

#include "core/types/text/alignment.h"
#include "core/types/text/strings.h"

namespace planstep::trace {
namespace {

using Match = Alignment::Match;
using Steps = std::span<const std::size_t>;

/// Flink renames every node in its logical phase, which changes no plan.
std::string comparableText(NodeText notation) {
    if (notation.kind == "FlinkLogicalTableSourceScan") {
        notation.kind = "LogicalTableScan";
        std::erase_if(notation.attributes, [](const Attribute& each) { return each.name == "fields"; });
    } else if (notation.kind.starts_with("FlinkLogical")) {
        notation.kind.erase(0, std::string_view("Flink").size());
    }
    return notation.toString();
}

/// The length of the `:DECIMAL(3, 2)` with which `text` starts, or 0. An interval's type is printed in any case.
std::size_t typeSuffixLength(std::string_view text) {
    static const std::vector<std::string> types = splitList(
        ":BOOLEAN :TINYINT :SMALLINT :INTEGER :BIGINT :DECIMAL :FLOAT :REAL :DOUBLE :CHAR :VARCHAR :BINARY :VARBINARY "
        ":DATE :TIME :TIMESTAMP :TIME_WITH_LOCAL_TIME_ZONE :TIMESTAMP_WITH_LOCAL_TIME_ZONE",
        ' ');
    if (!text.starts_with(':')) {
        return 0;
    }
    const std::size_t end = std::min(text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_", 1), text.size());
    if (std::ranges::count(types, text.substr(0, end)) == 0) {
        return 0;
    }
    return text.substr(end).starts_with('(') ? text.find(')') + 1 : end;
}

/// Without what only some of EXPLAIN's details print: `_UTF-16LE'x':VARCHAR(3) CHARACTER SET "UTF-16LE"` is `'x'`.
std::string withBareLiterals(std::string_view text) {
    static constexpr std::array<std::string_view, 2> marks{"_UTF-16LE", R"( CHARACTER SET "UTF-16LE")"};
    constexpr std::string_view flag = "FLAG(";
    std::string bare;
    while (!text.empty()) {
        const auto* const mark = std::ranges::find_if(marks, [&](auto each) { return text.starts_with(each); });
        if (const std::size_t length = typeSuffixLength(text); length > 0) {
            text.remove_prefix(length);
        } else if (mark != marks.end()) {
            text.remove_prefix(mark->size());
        } else if (text.starts_with(" NOT NULL)") && !bare.ends_with("IS")) {
            text.remove_prefix(text.find(')'));
        } else if (const std::size_t end = text.starts_with(flag) ? text.find(')') : 0;
                   end > flag.size() && end < text.size()) {
            bare += text.substr(flag.size(), end - flag.size());
            text.remove_prefix(end + 1);
        } else {
            // A quote inside a string is doubled only where types are printed.
            bare += text.starts_with("''") ? "" : text.substr(0, 1);
            text.remove_prefix(1);
        }
    }
    return bare;
}

/// A pasted EXPLAIN has no script, so it may have been made without the setting too.
bool provesNothing(const Trace& planned, const Trace& other) {
    return other.scripts.empty() && std::ranges::any_of(planned.notices, &Notice::ignoresSetting);
}

/// Numbers plans, so that those that print alike get the same number in any trace.
class PlanNumbers {
public:
    explicit PlanNumbers(bool ignoresLiteralTypes) : ignoresLiteralTypes_(ignoresLiteralTypes) {}

    /// By `NodeId`.
    std::vector<std::size_t> of(const Trace& trace) {
        std::vector<std::size_t> numbers;
        numbers.reserve(trace.nodes.size());
        for (const NodeId id : trace.nodes.ids()) {
            std::string text = comparableText(trace.nodes.notation(id));
            if (ignoresLiteralTypes_) {
                text = withBareLiterals(text);
            }
            for (const NodeId input : trace.nodes.links(id).inputs) {
                text += fmt::format(" {}", numbers.at(input));
            }
            numbers.push_back(known_.try_emplace(std::move(text), known_.size()).first->second);
        }
        return numbers;
    }

private:
    bool ignoresLiteralTypes_;
    std::unordered_map<std::string, std::size_t> known_;
};

/// One trace, as it is gone through.
struct Cursor {
    Cursor(const Trace& followed, PlanNumbers& numbers)
        : trace(followed), planNumbers(numbers.of(followed)), plan(followed.firstPlan) {}

    std::vector<std::size_t> stepsOf(const std::string& phase) const {
        std::vector<std::size_t> steps;
        for (std::size_t i = 0; i < trace.steps.size(); ++i) {
            if (trace.steps[i].phase == phase && trace.steps[i].kind != StepKind::Declined) {
                steps.push_back(i);
            }
        }
        return steps;
    }

    Alignment::Side take(std::optional<std::size_t> step) {
        if (!step) {
            return {step, plan};
        }
        const Step& taken = trace.steps[*step];
        if (taken.kind != StepKind::Alternative) {
            plan = taken.after;
        }
        return {step, taken.after};
    }

    const Trace& trace;
    std::vector<std::size_t> planNumbers;
    NodeId plan;
};

/// The phases of both, each trace's in its own order.
std::vector<std::string> mergedPhases(const Trace& left, const Trace& right) {
    std::vector<std::string> merged = left.phases;
    std::ptrdiff_t place = 0;
    for (const std::string& phase : right.phases) {
        auto found = std::ranges::find(merged, phase);
        if (found == merged.end()) {
            found = merged.insert(merged.begin() + place, phase);
        }
        place = found - merged.begin() + 1;
    }
    return merged;
}

class Aligner {
public:
    Aligner(const Trace& left, const Trace& right)
        : numbers_(left.planner == pastedExplain || right.planner == pastedExplain),
          left_(left, numbers_),
          right_(right, numbers_) {
        for (const Trace* trace : {&left, &right}) {
            for (const RuleInfo& rule : trace->rules) {
                for (const std::string& former : rule.formerNames) {
                    currentNames_.try_emplace(former, rule.name);
                }
            }
        }
    }

    Alignment run() {
        const Trace& left = left_.trace;
        const Trace& right = right_.trace;
        alignment_.sameFinalPlan = left.finalPlan && right.finalPlan && areAlike(*left.finalPlan, *right.finalPlan);
        alignment_.isInconclusive =
            alignment_.sameFinalPlan && (provesNothing(left, right) || provesNothing(right, left));
        addRow({}, {});
        for (const std::string& phase : mergedPhases(left, right)) {
            addPhase(phase);
        }
        return std::move(alignment_);
    }

private:
    enum class Likeness : std::uint8_t { RuleAndResult, Rule };

    bool areAlike(NodeId left, NodeId right) const { return left_.planNumbers[left] == right_.planNumbers[right]; }

    void addPhase(const std::string& phase) {
        phase_ = phase;
        const bool byOutcome =
            left_.trace.planner != right_.trace.planner && (phase == "logical" || phase == "physical");
        // Only Flink goes on from the final plan to an execution plan.
        isComparable_ = !byOutcome && phase != executionPlanPhase;
        addSteps(left_.stepsOf(phase), right_.stepsOf(phase), Likeness::RuleAndResult);
        isComparable_ = true;
        if (byOutcome) {
            addRow({}, {});
        }
    }

    std::vector<std::string> keysOf(const Cursor& cursor, Steps steps, Likeness likeness) const {
        std::vector<std::string> keys;
        for (const std::size_t index : steps) {
            const Step& step = cursor.trace.steps[index];
            const auto renamed = currentNames_.find(step.rule);
            // A choice bears the name of its winner's rule, and is the same choice with another winner.
            const std::string rule = step.kind == StepKind::Choice    ? std::string()
                                     : renamed == currentNames_.end() ? step.rule
                                                                      : renamed->second;
            keys.push_back(likeness == Likeness::Rule ? rule
                                                      : fmt::format("{} {}", rule, cursor.planNumbers[step.after]));
        }
        return keys;
    }

    /// Pairs the steps that gave the same plan, and between those, the steps of the same rule.
    void addSteps(Steps left, Steps right, Likeness likeness) {
        auto pairs = commonSubsequence(keysOf(left_, left, likeness), keysOf(right_, right, likeness));
        pairs.emplace_back(left.size(), right.size());
        std::size_t i = 0;
        std::size_t j = 0;
        for (const auto& [nextLeft, nextRight] : pairs) {
            const Steps leftGap = left.subspan(i, nextLeft - i);
            const Steps rightGap = right.subspan(j, nextRight - j);
            if (likeness == Likeness::RuleAndResult) {
                addSteps(leftGap, rightGap, Likeness::Rule);
            } else {
                std::ranges::for_each(leftGap, [this](std::size_t step) { addRow(step, {}); });
                std::ranges::for_each(rightGap, [this](std::size_t step) { addRow({}, step); });
            }
            if (nextLeft < left.size()) {
                addRow(left[nextLeft], right[nextRight]);
            }
            i = nextLeft + 1;
            j = nextRight + 1;
        }
    }

    void addRow(std::optional<std::size_t> left, std::optional<std::size_t> right) {
        Alignment::Row row{phase_, left_.take(left), right_.take(right), Match::Same, isComparable_};
        if (left.has_value() != right.has_value()) {
            row.match = left ? Match::OnlyLeft : Match::OnlyRight;
        } else if (!areAlike(row.left.plan, row.right.plan)) {
            row.match = Match::PlansDiffer;
        }
        if (row.isComparable && row.match != Match::Same && !alignment_.firstDivergence) {
            alignment_.firstDivergence = alignment_.rows.size();
        }
        alignment_.rows.push_back(std::move(row));
    }

    PlanNumbers numbers_;
    Cursor left_;
    Cursor right_;
    std::unordered_map<std::string, std::string> currentNames_;
    std::string phase_;
    bool isComparable_ = true;
    Alignment alignment_;
};

Message describeLoneStep(const Alignment::Side& side, const LabelledTrace& owner) {
    const Step& step = owner.trace.steps[side.step.value_or(0)];
    return {"They first part in %1, where %2 is a step only in \"%3\".",
            {arg::code(step.phase), arg::rule(step.rule), arg::text(owner.label)}};
}

}  // namespace

Alignment align(const Trace& left, const Trace& right) { return Aligner(left, right).run(); }

Message describeDivergence(const Alignment& alignment, const LabelledTrace& left, const LabelledTrace& right) {
    if (!alignment.firstDivergence) {
        return {"No step differs.", {}};
    }
    const Alignment::Row& row = alignment.rows[*alignment.firstDivergence];
    if (row.match != Match::PlansDiffer) {
        return row.match == Match::OnlyLeft ? describeLoneStep(row.left, left) : describeLoneStep(row.right, right);
    }
    if (!row.left.step) {
        return row.phase.empty()
                   ? Message{"They start from different plans.", {}}
                   : Message{"They first part in %1, which ends in different plans.", {arg::code(row.phase)}};
    }
    const Step& step = left.trace.steps[*row.left.step];
    if (step.kind == StepKind::Choice) {
        return {"They first part in %1, where cost picks different plans.", {arg::code(row.phase)}};
    }
    return {"They first part in %1, where %2 gives different plans.", {arg::code(row.phase), arg::rule(step.rule)}};
}

}  // namespace planstep::trace
