#include "core/trace/trace.h"

#include <algorithm>

#include "core/types/error.h"
#include "core/types/text/strings.h"

namespace planstep::trace {

bool RuleInfo::isCalled(std::string_view word) const {
    const auto isWord = [&](std::string_view each) { return equalsIgnoringCase(each, word); };
    return isWord(name) || std::ranges::any_of(formerNames, isWord);
}

bool RuleInfo::isActive(const Options& options) const {
    const auto isAmong = [&](const std::vector<std::string>& words) {
        return std::ranges::any_of(words, [&](const std::string& word) { return isCalled(word); });
    };
    return (isOnByDefault() || isAmong(options.enabledRules)) && !isAmong(options.disabledRules);
}

bool Trace::isOfUsersRule(const Step& step) const {
    const auto rule = std::ranges::find(rules, step.rule, &RuleInfo::name);
    return rule != rules.end() && rule->isUsers;
}

bool ScanStatistics::operator==(const ScanStatistics& other) const {
    return table->name == other.table->name && partitions == other.partitions && statistics == other.statistics;
}

Options Basis::options() const {
    Settings known;
    for (const auto& [key, value] : settings) {
        try {
            known.set(key, value);
        } catch (const Error&) {
            continue;
        }
    }
    return known.options();
}

bool Basis::operator==(const Basis& other) const {
    return std::ranges::equal(catalog.tables(), other.catalog.tables(), {}, &Table::name, &Table::name) &&
           std::ranges::equal(catalog.views(), other.catalog.views(), {}, &View::name, &View::name) &&
           settings == other.settings && statistics == other.statistics;
}

}  // namespace planstep::trace
