#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace planstep::test {

/// One case of a `.cases` file; tests/cases/README.md has the format.
struct Case {
    struct Section {
        /// `rows`, `plan`, `fires`.
        std::string kind;
        /// What follows it on its line: `ordered`, a rule's name.
        std::string argument;
        std::vector<std::string> lines;
    };

    /// `shop/equality/equality-001`.
    std::string id;
    /// Scripts to run first, relative to tests/cases.
    std::vector<std::string> setup;
    std::string sql;
    std::vector<Section> sections;
};

/// The cases of every file under tests/cases, in order of their paths.
std::vector<Case> readAllCases();

std::vector<std::string> splitLines(std::string_view text);

}  // namespace planstep::test
