#include "app/flink/probe.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/flink/child_process.h"
#include "app/flink/probe_jar.h"
#include "core/trace/trace_json.h"
#include "core/types/strings.h"
#include "core/types/value_text.h"

namespace planstep::flink {
namespace {

using Json = nlohmann::json;

/// Time to cancel a job on a cluster.
constexpr std::chrono::seconds timeToEnd{15};

/// One probe process, and the files that it reads.
class Conversation {
public:
    Conversation(std::span<const Task> tasks, Purpose purpose, const FlinkOptions& options, const std::stop_token& stop)
        : stop_(stop), process_(commandLine(tasks, purpose, options), scratch_.path() / "log", timeToEnd) {}

    /// Hands over the answers to the next request, up to the one that ends it.
    std::optional<FlinkError> listen(const Task& task, const std::function<void(const std::string&, Json&)>& onAnswer) {
        while (const std::optional<std::string> line = process_.readLine(stop_)) {
            // The virtual machine writes its own warnings to standard output.
            if (!line->starts_with('{')) {
                continue;
            }
            Json answer = Json::parse(*line);
            const std::string type = answer.at("type");
            if (type == "done") {
                return std::nullopt;
            }
            if (type == "error") {
                return errorIn(answer, task);
            }
            onAnswer(type, answer);
        }
        const std::string messages = process_.messages();
        const std::vector<std::string> lines = splitList(messages, '\n');
        return FlinkError("Java ended without an answer" + (lines.empty() ? "" : ": " + lines.front()), messages);
    }

private:
    std::vector<std::string> commandLine(std::span<const Task> tasks, Purpose purpose, const FlinkOptions& options) {
        const Installation flink = findInstallation(options.home);
        std::vector<std::string> requests;
        for (const Task& task : tasks) {
            requests.push_back(scratch_.append(fmt::format("request-{}.json", requests.size()),
                                               requestJson(task, purpose, options, scratch_, stop_)));
        }
        std::vector<std::string> arguments{flink.java, "-XX:+UseSerialGC",
                                           "-Djava.io.tmpdir=" + scratch_.path().string()};
        if (purpose == Purpose::Trace || !options.address.empty()) {
            // It ends before the optimizing compiler would pay.
            arguments.emplace_back("-XX:TieredStopAtLevel=1");
        }
        arguments.insert(arguments.end(), {"-javaagent:" + probeJar(flink, stop_).string(), "-cp", flink.classPath(),
                                           "planstep.probe.Main"});
        arguments.insert(arguments.end(), requests.begin(), requests.end());
        return arguments;
    }

    static FlinkError errorIn(const Json& answer, const Task& task) {
        const Json statement = answer.value("statement", Json());
        return {"Flink: " + answer.at("cause").get<std::string>(), answer.value("stackTrace", ""),
                statement.is_number() ? task.definitions.at(statement.get<std::size_t>()).span : SourceSpan()};
    }

