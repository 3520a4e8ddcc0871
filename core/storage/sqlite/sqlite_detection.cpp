#include "core/storage/sqlite/sqlite_detection.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/storage/sqlite/table_reader.h"
#include "core/types/job_token.h"
#include "core/types/text/strings.h"
#include "core/types/value_text.h"

namespace planstep::sqlite {
namespace {

/// The digits that a DECIMAL needs on each side of the point.
struct Digits {
    int whole = 1;
    int scale = 0;

    bool fit() const { return whole + scale <= DataType::maxDecimalPrecision; }
    bool operator==(const Digits&) const = default;
};

/// Those of `DECIMAL(10, 2)`; nothing if the type names none.
std::optional<Digits> declaredDigits(std::string declared) {
    std::ranges::replace_if(declared, [](char byte) { return byte == '(' || byte == ')'; }, ',');
    std::vector<int> numbers;
    for (const std::string& part : splitList(declared)) {
        if (const std::optional<Value> number = parseValue(part, DataType::of(TypeId::SmallInt))) {
            numbers.push_back(std::max(0, static_cast<int>(number->integer())));
        }
    }
    if (numbers.empty()) {
        return std::nullopt;
    }
    const int scale = numbers.size() > 1 ? numbers[1] : 0;
    return Digits{std::max(numbers[0] - scale, scale > 0 ? 0 : 1), scale};
}

/// What one column's declaration and stored values allow it to be. SQLite enforces no declaration.
class ColumnEvidence {
public:
    /// `declared` is in upper case.
    explicit ColumnEvidence(std::string declared)
        : declared_(std::move(declared)),
          mayBeDecimal_(says("DEC") || says("NUMERIC")),
          mayBeDateTime_(says("DATE") || says("TIME")) {}

    void see(const Statement& row, int column) {
        const Value value = row.value(column);
        const bool isBlob = value.isString() && row.isBlob(column);
        if (value.isInteger()) {
            constexpr std::int64_t exactInDouble = std::int64_t{1} << 53;
            integers_ = true;
            longIntegers_ |= value.integer() > exactInDouble || value.integer() < -exactInDouble;
            onlyZeroAndOne_ &= value.integer() == 0 || value.integer() == 1;
        } else if (value.isString()) {
            texts_ = true;
            blobs_ |= isBlob;
            if (mayBeDateTime_) {
                spelled_.see(spellsMissingValue(trimmedOfSpaces(value.string())) ? "text" : value.string());
            }
        }
        reals_ |= value.isReal();
        if (mayBeDecimal_ && !value.isNull()) {
            seeDecimal(isBlob ? std::nullopt : Decimal::parse(textOf(value)), value.isReal());
        }
    }

    DataType type() const {
        if (const std::optional<Digits> digits = decimalDigits()) {
            return DataType::decimal(digits->whole + digits->scale, digits->scale);
        }
        if (texts_) {
            const DataType spelled = spelled_.type({});
            const bool isDateTime = mayBeDateTime_ && spelled.isDateTime() && !integers_ && !reals_;
            return isDateTime ? spelled : DataType::of(TypeId::Varchar);
        }
        if (reals_ || says("REAL") || says("FLOA") || says("DOUB")) {
            return DataType::of(longIntegers_ ? TypeId::Varchar : TypeId::Double);
        }
        if (says("BOOL") && onlyZeroAndOne_) {
            return DataType::of(TypeId::Boolean);
        }
        return DataType::of(integers_ || says("INT") ? TypeId::BigInt : TypeId::Varchar);
    }

    std::vector<std::string> notices(const std::string& column, const std::string& table) const {
        std::vector<std::string> notices;
        const DataType found = type();
        const std::string place = fmt::format("{} of table {}", column, table);
        if (found.isString() && (integers_ || reals_)) {
            notices.push_back(fmt::format(
                "column {} stays text in table {}, because {}; TRY_CAST reads the numbers", column, table,
                texts_ ? "it holds both numbers and text" : "DOUBLE would lose digits of its whole numbers"));
        }
        if (blobs_) {
            notices.push_back(fmt::format("in column {}, BLOBs were read as hexadecimal text", place));
        }
        if (found.isDateTime()) {
            noteLiberties(place, spelled_.liberties(), notices);
        }
        if (const std::optional<Digits> declared = declaredDigits(declared_);
            (says("DEC") || says("NUMERIC")) && found.isNumber() && declared && declared != decimalDigits()) {
            notices.push_back(fmt::format("column {} is declared {}, and was read as {} to keep every digit", place,
                                          declared_, sqlName(found)));
        }
        return notices;
    }

private:
    bool says(std::string_view word) const { return declared_.find(word) != std::string::npos; }

