#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/types/source.h"

/// As much of Markdown as gives a lesson its structure. Typesetting the rest is the window's task.
namespace planstep::lessons::markdown {

struct Part {
    enum class Kind : std::uint8_t { Text, Title, Heading, Quote, Fence };

    Kind kind = Kind::Text;
    /// Whole lines.
    SourceSpan span;
    /// Of a title or heading, its text. Of a fence, the lines inside.
    SourceSpan content;
    /// Of a fence: what follows its opening marks.
    std::string_view info;
};

/// Text ends at an empty line. Throws `Error` for a fence that is never closed.
std::vector<Part> partsOf(const SourcePtr& source);

/// Each with its line break.
std::vector<SourceSpan> linesOf(const SourceSpan& text);

/// `[label](address "title")`.
struct InlineLink {
    SourceSpan address;
    std::string_view title;
};

/// Those outside code spans, in order.
std::vector<InlineLink> linksIn(const SourceSpan& text);

}  // namespace planstep::lessons::markdown
