#include "app/flink/runner.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/sql/parser/type_names.h"
#include "core/types/value_text.h"

namespace planstep::flink {
namespace {

using Json = nlohmann::json;

/// Bytes and nested values arrive as text.
DataType typeNamed(const std::string& name) {
    try {
        const DataType type = sql::parseType(name, sql::TypeSyntax::Exact);
        return type.isScalar() && type.id != TypeId::Null && type.id != TypeId::Symbol ? type
                                                                                       : DataType::of(TypeId::Varchar);
    } catch (const Error&) {
        return DataType::of(TypeId::Varchar);
    }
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
    return value ? *value : throw Error(say("Flink gave '%1' for a value of type %2", text, sqlName(type)));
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

Runner::Runner(FlinkOptions options, JobToken stop)
    : options_(std::move(options)),
      stop_(std::move(stop)),
      probe_(options_.home, options_.address.empty() ? Conversation::Length::Long : Conversation::Length::Brief) {}

RunResult Runner::run(const Task& task, const RunListener& listener) {
    RunResult result;
    Fields fields;
    std::vector<Chunk> chunks;
    bool areChanges = false;
    bool isChangelog = false;
    const auto onAnswer = [&](const std::string& type, Json& answer) {
        if (type == "columns") {
            areChanges = answer.at("changes");
            isChangelog = answer.at("changelog");
            if (areChanges || isChangelog) {
                fields.push_back({"op", DataType::of(TypeId::Varchar)});
            }
            for (const Json& column : answer.at("columns")) {
                fields.push_back({column.at("name"), typeNamed(column.at("type"))});
                fields.back().type.shownIn = task.settings.options().timeZone;
            }
        } else if (type == "rows" && areChanges) {
            listener.onChanges(ColumnTable(fields, chunksOf(answer.at("rows"), fields)));
        } else if (type == "rows") {
            std::ranges::move(chunksOf(answer.at("rows"), fields), std::back_inserter(chunks));
        } else if (type == "state") {
            listener.onState(answer.at("state"));
        } else if (type == "notice") {
            listener.onNotice(noticeIn(answer));
        } else if (type == "done") {
            result.wasCut = answer.at("cut");
        }
    };
    if (const auto failure = probe_.ask(task, {Purpose::Run}, options_, {onAnswer}, stop_)) {
        throw FlinkError(*failure);
    }
    if (!fields.empty() && !areChanges) {
        result.rows = std::make_shared<const ColumnTable>(std::move(fields), std::move(chunks));
    }
    if (isChangelog) {
        result.changes = Changelog::fromSigned(*result.rows);
        result.rows = folded(*result.changes);
    }
    return result;
}

}  // namespace planstep::flink
