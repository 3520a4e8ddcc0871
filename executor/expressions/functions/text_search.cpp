#include "executor/expressions/functions/text_search.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace planstep::kernels {
namespace {

template <class Word>
Word wordAt(const char& firstByte) {
    Word word = 0;
    std::memcpy(&word, &firstByte, sizeof(Word));
    return word;
}

/// Compares the first and the last word, which is all of a short text. `sought` has at least one word.
template <class Word>
void markByEnds(std::span<const std::string_view> texts, std::string_view sought, std::uint8_t* marks) {
    const std::size_t lastOffset = sought.size() - sizeof(Word);
    const auto first = wordAt<Word>(sought[0]);
    const auto last = wordAt<Word>(sought[lastOffset]);
    const bool hasMiddle = lastOffset > sizeof(Word);
    for (const std::string_view& text : texts) {
        // A text of another length may be too short to read, so `sought` is read in its place.
        const bool sameLength = text.size() == sought.size();
        const std::string_view read = *std::array<const std::string_view*, 2>{&sought, &text}[sameLength ? 1 : 0];
        const bool sameWords = ((wordAt<Word>(read[0]) ^ first) | (wordAt<Word>(read[lastOffset]) ^ last)) == 0;
        const bool sameEnds = sameLength & sameWords;
        *marks++ |= static_cast<std::uint8_t>(hasMiddle ? sameEnds && text == sought : sameEnds);
    }
}

}  // namespace

void markEqual(std::span<const std::string_view> texts, std::string_view sought, std::uint8_t* marks) {
    if (sought.size() >= sizeof(std::uint64_t)) {
        markByEnds<std::uint64_t>(texts, sought, marks);
    } else if (sought.size() >= sizeof(std::uint32_t)) {
        markByEnds<std::uint32_t>(texts, sought, marks);
    } else if (sought.size() >= sizeof(std::uint16_t)) {
        markByEnds<std::uint16_t>(texts, sought, marks);
    } else if (!sought.empty()) {
        markByEnds<std::uint8_t>(texts, sought, marks);
    } else {
        for (const std::string_view text : texts) {
            *marks++ |= text.empty() ? 1 : 0;
        }
    }
}

std::size_t findText(std::string_view text, std::string_view sought) {
    /// The compiler's own vectors, which become SSE2 or NEON.
    using Vector [[gnu::vector_size(16)]] = signed char;
    constexpr std::size_t stride = sizeof(Vector);
    const std::size_t window = stride + sought.size() - 1;
    if (sought.size() < 2 || text.size() < window) {
        return text.find(sought);
    }
    // Tests many places at a time for the first two bytes of `sought`, and its last.
    const auto agreesAt = [&](std::size_t start, std::size_t offset) {
        Vector bytes;
        std::memcpy(&bytes, &text[start + offset], stride);
        return bytes == static_cast<signed char>(sought[offset]);
    };
    const std::size_t lastStart = text.size() - window;
    for (std::size_t next = 0; next < lastStart + stride; next += stride) {
        const std::size_t start = std::min(next, lastStart);
        const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(agreesAt(start, 0) & agreesAt(start, 1) &
                                                                             agreesAt(start, sought.size() - 1));
        const std::size_t found = (low | high) != 0 ? text.substr(start, window).find(sought) : std::string_view::npos;
        if (found != std::string_view::npos) {
            return start + found;
        }
    }
    return std::string_view::npos;
}

}  // namespace planstep::kernels
