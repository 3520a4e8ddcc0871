#include "core/storage/option_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/types/error.h"
#include "core/types/strings.h"
#include "core/types/value_text.h"

namespace planstep {

std::optional<std::string> OptionReader::text(const std::string& name) {
    const auto found = options_.find(known_.emplace_back(prefix_ + name));
    return found != options_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<char> OptionReader::character(const std::string& name) {
    const std::optional<std::string> value = text(name);
    if (value == "\\t") {
        return '\t';
    }
    require(!value || (value->size() == 1 && *value != "\n" && *value != "\r" && *value < "\x80"), name,
            "one ASCII character");
    return value ? std::optional(value->front()) : std::nullopt;
}

std::optional<std::size_t> OptionReader::oneOf(const std::string& name, const std::vector<std::string>& words) {
    const std::optional<std::string> value = text(name);
    if (!value) {
        return std::nullopt;
    }
    const auto found =
        std::ranges::find_if(words, [&](const std::string& word) { return equalsIgnoringCase(word, *value); });
    require(found != words.end(), name, fmt::format("'{}'", joined(words, "' or '")));
    return found - words.begin();
}

std::size_t OptionReader::count(const std::string& name) {
    const std::optional<Value> number = parseValue(text(name).value_or("0"), DataType::of(TypeId::Int));
    require(number && number->integer() >= 0, name, "a count");
    return number->integer();
}

std::optional<DateOrder> OptionReader::dateOrder() {
    const auto order = oneOf("date-order", {optionValue(DateOrder::DayFirst), optionValue(DateOrder::MonthFirst)});
    return order ? std::optional(*order == 0 ? DateOrder::DayFirst : DateOrder::MonthFirst) : std::nullopt;
}

void OptionReader::refuseOthers() const {
    for (const auto& [key, value] : options_) {
        if (key.starts_with(prefix_) && std::ranges::find(known_, key) == known_.end()) {
            throw Error(fmt::format("unknown option '{}'{}", key, suggestion(key, known_)));
        }
    }
}

void OptionReader::require(bool holds, const std::string& name, std::string_view expected) const {
    if (!holds) {
        const std::string key = prefix_ + name;
        throw Error(fmt::format("the option '{}' must be {}, not '{}'", key, expected, options_.at(key)));
    }
}

}  // namespace planstep
