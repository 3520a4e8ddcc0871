#include "core/sql/binder/queries/join_hints.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/catalog/settings.h"
#include "core/sql/parser/token_stream.h"
#include "core/types/text/strings.h"

namespace planstep::sql {
namespace {

using Kind = JoinHint::Kind;

constexpr std::array joinKinds{Kind::Broadcast, Kind::ShuffleHash, Kind::ShuffleMerge, Kind::NestLoop};
constexpr std::string_view otherHints = "OPTIONS LOOKUP STATE_TTL JSON_AGGREGATE_WRAPPED";

/// Nothing for one of `otherHints`.
std::optional<Kind> kindOf(const ast::Hint& hint) {
    const std::string name = asciiUpper(hint.name.text);
    std::vector<std::string> known = splitList(otherHints, ' ');
    for (const Kind kind : joinKinds) {
        if (name == nameOf(kind)) {
            return kind;
        }
        known.emplace_back(nameOf(kind));
    }
    if (!isOneOf(name, otherHints)) {
        throw Error(say("unknown hint '%1'%2", hint.name.text, didYouMean(name, known)), hint.name.span);
    }
    return std::nullopt;
}

void noteIgnored(const ast::Hint& hint, std::string_view reason, BindingContext& context) {
    context.notice(fmt::format("the hint {} is ignored: {}", asciiUpper(hint.name.text), reason));
}

std::string_view whyIgnored(const ast::Hint& hint) {
    return isOptionsHint(hint) ? "it belongs right after the name of a stored table" : "it tunes a running Flink job";
}

/// Dotted names are compared from the right.
bool names(const std::string& argument, const std::vector<std::string>& input) {
    const std::string full = joined(input, ".");
    return !input.empty() && (full == argument || full.ends_with("." + argument));
}

}  // namespace

JoinHints::JoinHints(const std::vector<ast::Hint>& hints, BindingContext& context) : context_(context) {
    for (const ast::Hint& hint : hints) {
        const bool limitsState = context.streams && equalsIgnoringCase(hint.name.text, nameOf(Kind::StateTtl));
        const auto isDuration = [](const std::string& value) { return parseDuration(value).has_value(); };
        if (limitsState &&
            (hint.values.size() != hint.arguments.size() || !std::ranges::all_of(hint.values, isDuration))) {
            throw Error(say("the hint STATE_TTL takes inputs with their times to live, as in %1",
                            "STATE_TTL('o' = '1d', 'c' = '30d')"),
                        hint.name.span);
        }
        const auto kind = limitsState ? Kind::StateTtl : kindOf(hint);
        if (!kind) {
            noteIgnored(hint, whyIgnored(hint), context);
        } else if (hint.arguments.empty()) {
            throw Error(say("the hint %1 must name at least one table or view", nameOf(*kind)), hint.name.span);
        } else {
            hints_.push_back({*kind, &hint, std::vector<bool>(hint.arguments.size())});
        }
    }
}

std::vector<JoinHint> JoinHints::forJoin(const std::vector<std::string>& left, const std::vector<std::string>& right) {
    sawJoin_ = true;
    for (const auto* input : {&left, &right}) {
        if (!input->empty()) {
            inputNames_.push_back(input->back());
        }
    }
    std::vector<JoinHint> result;
    for (Written& written : hints_) {
        const std::size_t countBefore = result.size();
        for (std::size_t i = 0; i < written.matched.size(); ++i) {
            const std::string& argument = written.hint->arguments[i].text;
            if (!names(argument, left) && !names(argument, right)) {
                continue;
            }
            written.matched[i] = true;
            const bool limitsState = written.kind == Kind::StateTtl;
            if (limitsState || result.size() == countBefore) {
                result.push_back({written.kind, names(argument, left) ? Side::Left : Side::Right, argument,
                                  limitsState ? written.hint->values[i] : ""});
            }
        }
    }
    return result;
}

std::optional<std::string> JoinHints::stateTtlOf(const std::vector<std::string>& input) {
    for (Written& written : hints_) {
        if (written.kind == Kind::StateTtl && !sawJoin_ && names(written.hint->arguments.front().text, input)) {
            written.matched.front() = true;
            return written.hint->values.front();
        }
    }
    return std::nullopt;
}

void JoinHints::finish() const {
    for (const Written& written : hints_) {
        const auto unmatched = std::ranges::find(written.matched, false);
        if (!sawJoin_ && written.kind != Kind::StateTtl) {
            noteIgnored(*written.hint, "its SELECT has no join of its own in FROM", context_);
        } else if (unmatched != written.matched.end()) {
            const ast::Identifier& argument = written.hint->arguments[unmatched - written.matched.begin()];
            throw Error(
                say("the hint %1 names '%2', which is no input of a join in this SELECT%3", nameOf(written.kind),
                    argument.text, inputNames_.empty() ? Message() : say("; the inputs are %1", joined(inputNames_))),
                argument.span);
        }
    }
}

bool isOptionsHint(const ast::Hint& hint) { return equalsIgnoringCase(hint.name.text, "OPTIONS"); }

void ignoreTableHint(const ast::Hint& hint, BindingContext& context) {
    noteIgnored(hint, kindOf(hint) ? "a join hint belongs right after SELECT" : whyIgnored(hint), context);
}

}  // namespace planstep::sql
