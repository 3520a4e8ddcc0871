#include "core/plan/streams/stream_wording.h"

#include "core/plan/notation/flink_notation.h"
#include "core/plan/notation/summary.h"
#include "core/plan/plan_builders.h"
#include "core/plan/streams/upsert_keys.h"

namespace planstep {

Message::Argument titleOf(const Node& node) { return arg::code(node.summary(fieldsReadBy(node)).title); }

Message::Argument keyText(const Fields& fields, const std::vector<int>& columns) {
    return arg::code("(" + someNames(fields, columns) + ")");
}

std::vector<Message> keysAndTimesOf(const Node& node) {
    std::vector<Message> facts;
    for (const std::vector<int>& key :
         node.streams() && node.kind() != NodeKind::Sink ? upsertKeys(node) : UpsertKeys()) {
        facts.push_back(key.empty() ? say("one row") : say("upsert key %1", keyText(node.fields(), key)));
    }
    for (const Field& field : node.fields()) {
        if (field.type.timeAttribute == TimeAttribute::Event) {
            facts.push_back(say("event time %1", arg::code(field.name)));
        } else if (field.type.timeAttribute == TimeAttribute::Processing) {
            facts.push_back(say("processing time %1", arg::code(field.name)));
        }
    }
    return facts;
}

}  // namespace planstep
