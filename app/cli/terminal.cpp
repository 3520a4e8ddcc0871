#include "app/cli/terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "core/types/error.h"
#include "core/types/strings.h"
#include "core/types/unicode.h"

namespace planstep::cli {
namespace {

void requireWritten(bool written) {
    if (!written) {
        throw Error("cannot write the output: " + std::generic_category().message(errno));
    }
}

std::string spelledOut(std::string_view text, bool keepsLineBreaks) {
    std::string shown;
    shown.reserve(text.size());
    for (const char byte : text) {
        const auto code = static_cast<unsigned char>(byte);
        if (byte == '\n') {
            shown += keepsLineBreaks ? "\n" : "\\n";
        } else if (code < ' ' || code == 0x7F) {
            shown += byte == '\t' ? "\\t" : fmt::format("\\x{:02x}", code);
        } else {
            shown += byte;
        }
    }
    return shown;
}

}  // namespace

void print(std::string_view text) { requireWritten(std::fwrite(text.data(), 1, text.size(), stdout) == text.size()); }

void flushOutput() { requireWritten(std::fflush(stdout) == 0); }

void printMessage(std::string_view kind, std::string_view text) {
    std::fflush(stdout);
    std::fputs(fmt::format("{}: {}\n", kind, printableLines(text)).c_str(), stderr);
}

std::string printable(std::string_view text) { return spelledOut(text, false); }

std::string printableLines(std::string_view text) { return spelledOut(text, true); }

std::string styled(std::string_view text, Style style) {
    static const bool usesColour = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
    static constexpr int codes[] = {1, 31, 32, 2};
    return usesColour ? fmt::format("\033[{}m{}\033[0m", codes[static_cast<std::size_t>(style)], printable(text))
                      : printable(text);
}

std::string wrapped(std::string_view text, std::size_t indent) {
    constexpr std::size_t lineWidth = 100;
    std::string lines(indent, ' ');
    std::size_t column = indent;
    for (const std::string& word : splitList(printable(text), ' ')) {
        if (column > indent) {
            const bool fits = column + 1 + displayWidth(word) <= lineWidth;
            lines += fits ? " " : "\n" + std::string(indent, ' ');
            column = fits ? column + 1 : indent;
        }
        lines += word;
        column += displayWidth(word);
    }
    return lines + "\n";
}

}  // namespace planstep::cli
