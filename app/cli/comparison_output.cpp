#include "app/cli/comparison_output.h"

#include <fmt/format.h>

#include "app/cli/terminal.h"
#include "app/cli/trace_output.h"
#include "core/trace/trace_text.h"
#include "core/types/text/json_writer.h"

namespace planstep::cli {
namespace {

using namespace trace;

void printSide(const LabelledTrace& owner, const Alignment::Side& side) {
    if (side.step) {
        const Step& step = owner.trace.steps[*side.step];
        print(wrapped(
            fmt::format("{}, step {}: {}. {}", owner.label, *side.step + 1, step.rule, step.sentence.toString()), 2));
    }
}

}  // namespace

void printComparison(const Alignment& alignment, const LabelledTrace& left, const LabelledTrace& right) {
    if (alignment.isInconclusive) {
        print(wrapped(fmt::format("no verdict: the plans in {} and {} read alike, but a setting was ignored",
                                  left.label, right.label),
                      0));
        return;
    }
    if (alignment.sameFinalPlan) {
        print(printable(fmt::format("same plan in {} and {}", left.label, right.label)) + "\n");
        return;
    }
    print(fmt::format("the plans differ: {}, {}\n\n", styled("- " + left.label, Style::Removed),
                      styled("+ " + right.label, Style::Added)));
    if (alignment.firstDivergence) {
        const Alignment::Row& row = alignment.rows[*alignment.firstDivergence];
        print(wrapped(describeDivergence(alignment, left, right).toString(), 0));
        printSide(left, row.left);
        printSide(right, row.right);
        printDiff(left.trace, row.left.plan, right.trace, row.right.plan);
        if (row.left.plan == left.trace.finalPlan && row.right.plan == right.trace.finalPlan) {
            return;
        }
    }
    if (left.trace.finalPlan && right.trace.finalPlan) {
        print("\nThe final plans:\n");
        printDiff(left.trace, *left.trace.finalPlan, right.trace, *right.trace.finalPlan);
    }
}

void printComparisonJson(const Alignment& alignment, const LabelledTrace& left, const LabelledTrace& right) {
    JsonWriter json;
    json.beginObject().key("samePlan").boolean(alignment.sameFinalPlan && !alignment.isInconclusive);
    if (alignment.firstDivergence) {
        json.key("firstDivergence").string(describeDivergence(alignment, left, right).toString());
    }
    for (const auto& [name, side] : {std::pair{"left", &left}, {"right", &right}}) {
        json.key(name).beginObject().key("name").string(side->label).key("plan").beginArray();
        if (side->trace.finalPlan) {
            for (const std::string& line : planLines(side->trace, *side->trace.finalPlan)) {
                json.string(line);
            }
        }
        json.endArray().endObject();
    }
    print(json.endObject().take() + "\n");
}

}  // namespace planstep::cli
