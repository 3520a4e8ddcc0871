#include "core/storage/changes/change_sources.h"

#include <algorithm>
#include <mutex>

#include <functional>
#include "core/storage/columns/column_builder.h"
#include "core/storage/columns/nested_columns.h"
#include "core/storage/option_reader.h"
#include "core/types/error.h"
#include "core/types/nested/elements.h"
#include "core/types/text/strings.h"

namespace planstep {
namespace {

/// Changes that are made from the rows of another source, once.
class ChangeSource final : public RowSource {
public:
    using Reader = std::function<Changelog(const ColumnTable&, const JobToken&)>;

    ChangeSource(RowSourcePtr records, Reader reader, std::optional<std::vector<int>> upsertKey)
        : records_(std::move(records)), reader_(std::move(reader)), upsertKey_(std::move(upsertKey)) {}

    Changelog changes(const LoadOptions& options) override {
        const ColumnTablePtr records = records_->rows(options);
        const std::scoped_lock lock(mutex_);
        if (!changes_.rows) {
            changes_ = reader_(*records, options.stop);
        }
        return changes_;
    }

    ColumnTablePtr rows(const LoadOptions& options) override { return finalRows(options).rows(options); }
    TableStatistics statistics(const LoadOptions& options) override { return finalRows(options).statistics(options); }
    std::optional<std::size_t> knownRowCount() const override { return std::nullopt; }
    bool isStale() const override { return records_->isStale(); }
    std::vector<std::string> notices() const override { return records_->notices(); }

private:
    RowSource& finalRows(const LoadOptions& options) {
        const Changelog all = changes(options);
        const std::scoped_lock lock(mutex_);
        if (!finalRows_) {
            finalRows_ = sourceOf(folded(all, upsertKey_));
        }
        return *finalRows_;
    }

    RowSourcePtr records_;
    Reader reader_;
    std::optional<std::vector<int>> upsertKey_;
    std::mutex mutex_;
    Changelog changes_;
    RowSourcePtr finalRows_;
};

/// Turns Debezium's messages, as rows of `before`, `after` and `op`, into changes.
class DebeziumReader {
public:
    DebeziumReader(const std::string& tableName, const Fields& fields) : tableName_(tableName), fields_(fields) {}

    Changelog read(const ColumnTable& messages, bool hasPayload, const JobToken& stop) {
        std::vector<Chunk> chunks;
        for (const Chunk& chunk : messages.chunks()) {
            throwIfStopped(stop);
            std::vector<Column> parts = hasPayload ? nested::takeApart(chunk.columns.front()).children : chunk.columns;
            std::ranges::transform(parts, parts.begin(), &Column::flattened);
            for (std::size_t row = 0; row < parts.front().size(); ++row) {
                addMessage(parts, row);
            }
            chunks.push_back(std::exchange(rows_, {}).decoded(fields_));
        }
        return {std::make_shared<const ColumnTable>(fields_, std::move(chunks)), std::move(kinds_)};
    }

private:
    void addMessage(const std::vector<Column>& parts, std::size_t row) {
        ++messages_;
        const std::string_view op = parts[2].isNull(row) ? "" : parts[2].values<std::string_view>()[row];
        if (op == "c" || op == "r") {
            add(ChangeKind::Insert, parts[1], row);
        } else if (op == "u") {
            add(ChangeKind::UpdateBefore, parts[0], row);
            add(ChangeKind::UpdateAfter, parts[1], row);
        } else if (op == "d") {
            add(ChangeKind::Delete, parts[0], row);
        } else {
            throw Error(
                say("message %1 of table '%2' has the op '%3', and Debezium's are c, r, u and d; if the messages "
                    "have a schema and a payload, set 'debezium-json.schema-include'",
                    messages_, tableName_, op));
        }
    }

    void add(ChangeKind kind, const Column& images, std::size_t row) {
        if (images.isNull(row)) {
            throw Error(retracts(kind)
                            ? say("message %1 of table '%2' lacks the row before the change; in PostgreSQL, set "
                                  "REPLICA IDENTITY FULL",
                                  messages_, tableName_)
                            : say("message %1 of table '%2' lacks the row after the change", messages_, tableName_));
        }
        rows_.add(images.values<std::string_view>()[row]);
        kinds_.push_back(kind);
    }

