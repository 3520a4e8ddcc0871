#include "tests/support/case_file.h"

#include <algorithm>
#include <ranges>

#include "core/platform/atomic_file.h"
#include "core/types/text/strings.h"
#include "tests/support/scripts.h"

namespace planstep::test {
namespace {

void appendCases(const std::filesystem::path& root, const std::filesystem::path& file, std::vector<Case>& cases) {
    const std::filesystem::path relative = file.lexically_relative(root);
    const std::size_t earlier = cases.size();
    const std::vector<std::string> lines = splitLines(readScript(file)->text);
    for (std::size_t position = 0; position < lines.size(); ++position) {
        const std::string& line = lines[position];
        if (line.starts_with("=== ")) {
            const std::vector<std::string> words = splitList(line.substr(4), ' ');
            cases.push_back(
                {.id = (relative.parent_path() / relative.stem() / words.front()).generic_string(), .file = file});
            for (std::size_t i = 1; i < words.size(); ++i) {
                cases.back().setup.push_back((relative.parent_path() / words[i]).string());
            }
        } else if (cases.size() == earlier) {
            continue;
        } else if (line.starts_with("--- ")) {
            const std::size_t space = std::min(line.find(' ', 4), line.size());
            cases.back().sections.push_back(
                {line.substr(4, space - 4), std::string(trimmed(line.substr(space))), {}, position});
        } else if (cases.back().sections.empty()) {
            cases.back().sql += line + "\n";
        } else if (!line.empty()) {
            cases.back().sections.back().lines.push_back(line);
        }
    }
}

}  // namespace

bool Case::Section::isPlanstepsOwn() const {
    return kind == "error" || (argument == "planstep" && (kind == "plan" || kind == "changelog" || kind == "fired"));
}

void rewriteAnswers(const std::filesystem::path& file, const NewAnswers& answers) {
    std::vector<std::string> lines = splitLines(readScript(file)->text);
    const auto endsSection = [](const std::string& line) {
        return line.empty() || line.starts_with("--- ") || line.starts_with("=== ");
    };
    for (const auto& [position, answer] : std::views::reverse(answers)) {
        const auto first = lines.begin() + static_cast<std::ptrdiff_t>(position) + 1;
        lines.insert(lines.erase(first, std::find_if(first, lines.end(), endsSection)), answer.begin(), answer.end());
    }
    AtomicFile output(file);
    output.write(joined(lines, "\n") + "\n");
    output.commit();
}

std::vector<std::string> splitLines(std::string_view text) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        lines.emplace_back(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines;
}

std::vector<Case> readAllCases() {
    const std::filesystem::path root = sourcePath("tests/cases");
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
        if (entry.path().extension() == ".cases") {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    std::vector<Case> cases;
    for (const std::filesystem::path& file : files) {
        appendCases(root, file, cases);
    }
    return cases;
}

}  // namespace planstep::test
