/// `GROUP BY TUMBLE(…)`, and the functions that read its windows.

#include "core/plan/simplify/simplify.h"
#include "core/sql/binder/expressions/aggregation.h"
#include "core/sql/binder/expressions/expression_binder.h"
#include "core/sql/binder/queries/time_windows.h"
#include "core/sql/parser/token_stream.h"
#include "core/types/text/strings.h"

namespace planstep::sql {

namespace {

constexpr std::string_view groupWindowNames = "TUMBLE HOP SESSION";

}  // namespace

std::pair<Expr, TimeWindow> ExpressionBinder::groupWindowOf(const ast::Identifier& function,
                                                            const ast::Expressions& arguments) {
    const bool hops = function.text == "HOP";
    if (arguments.size() == (hops ? 4 : 3)) {
        refuse(say("%1 window with alignment", function.text), say("the window table function takes an offset"),
               function.span);
    }
    if (arguments.size() != (hops ? 3 : 2)) {
        throw Error(hops ? say("HOP takes a time and two intervals: the slide and the size")
                         : say("%1 takes a time and an interval", function.text),
                    function.span);
    }
    Exprs lengths;
    for (const ast::Expression* length : std::span(arguments).subspan(1)) {
        lengths.push_back(simplify(bind(*length), context_.evaluator).at(length->span));
    }
    return {bind(*arguments.front()), timeWindowOf(function, lengths)};
}

Expr ExpressionBinder::bindGroupWindow(const ast::Expression& key, Aggregation& aggregation, const Plan& input) {
    const auto* call = key.as<ast::Call>();
    const std::string name = call != nullptr ? asciiUpper(call->function.text) : "";
    if (call == nullptr || !isOneOf(name, groupWindowNames)) {
        return {};
    }
    const auto [time, window] = groupWindowOf({name, call->function.span}, call->arguments);
    requireWindowTime(time, input, context_.streams, call->arguments.front()->span);
    if (window.kind == TimeWindow::Kind::Session && !context_.streams) {
        context_.extensions.note("SESSION in batch mode");
    }
    return aggregation.setWindow(time, window, key.span);
}

Expr ExpressionBinder::bindWindowProperty(const ast::Call& call, const SourceSpan& span) {
    const std::string name = asciiUpper(call.function.text);
    const std::string stem = name.substr(0, name.find('_'));
    const std::string property = name.substr(std::min(stem.size() + 1, name.size()));
    if (!isOneOf(stem, groupWindowNames) || (!property.empty() && !isOneOf(property, "START END ROWTIME PROCTIME"))) {
        return {};
    }
    if (property.empty() || clause_.aggregation == nullptr) {
        throw Error(say("%1 may stand only as a key of GROUP BY, and %2 and its kind only in the select list or HAVING",
                        stem, stem + "_START"),
                    span);
    }
    const auto [time, window] = groupWindowOf({stem, call.function.span}, call.arguments);
    return clause_.aggregation->windowProperty(property, time, window, span);
}

}  // namespace planstep::sql
