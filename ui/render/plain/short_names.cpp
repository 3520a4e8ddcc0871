#include "ui/render/plain/short_names.h"

#include <algorithm>
#include <cctype>
#include <functional>

#include "core/plan/notation/expr_text.h"

namespace planstep::ui {
namespace {

bool isOfQualifiedName(unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte == '.' || byte >= 0x80;
}

void forEachTableColumn(const trace::Trace& trace, const std::function<void(const Field&)>& visit) {
    // A table's first scan under a name is the one as written, with all its columns.
    std::set<std::string> seen;
    for (const trace::NodeId id : trace.nodes.ids()) {
        if (!trace.nodes.links(id).inputs.empty()) {
            continue;
        }
        const Fields& columns = trace.nodes.plan(id)->fields();
        if (!columns.empty() && !columns.front().origin.empty() &&
            seen.insert(trace.nodes.table(id) + ' ' + columns.front().tableAlias).second) {
            std::ranges::for_each(columns, visit);
        }
    }
}

}  // namespace

ShortNames::ShortNames(const trace::Trace& trace) {
    std::unordered_map<std::string_view, int> uses;
    forEachTableColumn(trace, [&](const Field& column) {
        uses[column.name] += bareNames_.emplace(displayName(column), column.name).second ? 1 : 0;
    });
    std::erase_if(bareNames_, [&](const auto& entry) { return uses[entry.second] > 1; });
}

std::set<std::string> labelsOfColumn(const trace::Trace& trace, std::string_view origin) {
    std::set<std::string> labels;
    forEachTableColumn(trace, [&](const Field& column) {
        if (column.origin == origin) {
            labels.insert(displayName(column));
        }
    });
    return labels;
}

std::string ShortNames::shorten(std::string_view text) const {
    std::string result;
    bool isQuoted = false;
    while (!text.empty()) {
        const std::string word(text.begin(), std::ranges::find_if_not(text, isOfQualifiedName));
        if (word.empty()) {
            isQuoted = isQuoted != (text.front() == '\'');
            result += text.front();
        } else {
            const auto bare = isQuoted ? bareNames_.end() : bareNames_.find(word);
            result += bare == bareNames_.end() ? word : bare->second;
        }
        text.remove_prefix(std::max<std::size_t>(1, word.size()));
    }
    return result;
}

}  // namespace planstep::ui