    void seeDecimal(std::optional<Decimal> number, bool isReal) {
        mayBeDecimal_ = number.has_value();
        if (!number) {
            return;
        }
        // The last zero of `1.0E-5` is only how a real is written.
        while (isReal && number->scale > 0 && number->unscaled % 10 == 0) {
            number = Decimal{number->unscaled / 10, number->scale - 1};
        }
        needed_.whole = std::max(needed_.whole, number->unscaled != 0 ? number->digits() - number->scale : 0);
        needed_.scale = std::max(needed_.scale, number->scale);
    }

    /// The declared ones, and more where a value has more. Nothing if the column is no DECIMAL.
    std::optional<Digits> decimalDigits() const {
        const std::optional<Digits> declared = declaredDigits(declared_);
        // A bare NUMERIC is also what people declare for whole numbers.
        if (!mayBeDecimal_ || (!declared && !says("DEC") && !reals_)) {
            return std::nullopt;
        }
        const Digits least = declared && declared->fit() ? *declared : Digits{};
        const Digits digits{std::max(least.whole, needed_.whole), std::max(least.scale, needed_.scale)};
        return digits.fit() ? std::optional(digits) : std::nullopt;
    }

    std::string declared_;
    bool mayBeDecimal_;
    bool mayBeDateTime_;
    Digits needed_{0, 0};
    bool integers_ = false;
    bool longIntegers_ = false;
    bool onlyZeroAndOne_ = true;
    bool reals_ = false;
    bool texts_ = false;
    bool blobs_ = false;
    TypeEvidence spelled_;
};

Inspection inspectTable(const Database& database, const std::filesystem::path& file, const std::string& name,
                        const JobToken& stop) {
    const ProgressMeter meter(stop, Progress::Stage::Inspecting, name, 0);
    FoundTable table{.name = name, .options = {{"connector", "sqlite"}, {"path", file.string()}, {"table-name", name}}};
    std::vector<ColumnEvidence> evidence;
    Statement columns(database, "SELECT name, upper(type) FROM pragma_table_xinfo(?1) WHERE hidden <> 1");
    columns.bind(1, Value::ofString(name));
    while (columns.next()) {
        table.fields.push_back({.name = columns.value(0).string()});
        evidence.emplace_back(columns.value(1).string());
    }

    std::size_t rowCount = 0;
    for (Statement rows(database, selectFrom(name, table.fields)); rows.next(); ++rowCount) {
        for (std::size_t i = 0; i < evidence.size(); ++i) {
            evidence[i].see(rows, static_cast<int>(i));
        }
    }
    requireNoForeignSearch(database, name);
    for (const auto& [collation, hasCompared] : database.foreignCollations()) {
        if (hasCompared) {
            table.notices.push_back(
                fmt::format("the view {} compared text byte by byte, because only the application "
                            "that made the database has the collation {}",
                            name, collation));
        }
    }
    Inspection inspection{std::move(table), rowCount};
    for (std::size_t i = 0; i < evidence.size(); ++i) {
        Field& field = inspection.table.fields[i];
        field.type = evidence[i].type();
        inspection.remarks[field.name].notices = evidence[i].notices(field.name, name);
    }
    return inspection;
}

}  // namespace

std::vector<Inspection> inspect(const std::filesystem::path& file, const std::string& onlyTable,
                                const LoadOptions& options) {
    const Database database = openWhole(file, options.stop);
    std::vector<Inspection> tables;
    std::vector<Message> leftOut;
    Statement names(database,
                    R"(SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*')");
    while (names.next()) {
        const std::string name = names.value(0).string();
        database.forgetComparisons();
        try {
            if (onlyTable.empty() || equalsIgnoringCase(name, onlyTable)) {
                tables.push_back(inspectTable(database, file, name, options.stop));
            }
        } catch (const Error& error) {
            leftOut.push_back(say("%1 was left out: %2", name, error.message()));
        }
    }
    if (tables.empty() && !leftOut.empty()) {
        throw Error(leftOut.front());
    }
    if (tables.empty()) {
        throw Error(onlyTable.empty()
                        ? say("the SQLite database '%1' has no table", file.string())
                        : say("the SQLite database '%1' has no table named '%2'", file.string(), onlyTable));
    }
    std::ranges::transform(leftOut, std::back_inserter(tables.front().table.notices), &Message::toString);
    return tables;
}

}  // namespace planstep::sqlite
