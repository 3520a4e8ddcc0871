#include "app/desktop/shell/layouts.h"

#include "ui/render/text.h"

namespace planstep::desktop {
namespace {

ui::Arrangement forDebugging() {
    return {{{20, {{{"lesson"}, 16}, {{"steps", "tables"}, 12}, {{"breakpoints"}}}},
             {60,
              {{{"editor"}},
               {{"plans", "comparison", "rowByRow"}, 72, true},
               {{"results", "chart", "alternatives", "search", "whyNot", "advice", "verify", "messages", "table",
                 "source", "rule", "trial"},
                28}}},
             {20, {{{"variables", "node", "whatIf"}, 13, true}, {{"groups", "about", "lineage"}, 11}}}},
            {"rule"}};
}

ui::Arrangement forQuerying() {
    return {{{21, {{{"lesson"}, 16}, {{"tables", "steps"}, 12}, {{"breakpoints"}}}},
             {79,
              {{{"editor"}, 33},
               {{"results", "chart", "plans", "comparison", "rowByRow", "alternatives", "search", "whyNot", "advice",
                 "verify", "messages", "table", "source", "rule", "trial"},
                67,
                true}}},
             {24, {{{"variables", "node", "whatIf"}, 13, true}, {{"groups", "about", "lineage"}, 11}}}},
            {"breakpoints", "alternatives", "search", "whyNot", "verify", "table", "variables", "groups", "about",
             "source", "rule"}};
}

ui::Arrangement forWritingRules() {
    return {{{16, {{{"lesson"}, 16}, {{"steps", "tables"}, 12}, {{"breakpoints"}}}},
             {39,
              {{{"rule", "source"}, 68, true},
               {{"verify", "trial", "whyNot", "advice", "messages", "results", "chart"}, 32}}},
             {45,
              {{{"editor"}},
               {{"plans", "comparison", "rowByRow"}, 58, true},
               {{"variables", "node", "groups", "about", "lineage", "whatIf", "alternatives", "search", "table"},
                42,
                true}}}},
            {"about", "chart"}};
}

}  // namespace

std::vector<Layout> standardLayouts() {
    return {{"debug", ui::Text::tr("Debug"), Qt::Key_F12, forDebugging()},
            {"query", ui::Text::tr("Query"), Qt::SHIFT | Qt::Key_F12, forQuerying()},
            {"rule", ui::Text::tr("Write a rule"), Qt::CTRL | Qt::Key_F12, forWritingRules()}};
}

}  // namespace planstep::desktop