    const std::string& tableName_;
    const Fields& fields_;
    std::size_t messages_ = 0;
    EncodedRows rows_;
    std::vector<ChangeKind> kinds_;
};

ChangeKind kindNamed(const Value& sign, std::size_t event, const std::string& tableName) {
    const std::string text = sign.isNull() ? "" : asciiUpper(trimmed(sign.string()));
    // A spreadsheet, and planstep's own export, put a quote before a sign.
    const auto* found = std::ranges::find(changeSigns, std::string_view(text).substr(text.starts_with('\'') ? 1 : 0));
    if (found == changeSigns.end() && !text.empty()) {
        throw Error(
            say("event %1 of table '%2' has the kind '%3'; write +I, -U, +U or -D", event, tableName, sign.string()));
    }
    return text.empty() ? ChangeKind::Insert : static_cast<ChangeKind>(found - changeSigns.begin());
}

Changelog eventsIn(const ColumnTable& records, const std::string& tableName, const Fields& fields) {
    const auto positionOf = [&](std::string_view name) -> std::size_t {
        return std::ranges::find_if(records.fields(),
                                    [&](const Field& field) { return equalsIgnoringCase(field.name, name); }) -
               records.fields().begin();
    };
    const std::size_t none = records.fields().size();
    const std::size_t signs = std::ranges::count(fields, kindColumn, &Field::name) == 0 ? positionOf(kindColumn) : none;
    std::vector<Chunk> chunks;
    std::vector<ChangeKind> kinds;
    for (const Chunk& chunk : records.chunks()) {
        Chunk& rows = chunks.emplace_back(Chunk{.rows = chunk.rows});
        for (const Field& field : fields) {
            const std::size_t column = positionOf(field.name);
            rows.columns.push_back(column != none ? chunk.columns[column]
                                                  : Column::constant({}, field.type, chunk.rows).flattened());
        }
        for (std::size_t row = 0; signs != none && row < chunk.rows; ++row) {
            kinds.push_back(kindNamed(chunk.columns[signs].valueAt(row), kinds.size() + 1, tableName));
        }
    }
    return {std::make_shared<const ColumnTable>(fields, std::move(chunks)), std::move(kinds)};
}

}  // namespace

RowSourcePtr debeziumSource(const std::string& tableName, const Fields& fields, const TableOptions& options) {
    const bool hasPayload = asciiLower(optionOr(options, "debezium-json.schema-include", "")) == "true";
    const DataType image = DataType::row(fields).withNullable(true);
    Fields message{{"before", image}, {"after", image}, {"op", DataType::of(TypeId::Varchar)}};
    if (hasPayload) {
        message = {{"payload", DataType::row(message).withNullable(true)}};
    }
    TableOptions asJson{{"connector", "filesystem"}, {"path", options.at("path")}, {"format", "json"}};
    for (const std::string name : {"ignore-parse-errors", "timestamp-format.standard"}) {
        if (const auto given = options.find("debezium-json." + name); given != options.end()) {
            asJson["json." + name] = given->second;
        }
    }
    const auto read = [tableName, fields, hasPayload](const ColumnTable& messages, const JobToken& stop) {
        return DebeziumReader(tableName, fields).read(messages, hasPayload, stop);
    };
    return std::make_shared<ChangeSource>(openSource(tableName, message, asJson), read, std::nullopt);
}

RowSourcePtr eventSource(const std::string& tableName, const Fields& fields, RowSourcePtr rows,
                         std::optional<std::vector<int>> upsertKey) {
    const auto read = [tableName, fields](const ColumnTable& records, const JobToken& /*stop*/) {
        return eventsIn(records, tableName, fields);
    };
    return std::make_shared<ChangeSource>(std::move(rows), read, std::move(upsertKey));
}

}  // namespace planstep
