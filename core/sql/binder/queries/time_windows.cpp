#include "core/sql/binder/queries/time_windows.h"

#include <algorithm>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/operators/operators.h"
#include "core/plan/plan_builders.h"
#include "core/plan/simplify/simplify.h"
#include "core/plan/streams/time_attributes.h"
#include "core/sql/binder/expressions/expression_binder.h"
#include "core/types/limits.h"
#include "core/types/text/strings.h"

namespace planstep::sql {

namespace {

std::int64_t millisecondsOf(const Expr& length, bool mayBeNegative) {
    if (length.type().id == TypeId::IntervalMonths) {
        throw Error(say("windows only support SECOND, MINUTE, HOUR and DAY as the time unit. MONTH and YEAR time unit "
                        "are not supported yet"),
                    length.span());
    }
    if (!length.isLiteral() || length.isNullLiteral() || length.type().id != TypeId::IntervalMillis) {
        throw Error(say("a window's length must be a constant interval, such as %1", "INTERVAL '10' MINUTE"),
                    length.span());
    }
    const std::int64_t milliseconds = length.value().integer();
    if (milliseconds > limits::windowMilliseconds || milliseconds < (mayBeNegative ? -limits::windowMilliseconds : 1)) {
        throw Error(say("a window's length must be above zero, and within the limit of 100 years"), length.span());
    }
    return milliseconds;
}

}  // namespace

TimeWindow timeWindowOf(const ast::Identifier& function, const Exprs& lengths) {
    using enum TimeWindow::Kind;
    TimeWindow window;
    for (const TimeWindow::Kind kind : {Tumble, Hop, Cumulate, Session}) {
        window.kind = equalsIgnoringCase(function.text, nameOf(kind)) ? kind : window.kind;
    }
    const std::size_t sizeAt = window.kind == Hop || window.kind == Cumulate ? 1 : 0;
    window.step = millisecondsOf(lengths.front(), false);
    window.size = millisecondsOf(lengths.at(sizeAt), false);
    window.offset = {lengths.size() > sizeAt + 1 ? millisecondsOf(lengths.back(), true) : 0};
    if (window.kind == Cumulate && window.size % window.step != 0) {
        throw Error(say("CUMULATE requires size must be an integral multiple of step, but they are %1 and %2",
                        durationText(window.size), durationText(window.step)),
                    function.span);
    }
    if (window.size / window.step > limits::windowsOfRow) {
        throw Error(say("each row would fall into more than the limit of %1 windows", arg::count(limits::windowsOfRow)),
                    function.span);
    }
    return window;
}

void requireWindowTime(const Expr& time, const Plan& input, bool streams, const SourceSpan& span) {
    if (time.type().id != TypeId::Timestamp && time.type().id != TypeId::TimestampLtz) {
        throw Error(say("a window function requires the timecol to be TIMESTAMP or TIMESTAMP_LTZ, but is %1",
                        sqlName(time.type())),
                    span);
    }
    if (streams && !time.type().isTimeAttribute()) {
        const Plan computed = makeProject(input, {time});
        throw Error(say("The window function requires the timecol is a time attribute type, but is %1. Window "
                        "aggregate can only be defined over a time attribute column; %2",
                        sqlName(time.type()), whyNoTimeAttribute(*computed, 0)),
                    span);
    }
}

NamedTable bindWindowCall(const ast::WindowCall& call, const Plan& input, std::vector<std::string> names,
                          const Environment& environment) {
    Exprs lengths;
    for (const ast::Expression* length : call.lengths) {
        lengths.push_back(simplify(bindWithoutRow(*length, environment, say("FROM")), environment.context.evaluator)
                              .at(length->span));
    }
    Windowing windowing{timeWindowOf(call.function, lengths), columnPosition(names, call.time)};
    const Expr time = columnOf(input->fields(), *windowing.time);
    requireWindowTime(time, input, environment.context.streams, call.time.span);
    windowing.timeType = time.type();
    const bool isSession = windowing.window.kind == TimeWindow::Kind::Session;
    for (const ast::Identifier& column : call.partition) {
        windowing.partition.push_back(isSession ? columnPosition(names, column)
                                                : throw Error(say("only SESSION takes PARTITION BY"), column.span));
    }
    if (isSession && !environment.context.streams) {
        environment.context.extensions.note("SESSION in batch mode");
    }
    const Plan rows = makeProject(input, columnsOf(input->fields()), names);
    for (const Field& own : windowFields(time.type())) {
        if (std::ranges::count(names, own.name) > 0) {
            throw Error(
                say("the input of %1 has a column '%2' already; give it another name", call.function.text, own.name),
                call.function.span);
        }
        names.push_back(own.name);
    }
    return {makeNode(WindowTableFunction{std::move(windowing)}, {rows}), Scope::columnsNamed(names)};
}

}  // namespace planstep::sql
