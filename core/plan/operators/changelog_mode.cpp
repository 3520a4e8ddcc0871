#include "core/plan/operators/changelog_mode.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/types/text/strings.h"

namespace planstep {

namespace {

constexpr std::array<std::pair<std::string_view, bool ChangelogMode::*>, 4> kindsOfChange{{
    {"I", &ChangelogMode::inserts},
    {"UB", &ChangelogMode::updatesBefore},
    {"UA", &ChangelogMode::updatesAfter},
    {"D", &ChangelogMode::deletes},
}};

}  // namespace

std::optional<ChangelogMode> ChangelogMode::parse(std::string_view text) {
    const std::vector<std::string> words = splitList(text);
    ChangelogMode mode;
    for (const auto& [word, flag] : kindsOfChange) {
        mode.*flag = std::ranges::count(words, word) > 0;
    }
    return mode.toString() == text ? std::optional(mode) : std::nullopt;
}

std::string ChangelogMode::toString() const {
    std::vector<std::string> words;
    for (const auto& [word, flag] : kindsOfChange) {
        if (this->*flag) {
            words.emplace_back(word);
        }
    }
    return words.empty() ? "NONE" : joined(words, ",");
}

ChangelogMode ChangelogMode::operator|(const ChangelogMode& other) const {
    return {inserts || other.inserts, updatesBefore || other.updatesBefore, updatesAfter || other.updatesAfter,
            deletes || other.deletes};
}

}  // namespace planstep
