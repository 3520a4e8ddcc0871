#include "core/storage/csv/record_splitter.h"

#include <algorithm>

#include "core/types/strings.h"

namespace planstep::csv {

std::size_t afterLine(std::string_view text, std::size_t from) {
    while (from < text.size() && text[from] != '\n' && text[from] != '\r') {
        ++from;
    }
    return std::min(from + (text.substr(from).starts_with("\r\n") ? 2 : 1), text.size());
}

std::size_t countLineEnds(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
        ++count;
    }
    for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
        count += text.substr(at).starts_with("\r\n") ? 0 : 1;
    }
    return count;
}

bool RecordSplitter::appendRecord(std::vector<Cell>& cells) {
    while (format_.allowComments && position_ < text_.size() && text_[position_] == '#') {
        position_ = afterLine(text_, position_);
    }
    if (position_ == text_.size()) {
        return false;
    }
    recordStart_ = position_;
    while (true) {
        cells.push_back(atOpeningQuote() ? quotedCell() : plainCell());
        if (position_ == text_.size() || text_[position_] != format_.delimiter) {
            break;
        }
        ++position_;
    }
    position_ = afterLine(text_, position_);
    return true;
}

bool RecordSplitter::atOpeningQuote() {
    std::size_t at = position_;
    while (format_.lenient && at < text_.size() && text_[at] == ' ' && format_.delimiter != ' ') {
        ++at;
    }
    if (at == text_.size() || text_[at] != format_.quote) {
        return false;
    }
    position_ = at;
    return true;
}

Cell RecordSplitter::plainCell() {
    const std::size_t start = position_;
    std::size_t at = start;
    if (!format_.escape) {
        while (at < text_.size() && !endsCell(text_[at])) {
            ++at;
        }
        position_ = at;
        return {{text_.data() + start, at - start}};
    }
    std::string& cell = unescaped_.emplace_back();
    for (; at < text_.size() && !endsCell(text_[at]); ++at) {
        at += text_[at] == format_.escape && at + 1 < text_.size() ? 1 : 0;
        cell += text_[at];
    }
    position_ = at;
    return {cell};
}

Cell RecordSplitter::quotedCell() {
    const char quote = *format_.quote;
    std::size_t start = position_ + 1;
    std::string* joined = nullptr;
    const auto keepUpTo = [&](std::size_t end) {
        joined = joined != nullptr ? joined : &unescaped_.emplace_back();
        joined->append(text_.substr(start, end - start));
    };

    std::size_t at = start;
    for (; at < text_.size(); ++at) {
        const bool hasNext = at + 1 < text_.size();
        if (text_[at] == quote && (!hasNext || text_[at + 1] != quote)) {
            break;
        }
        // The first of a doubled quote, an escape, and the CR of a CRLF are left out.
        if (hasNext &&
            (text_[at] == quote || text_[at] == format_.escape || (text_[at] == '\r' && text_[at + 1] == '\n'))) {
            keepUpTo(at);
            start = ++at;
        }
    }
    endedInQuote_ = at == text_.size();
    position_ = std::min(at + 1, text_.size());

    // Text after the closing quote belongs to the cell, as spreadsheets read it.
    const std::string_view trailing = plainCell().text;
    if (joined == nullptr && trimmed(trailing).empty()) {
        return {text_.substr(start, at - start), true};
    }
    keepUpTo(at);
    joined->append(trimmed(trailing).empty() ? std::string_view() : trailing);
    return {*joined, true};
}

}  // namespace planstep::csv