    const std::stop_token& stop_;
    ScratchFolder scratch_;
    ChildProcess process_;
};

/// Types that planstep has no values of arrive as text.
DataType typeNamed(const std::string& name) {
    static const std::map<std::string, TypeId, std::less<>> types{{"BOOLEAN", TypeId::Boolean},
                                                                  {"TINYINT", TypeId::TinyInt},
                                                                  {"SMALLINT", TypeId::SmallInt},
                                                                  {"INT", TypeId::Int},
                                                                  {"BIGINT", TypeId::BigInt},
                                                                  {"DECIMAL", TypeId::Decimal},
                                                                  {"FLOAT", TypeId::Float},
                                                                  {"DOUBLE", TypeId::Double},
                                                                  {"CHAR", TypeId::Char},
                                                                  {"VARCHAR", TypeId::Varchar},
                                                                  {"DATE", TypeId::Date},
                                                                  {"TIME", TypeId::Time},
                                                                  {"TIMESTAMP", TypeId::Timestamp},
                                                                  {"TIMESTAMP_LTZ", TypeId::TimestampLtz},
                                                                  {"INTERVAL", TypeId::IntervalMillis}};
    const std::size_t wordEnd = std::min(name.find_first_of("( <"), name.size());
    const auto found = types.find(std::string_view(name).substr(0, wordEnd));
    if (found == types.end()) {
        return DataType::of(TypeId::Varchar);
    }
    if (found->second == TypeId::IntervalMillis) {
        const bool countsMonths = name.find("YEAR") != std::string::npos || name.find("MONTH") != std::string::npos;
        return DataType::of(countsMonths ? TypeId::IntervalMonths : TypeId::IntervalMillis);
    }
    const TypeId id = name.find("LOCAL TIME ZONE") != std::string::npos ? TypeId::TimestampLtz : found->second;
    if (name[wordEnd] != '(') {
        return DataType::of(id);
    }
    const std::vector<std::string> numbers = splitList(name.substr(wordEnd + 1));
    return id == TypeId::Decimal ? DataType::decimal(std::stoi(numbers.at(0)), std::stoi(numbers.at(1)))
                                 : DataType::of(id, std::stoi(numbers.at(0)));
}

Value valueOf(const Json& json, const DataType& type) {
    if (json.is_null()) {
        return {};
    }
    if (json.is_boolean()) {
        return Value::ofBoolean(json);
    }
    if (json.is_number()) {
        return Value::ofInteger(json);
    }
    const std::string text = json;
    const std::optional<Value> value = type.isString() ? Value::ofString(text) : parseValue(text, type);
    return value ? *value : throw Error(fmt::format("Flink gave '{}' for a value of type {}", text, sqlName(type)));
}

std::vector<Chunk> chunksOf(const Json& rows, const Fields& fields) {
    std::vector<std::vector<Value>> values;
    for (const Json& row : rows) {
        std::vector<Value>& converted = values.emplace_back();
        for (std::size_t i = 0; i < fields.size(); ++i) {
            converted.push_back(valueOf(row.at(i), fields[i].type));
        }
    }
    return ColumnTable::fromRows(fields, values).chunks();
}

}  // namespace

void record(std::span<const Task> tasks, const FlinkOptions& options,
            const std::function<void(const Task&, Recorded)>& onRecorded, const std::stop_token& stop) {
    Conversation probe(tasks, Purpose::Trace, options, stop);
    for (const Task& task : tasks) {
        std::optional<trace::Trace> trace;
        std::optional<FlinkError> failure = probe.listen(task, [&](const std::string& type, Json& answer) {
            if (type == "trace") {
                trace = trace::fromJson(answer.at("trace").dump());
            }
        });
        if (!trace) {
            throw failure.value_or(FlinkError("Flink planned nothing for this statement", "", task.span));
        }
        trace->scripts = {{task.span.source->name, task.span.source->text}};
        trace->query = {0, task.span.begin, task.span.end};
        onRecorded(task, {std::move(*trace), std::move(failure)});
    }
}

ColumnTablePtr run(const Task& task, const FlinkOptions& options,
                   const std::function<void(const std::string&)>& onState, const std::stop_token& stop) {
    Fields fields;
    std::vector<Chunk> chunks;
    Conversation probe({&task, 1}, Purpose::Run, options, stop);
    const std::optional<FlinkError> failure = probe.listen(task, [&](const std::string& type, Json& answer) {
        if (type == "columns") {
            for (const Json& column : answer.at("columns")) {
                fields.push_back({column.at("name"), typeNamed(column.at("type"))});
            }
        } else if (type == "rows") {
            std::ranges::move(chunksOf(answer.at("rows"), fields), std::back_inserter(chunks));
        } else if (type == "state") {
            onState(answer.at("state"));
        }
    });
    if (failure) {
        throw FlinkError(*failure);
    }
    return std::make_shared<const ColumnTable>(std::move(fields), std::move(chunks));
}

}  // namespace planstep::flink
