#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace planstep::cli {

/// Writes to standard output. Throws `Error` if that fails, as on a full disk.
void print(std::string_view text);
void flushOutput();

/// Writes a line to standard error, after what was printed so far.
void printMessage(std::string_view kind, std::string_view text);

/// Whether standard error is a terminal on which a line can be rewritten.
bool canShowStatus();
/// Puts `text` on a line that the next status, or any other output, replaces. Any thread may call it.
void showStatus(std::string_view text);
/// Lets Ctrl+C, which still ends the program at once, leave no status behind.
void eraseStatusOnInterrupt();

/// With control characters spelled out, so that the user's text cannot steer the terminal or break a line.
std::string printable(std::string_view text);
/// The same, but line breaks stay.
std::string printableLines(std::string_view text);

enum class Style : std::uint8_t { Heading, Removed, Added, Faint };
/// `printable` text, coloured if standard output is a terminal and NO_COLOR is not set.
std::string styled(std::string_view text, Style style);

/// Breaks prose at spaces to fit 100 columns; each line starts with `indent` spaces and ends with a line break.
std::string wrapped(std::string_view text, std::size_t indent);

}  // namespace planstep::cli
