#include "tests/fuzz/data_file_check.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::vector<planstep::TableOptions> choices = {
        {},
        {{"csv.escape-character", "\\"}, {"csv.allow-comments", "true"}, {"csv.null-literal", "0"}},
        {{"csv.date-order", "mdy"}, {"csv.decimal-separator", ","}, {"csv.skip-lines", "1"}},
        {{"csv.ignore-parse-errors", "true"}, {"csv.field-delimiter", ","}},
    };
    planstep::fuzz::checkDataFile({data, size}, "csv", choices);
    return 0;
}
