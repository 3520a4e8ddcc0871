#include "app/services/lessons/address.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <span>

#include "app/services/reference/rule_names.h"
#include "core/types/error.h"
#include "core/types/text/strings.h"

namespace planstep::lessons {
namespace {

enum class RulePart : std::uint8_t { None, Optional, Required, RequiredWithStage };

/// What may follow one verb.
template <class Kind>
struct Form {
    std::string_view verb;
    Kind kind;
    RulePart rule = RulePart::None;
    std::string_view keys;
};

constexpr Form<Target::Kind> targetForms[] = {
    {"start", Target::Kind::Start, RulePart::None, "node"},
    {"final", Target::Kind::Final, RulePart::None, "node"},
    {"step", Target::Kind::Step, RulePart::RequiredWithStage, "hit, table, node"},
    {"alternatives", Target::Kind::Alternatives, RulePart::None, "table"},
    {"run", Target::Kind::Run, RulePart::Optional, "hit, table, node"},
    {"why-not", Target::Kind::WhyNot, RulePart::Required},
    {"verify", Target::Kind::Verify},
    {"what-if", Target::Kind::WhatIf},
    {"advice", Target::Kind::Advice, RulePart::None, "node"},
    {"row-by-row", Target::Kind::RowByRow},
    {"steps", Target::Kind::Steps},
};

constexpr Form<Prediction::Kind> predictionForms[] = {
    {"next-rule", Prediction::Kind::NextRule, RulePart::Optional, "hit, table"},
    {"fires", Prediction::Kind::Fires, RulePart::Required, "table"},
    {"join", Prediction::Kind::Join, RulePart::None, "table"},
    {"rows", Prediction::Kind::Rows, RulePart::Optional, "hit, table, against"},
    {"estimate", Prediction::Kind::Estimate, RulePart::None, "node"},
    {"wrong-step", Prediction::Kind::WrongStep},
};

using Parts = std::span<const std::string>;
using Values = std::map<std::string, std::string>;

Message choicesFor(const std::string& name, const std::vector<std::string>& known) {
    const Message hint = didYouMean(name, known);
    return hint.isEmpty() && !known.empty() ? say("; there are: %1", joined(known)) : hint;
}

template <class Kind>
const Form<Kind>& formOf(Parts parts, std::span<const Form<Kind>> forms, const Message& what,
                         std::vector<std::string> verbs = {}) {
    const std::string verb = parts.empty() ? std::string() : parts.front();
    for (const Form<Kind>& form : forms) {
        if (form.verb == verb) {
            return form;
        }
        verbs.emplace_back(form.verb);
    }
    throw Error(say("unknown %1 '%2'%3", what, verb, choicesFor(verb, verbs)));
}

Values valuesOf(std::string_view text, std::string_view allowedKeys) {
    const std::vector<std::string> keys = splitList(allowedKeys);
    Values values;
    for (const std::string& pair : splitList(text, '&')) {
        const std::size_t sign = pair.find('=');
        const std::string key = pair.substr(0, sign);
        if (std::ranges::find(keys, key) == keys.end()) {
            throw Error(say("unknown option '%1'%2", key, choicesFor(key, keys)));
        }
        if (sign == std::string::npos || sign + 1 == pair.size()) {
            throw Error(say("the option '%1' needs a value", key));
        }
        values[key] = percentDecoded(pair.substr(sign + 1));
    }
    return values;
}

int hitNumber(const std::string& text) {
    int number = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, number).ptr != end || number < 1) {
        throw Error(say("'hit' takes a whole number from 1, not '%1'", text));
    }
    return number;
}

/// `parts` starts with the verb.
trace::Breakpoint stepOf(Parts parts, RulePart rule, Values& values) {
    const std::size_t most = rule == RulePart::None ? 1 : (rule == RulePart::RequiredWithStage ? 3 : 2);
    if (parts.size() > most) {
        throw Error(say("nothing can follow '%1' here, but '%2' does", parts[most - 1], parts[most]));
    }
    if (parts.size() == 1 && rule >= RulePart::Required) {
        throw Error(say("'%1' needs a rule, as in %1/FlinkFilterIntoJoinRule", parts.front()));
    }
    return {.rule = parts.size() > 1 ? std::string(ruleNamed(parts[1]).name) : std::string(),
            .stage = parts.size() > 2 ? percentDecoded(parts[2]) : std::string(),
            .table = values["table"],
            .fromHit = values.contains("hit") ? hitNumber(values["hit"]) : 1};
}

Prediction predictionOf(Parts parts, std::string_view options) {
    const auto& form = formOf<Prediction::Kind>(parts, predictionForms, say("kind of prediction"));
    Values values = valuesOf(options, form.keys);
    const bool isAgainstPrevious = values.contains("against");
    if (isAgainstPrevious && (values["against"] != "previous" || parts.size() > 1)) {
        throw Error(say("to compare with the query before this one, write predict/rows?against=previous"));
    }
    return {.kind = form.kind,
            .step = stepOf(parts, form.rule, values),
            .node = values["node"],
            .isAgainstPrevious = isAgainstPrevious};
}

}  // namespace

Meaning readAddress(std::string_view address) {
    address.remove_prefix(ownScheme.size());
    const std::size_t mark = address.find('?');
    const std::string_view options = mark == std::string_view::npos ? std::string_view() : address.substr(mark + 1);
    const std::vector<std::string> parts = splitList(address.substr(0, mark), '/');
    if (!parts.empty() && parts.front() == "predict") {
        return predictionOf(Parts(parts).subspan(1), options);
    }
    if (address == "exercise") {
        return Prediction{.kind = Prediction::Kind::Exercise};
    }
    if (!parts.empty() && parts.front() == "sample") {
        if (parts.size() != 2) {
            throw Error(say("'sample' needs one name, as in sample/shop"));
        }
        return SampleName{parts[1]};
    }
    const auto& form = formOf<Target::Kind>(parts, targetForms, say("kind of link"), {"predict", "sample", "exercise"});
    Values values = valuesOf(options, form.keys);
    return Target{.kind = form.kind, .step = stepOf(parts, form.rule, values), .node = values["node"]};
}

}  // namespace planstep::lessons
