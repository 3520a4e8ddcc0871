#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace planstep::kernels {

/// A format in Java's notation, such as `yyyy-MM-dd HH:mm`, with English names.
class TimePattern {
public:
    /// Throws `RowFault` for a letter that it does not know.
    explicit TimePattern(std::string_view pattern);

    void append(std::string& text, std::int64_t timestamp) const;
    /// Nothing if the text does not fit, or names no real time. Fields that it lacks are those of 1970-01-01 00:00.
    std::optional<std::int64_t> parse(std::string_view text) const;

    /// A letter repeated `width` times, or else one byte of plain text.
    struct Part {
        char letter = 0;
        int width = 0;
        std::string text;
    };

private:
    std::vector<Part> parts_;
};

}  // namespace planstep::kernels
