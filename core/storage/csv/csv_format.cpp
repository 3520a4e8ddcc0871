#include "core/storage/csv/csv_format.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/types/error.h"
#include "core/types/strings.h"
#include "core/types/value_text.h"

namespace planstep::csv {
namespace {

class OptionReader {
public:
    explicit OptionReader(const TableOptions& options) : options_(options) {}

    std::optional<std::string> text(const std::string& key) {
        known_.push_back(key);
        const auto found = options_.find(key);
        return found != options_.end() ? std::optional(found->second) : std::nullopt;
    }

    std::optional<char> character(const std::string& key) {
        const std::optional<std::string> value = text(key);
        if (value == "\\t") {
            return '\t';
        }
        require(!value || (value->size() == 1 && *value != "\n" && *value != "\r"), key, "one ASCII character");
        return value ? std::optional(value->front()) : std::nullopt;
    }

    std::optional<std::size_t> oneOf(const std::string& key, const std::vector<std::string>& words) {
        const std::optional<std::string> value = text(key);
        if (!value) {
            return std::nullopt;
        }
        const auto found = std::ranges::find(words, asciiLower(*value));
        require(found != words.end(), key, fmt::format("'{}'", joined(words, "' or '")));
        return found - words.begin();
    }

    bool flag(const std::string& key) { return oneOf(key, {"false", "true"}) == 1; }

    std::size_t count(const std::string& key) {
        const std::optional<Value> number = parseValue(text(key).value_or("0"), DataType::of(TypeId::Int));
        require(number && number->integer() >= 0, key, "a count");
        return number->integer();
    }

    void refuseOthers() const {
        for (const auto& [key, value] : options_) {
            if (key.starts_with("csv.") && std::ranges::find(known_, key) == known_.end()) {
                throw Error(fmt::format("unknown option '{}'{}", key, suggestion(key, known_)));
            }
        }
    }

private:
    void require(bool holds, const std::string& key, std::string_view expected) const {
        if (!holds) {
            throw Error(fmt::format("the option '{}' must be {}, not '{}'", key, expected, options_.at(key)));
        }
    }

    const TableOptions& options_;
    std::vector<std::string> known_;
};

}  // namespace

Format formatFrom(const TableOptions& options) {
    OptionReader reader(options);
    Format format{.delimiter = reader.character("csv.field-delimiter").value_or(','),
                  .quote = reader.character("csv.quote-character").value_or('"'),
                  .escape = reader.character("csv.escape-character"),
                  .allowComments = reader.flag("csv.allow-comments"),
                  .ignoreErrors = reader.flag("csv.ignore-parse-errors"),
                  .nullLiteral = reader.text("csv.null-literal"),
                  .encoding = reader.text("csv.encoding").value_or(""),
                  .skipLines = reader.count("csv.skip-lines"),
                  .lenient = reader.flag("csv.lenient")};
    if (reader.flag("csv.disable-quote-character")) {
        format.quote.reset();
    }
    if (const auto header = reader.oneOf("csv.header", {"false", "true"})) {
        format.header = *header == 1 ? Format::Header::Present : Format::Header::Absent;
    }
    if (const auto separator = reader.oneOf("csv.decimal-separator", {".", ","})) {
        format.spelling.decimalMark = *separator == 0 ? DecimalMark::Point : DecimalMark::Comma;
    }
    if (const auto order = reader.oneOf("csv.date-order", {"dmy", "mdy"})) {
        format.spelling.dateOrder = *order == 0 ? DateOrder::DayFirst : DateOrder::MonthFirst;
    }
    // Flink's options for nested values and for writing.
    reader.text("csv.array-element-delimiter");
    reader.text("csv.write-bigdecimal-in-scientific-notation");
    reader.refuseOthers();
    return format;
}

TableOptions optionsFor(const Format& format) {
    TableOptions options{{"format", "csv"},
                         {"csv.field-delimiter", format.delimiter == '\t' ? "\\t" : std::string(1, format.delimiter)},
                         {"csv.header", format.header == Format::Header::Absent ? "false" : "true"},
                         {"csv.lenient", format.lenient ? "true" : "false"},
                         {"csv.encoding", format.encoding},
                         {"csv.skip-lines", std::to_string(format.skipLines)}};
    if (format.spelling.decimalMark) {
        options["csv.decimal-separator"] = format.spelling.decimalMark == DecimalMark::Point ? "." : ",";
    }
    if (format.spelling.dateOrder) {
        options["csv.date-order"] = format.spelling.dateOrder == DateOrder::DayFirst ? "dmy" : "mdy";
    }
    return options;
}

}  // namespace planstep::csv
