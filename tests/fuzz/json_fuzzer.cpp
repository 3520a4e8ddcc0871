#include "tests/fuzz/data_file_check.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::vector<planstep::TableOptions> choices = {
        {},
        {{"json.ignore-parse-errors", "true"}},
        {{"json.date-order", "dmy"}, {"json.rows-key", ""}},
    };
    planstep::fuzz::checkDataFile({data, size}, "json", choices);
    return 0;
}
