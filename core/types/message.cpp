#include "core/types/message.h"

#include <fmt/format.h>

#include <cmath>
#include <functional>

namespace planstep {
namespace {

/// The position of the argument that stands at `offset`; `count` or more if none does.
std::size_t argumentAt(const std::string& pattern, std::size_t offset, std::size_t count) {
    const char digit = pattern[offset + 1];
    return pattern[offset] == '%' && digit >= '1' && digit <= '9' ? static_cast<std::size_t>(digit - '1') : count;
}

template <class Items, class TextOf>
std::string filledIn(const std::string& pattern, const Items& items, TextOf textOf) {
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        if (const std::size_t position = argumentAt(pattern, i, items.size()); position < items.size()) {
            text += std::invoke(textOf, items[position]);
            ++i;
        } else {
            text += pattern[i] == Message::sentenceBreak ? ' ' : pattern[i];
        }
    }
    return text;
}

Message::Argument wordedAs(Message::Argument::Kind kind, Message::Phrase phrase) {
    return {kind, phrase.toString(), std::move(phrase)};
}

}  // namespace

std::string Message::Phrase::toString() const { return filledIn(pattern, parts, std::identity()); }

std::string Message::toString() const { return filledIn(pattern, arguments, &Argument::text); }

Message Message::alteredTo(std::string_view altered) const {
    Message result = *this;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        const std::size_t position = argumentAt(pattern, i, arguments.size());
        if (position >= arguments.size()) {
            altered.remove_prefix(1);
            continue;
        }
        const Argument& old = arguments[position];
        if (const std::string_view text = altered.substr(0, old.text.size()); text != old.text) {
            result.arguments[position] =
                old.inner.empty() ? arg::code(text) : arg::of(old.inner.front().alteredTo(text));
        }
        altered.remove_prefix(old.text.size());
        ++i;
    }
    return result;
}

namespace arg {

using enum Message::Argument::Kind;

Message::Argument text(std::string_view text) { return {Text, std::string(text)}; }
Message::Argument number(double value) { return {Number, formatQuantity(value)}; }
Message::Argument count(std::size_t value) { return number(static_cast<double>(value)); }
Message::Argument code(std::string_view code) { return {Code, std::string(code)}; }
Message::Argument table(std::string_view name) { return {Table, std::string(name)}; }
Message::Argument rule(std::string_view name) { return {Rule, std::string(name)}; }

Message::Argument andMore(Message::Argument shown, std::size_t leftOut) {
    return leftOut == 0 ? shown : wordedAs(shown.kind, {"%1 and %2 more", {shown.text, std::to_string(leftOut)}});
}

Message::Argument andLast(Message::Argument others, std::string_view last) {
    return wordedAs(others.kind, {"%1 and %2", {std::move(others.text), std::string(last)}});
}

Message::Argument of(Message part) {
    Message::Argument argument = text(part.toString());
    argument.inner.push_back(std::move(part));
    return argument;
}

}  // namespace arg

Message countedColumns(std::size_t count) { return count == 1 ? say("1 column") : say("%1 columns", count); }

Message eitherOf(const std::vector<std::string>& words) {
    Message list;
    for (const std::string& word : words) {
        list = list.isEmpty() ? say("'%1'", word) : say("%1 or '%2'", std::move(list), word);
    }
    return list;
}

std::string formatQuantity(double value) {
    const double size = std::abs(value);
    if (size >= 1000 && size < 1e15) {
        std::string digits = std::to_string(std::llround(size));
        for (std::size_t end = digits.size(); end > 3; end -= 3) {
            digits.insert(end - 3, 1, ',');
        }
        return value < 0 ? "-" + digits : digits;
    }
    if (!std::signbit(value) && value < 1000 && value == std::trunc(value)) {
        return std::to_string(static_cast<int>(value));
    }
    std::string text = fmt::format("{:.4g}", value);
    if (const std::size_t exponent = text.find('e'); exponent != std::string::npos) {
        return fmt::format("{}e{}", text.substr(0, exponent), std::stoi(text.substr(exponent + 1)));
    }
    return text;
}

std::string formatBytes(double bytes) {
    static constexpr std::string_view units[] = {"B", "kB", "MB", "GB", "TB", "PB"};
    std::size_t unit = 0;
    for (; std::abs(bytes) >= 1024 && unit + 1 < std::size(units); ++unit) {
        bytes /= 1024;
    }
    return fmt::format("{} {}", formatQuantity(std::round(bytes * 10) / 10), units[unit]);
}

}  // namespace planstep
