#include "core/storage/inspection.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/storage/text_file.h"

namespace planstep {
namespace {

void noteLiberties(const std::string& column, const Moment& liberties, std::vector<std::string>& notices) {
    if (liberties.hasShortYear) {
        notices.push_back(fmt::format("in column {}, years of two digits were read as {} to {}", column, firstShortYear,
                                      firstShortYear + 99));
    }
    if (liberties.wasMovedToUtc) {
        notices.push_back(fmt::format("in column {}, times with an offset were converted to UTC", column));
    }
    if (liberties.lostDigits) {
        notices.push_back(fmt::format("in column {}, the digits past the microsecond were left out", column));
    }
}

}  // namespace

void settleEncoding(const std::filesystem::path& file, const std::string& option, const std::stop_token& stop,
                    FoundTable& table) {
    if (table.options.contains(option)) {
        return;
    }
    const std::string& encoding = table.options[option] = detectEncoding(file, stop);
    if (!encoding.starts_with("UTF-")) {
        table.notices.push_back(
            fmt::format("it is not UTF-8, and was read as {}; the option '{}' names another", encoding, option));
    }
}

void addColumn(const std::string& name, const TypeEvidence& evidence, const Spelling& spelling,
               std::string_view optionPrefix, Inspection& inspection) {
    const DataType type = evidence.type(spelling);
    inspection.table.fields.push_back({name, type});
    std::vector<std::string>& notices = inspection.table.notices;
    if (type.isDateTime()) {
        noteLiberties(name, evidence.liberties(), notices);
    }
    if (!type.isString()) {
        return;
    }
    const auto staysText = [&](const std::string& reason) {
        notices.push_back(fmt::format("column {} stays text, because {}", name, reason));
    };
    const auto isUnsettled = [&](const std::string& example, std::string_view doubt, std::string_view optionName,
                                 std::string_view values) {
        const std::string option = fmt::format("{}{}", optionPrefix, optionName);
        staysText(fmt::format("in '{}' {}; the option '{}' = {} settles that", example, doubt, option, values));
        if (std::ranges::count(inspection.unsettledOptions, option) == 0) {
            inspection.unsettledOptions.push_back(option);
        }
    };
    if (const std::string number = evidence.ambiguousNumber(spelling); !number.empty()) {
        isUnsettled(number, "the mark may be a decimal or a thousands separator", "decimal-separator", "'.' or ','");
    } else if (const std::string date = evidence.ambiguousDate(spelling); !date.empty()) {
        isUnsettled(date,
                    evidence.liberties().hasShortYear
                        ? "the year has two digits, and the order of the parts is not certain"
                        : "the day or the month may come first",
                    "date-order", "'dmy' or 'mdy'");
    } else if (const std::string misfit = evidence.misfit(); !misfit.empty()) {
        staysText(fmt::format("of the value '{}'; TRY_CAST reads the others", misfit));
    } else if (!evidence.type(evidence.requiredSpelling()).isString()) {
        staysText("it writes numbers or dates in another way than the rest of the table");
    } else if (evidence.hasTooManyDigits()) {
        staysText("no number type holds all its digits");
    } else if (evidence.mixesSpellings()) {
        staysText("its numbers or dates are not all written in one way");
    }
}

}  // namespace planstep
