#include "optimizer/rules/stream/stream_rules.h"

#include <fmt/format.h>
#include <utility>

#include "core/trace/recorder.h"
#include "core/types/error.h"
#include "optimizer/rules/batch/aggregation.h"

namespace planstep {

std::string streamExample(std::string_view statements) {
    static constexpr std::pair<std::string_view, std::string_view> tables[] = {
        {"clicks",
         "(product INT, customer INT, page STRING, ts TIMESTAMP(3), now AS PROCTIME(),\n"
         "    WATERMARK FOR ts AS ts - INTERVAL '5' SECOND) WITH ('connector' = 'kafka', 'format' = 'json')"},
        {"sales",
         "(product INT, amount INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)\n"
         "    WITH ('connector' = 'kafka', 'format' = 'json')"},
        {"prices",
         "(product INT PRIMARY KEY NOT ENFORCED, price INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)\n"
         "    WITH ('connector' = 'upsert-kafka')"},
        {"stock",
         "(product INT PRIMARY KEY NOT ENFORCED, shelf INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)\n"
         "    WITH ('connector' = 'mysql-cdc')"},
        {"report", "(id INT, n BIGINT) WITH ('connector' = 'print')"}};
    std::string text = setStatement(Settings::runtimeModeKey, "streaming") + "\n";
    for (const auto& [name, definition] : tables) {
        if (statements.find(fmt::format(" {}", name)) != std::string_view::npos) {
            text += fmt::format("CREATE TABLE {} {};\n", name, definition);
        }
    }
    return text.append(statements);
}

void refusePlan(const RuleDescription& by, const Plan& plan, std::vector<Path> places, const Message& reason,
                PlanningContext& context) {
    if (context.recorder != nullptr) {
        context.recorder->addStep(trace::StepKind::Failure, by.name, plan, plan, reason, Notes(plan)).matched =
            std::move(places);
    }
    throw Error(reason);
}

Message inFlinksWords(std::string_view words, const Message& explanation) {
    return say("%1 %2", Message{"%1", {arg::text(words)}}, explanation);
}

std::vector<Traits> keyedBy(const std::vector<int>& keys) { return {{groupedBy(keys)}}; }

}  // namespace planstep
