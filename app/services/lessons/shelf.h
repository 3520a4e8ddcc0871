#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace planstep::lessons {

/// `NAME.zh_CN.md` for `NAME.md`, or else `NAME.zh.md`, if there is one; otherwise the file itself.
std::filesystem::path inLanguage(const std::filesystem::path& file, std::string_view language);

struct ShelvedLesson {
    std::filesystem::path file;
    std::string title;
};

/// The lessons of a folder in the order of their names, each in `language` where it has been translated.
std::vector<ShelvedLesson> lessonsIn(const std::filesystem::path& folder, std::string_view language);

}  // namespace planstep::lessons
