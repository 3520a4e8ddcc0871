#include "core/plan/operators/streams/stream_aggregation.h"

#include <fmt/format.h>
#include <algorithm>

#include "core/plan/operators/operator_definition.h"
#include "core/types/text/strings.h"

namespace planstep {

namespace {

/// A call as Flink holds it between two phases.
struct BufferedCall {
    AggregateCall call;
    std::string function;
    Fields buffers;
    /// Which of the sets of distinct values it uses.
    std::optional<std::size_t> distinctSet;
};

struct BufferLayout {
    std::vector<BufferedCall> calls;
    /// The arguments of each.
    std::vector<Exprs> distinctSets;
};

/// A buffer that is a Java object in Flink has the function's name.
Fields buffersInStream(const AggregateCall& call, bool retracts) {
    using enum AggregateFunction;
    Fields buffers = aggregateBuffers(call.function, call.argumentTypes());
    if (retracts && call.function == Sum) {
        buffers.push_back({"count", DataType::of(TypeId::BigInt)});
    }
    const bool keepsValues = retracts && (call.function == Min || call.function == Max || call.function == ListAgg);
    if (keepsValues || buffers.empty() || buffers.front().name.empty()) {
        return {{asciiLower(nameOf(call.function)), DataType::of(TypeId::Raw)}};
    }
    return buffers;
}

BufferLayout layoutOf(const StreamAggregation& aggregation) {
    BufferLayout layout;
    int bufferNumber = 0;
    const auto add = [&](const AggregateCall& call, bool retracts) {
        BufferedCall buffered{call, fmt::format("{}{}", nameOf(call.function), retracts ? "_RETRACT" : ""),
                              buffersInStream(call, retracts)};
        for (Field& buffer : buffered.buffers) {
            buffer.name += fmt::format("${}", bufferNumber++);
        }
        if (call.distinct) {
            buffered.distinctSet = std::ranges::find(layout.distinctSets, call.arguments) - layout.distinctSets.begin();
            layout.distinctSets.resize(std::max(layout.distinctSets.size(), *buffered.distinctSet + 1), call.arguments);
        }
        layout.calls.push_back(std::move(buffered));
    };
    for (int position = 0; position < std::ssize(aggregation.calls); ++position) {
        add(aggregation.calls[position], std::ranges::count(aggregation.retracting, position) > 0);
    }
    const AggregateCall countAll{AggregateFunction::Count};
    if (aggregation.countsRows && aggregation.phase != StreamAggregation::Phase::Complete &&
        std::ranges::count(aggregation.calls, countAll) == 0) {
        add(countAll, aggregation.readsRetractions);
    }
    return layout;
}

std::string namesText(std::span<const Field> fields) {
    const std::string names = joined(fields, ", ", [](const Field& field) { return field.name; });
    return fields.size() > 1 ? "(" + names + ")" : names;
}

}  // namespace

Fields StreamAggregation::fields(const Fields& input) const {
    Fields fields;
    for (const int key : keys) {
        fields.push_back(input.at(key));
    }
    if (!deliversBuffers()) {
        std::ranges::for_each(calls, [&](const AggregateCall& call) { appendResult(fields, call); });
        return fields;
    }
    const BufferLayout layout = layoutOf(*this);
    for (const BufferedCall& each : layout.calls) {
        fields.insert(fields.end(), each.buffers.begin(), each.buffers.end());
    }
    for (std::size_t set = 0; phase == Phase::Local && set < layout.distinctSets.size(); ++set) {
        fields.push_back({fmt::format("distinct${}", set), DataType::of(TypeId::Raw)});
    }
    return fields;
}

std::string StreamAggregation::selectText(const Fields& input, const Fields& output,
                                          const std::vector<std::string>& properties) const {
    const BufferLayout layout = layoutOf(*this);
    std::vector<std::string> items;
    // Flink pairs items with names until either runs out. So a count that only it needs takes the next one's name.
    std::size_t next = 0;
    const auto add = [&](const std::string& item, std::size_t columns = 1) {
        if (next + columns <= output.size()) {
            const std::string name = namesText(std::span(output).subspan(next, columns));
            items.push_back(item == name ? item : item + " AS " + name);
        }
        next += columns;
    };
    for (const int key : keys) {
        add(input[key].name);
    }
    std::size_t buffer = keys.size();
    for (const auto& [call, function, buffers, distinctSet] : layout.calls) {
        AggregateCall plain = call;
        plain.distinct = call.distinct && phase == Phase::Complete;
        const bool readsOwn = phase == Phase::Incremental || buffer + buffers.size() > input.size();
        const std::string arguments = !mergesBuffers() ? argumentsText(plain, input)
                                      : readsOwn       ? namesText(buffers)
                                                       : namesText(std::span(input).subspan(buffer, buffers.size()));
        const std::string set = distinctSet && !plain.distinct ? fmt::format("distinct${} ", *distinctSet) : "";
        const std::string filter = call.filter && !mergesBuffers() ? " FILTER " + input[*call.filter].name : "";
        add(fmt::format("{}({}{}){}", function, set, arguments, filter), deliversBuffers() ? buffers.size() : 1);
        buffer += buffers.size();
    }
    for (const Exprs& arguments : phase == Phase::Local ? layout.distinctSets : std::vector<Exprs>()) {
        add("DISTINCT(" + argumentsText({.arguments = arguments}, input) + ")");
    }
    for (const std::string& property : properties) {
        add(property);
    }
    return joined(items);
}

Lines StreamAggregation::details(const Fields& input) const {
    Lines lines;
    addLabelled(lines, "by", columnList(input, keys));
    for (int position = 0; position < std::ssize(calls); ++position) {
        const AggregateCall& call = calls[position];
        lines.push_back(
            (mergesBuffers() ? fmt::format("merges {}", nameOf(call.function)) : readableText(call, input)) +
            (std::ranges::count(retracting, position) > 0 ? ", retracting" : ""));
    }
    return lines;
}

std::string StreamAggregation::phaseName() const {
    static constexpr const char* names[] = {"", "Local", "Incremental", "Global"};
    return names[static_cast<std::size_t>(phase)];
}

bool mergesInStreams(const AggregateCall& call) {
    return !aggregateBuffers(call.function, call.argumentTypes()).empty();
}

}  // namespace planstep
