#pragma once

#include <QStringList>
#include <QTest>

#include "core/trace/trace.h"

/// The reasons that both planners must give for streaming plans.
namespace planstep::test {

/// The rows of a test, with the columns `sql`, `topic` and `reasons`.
void addAdviceCases();
/// That each piece of advice of that topic, and each of its causes, names the node and begins as `reasons` say.
void checkAdvice(const trace::Trace& trace);

/// The rows of a test, with the columns `sql`, `rule` and `reason`.
void addStreamDeclines();

}  // namespace planstep::test
