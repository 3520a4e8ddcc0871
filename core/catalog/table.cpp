#include "core/catalog/table.h"

#include "core/catalog/catalog.h"

namespace planstep {

std::string Table::connector() const {
    const auto found = options.find("connector");
    return found != options.end() ? found->second : std::string();
}

Table plainTable(std::string name, Fields fields, TableOptions options, RowSourcePtr source) {
    Table table{.name = {std::string(Catalog::defaultCatalog), std::string(Catalog::defaultDatabase), std::move(name)},
                .fields = std::move(fields),
                .options = std::move(options),
                .source = std::move(source)};
    for (const Field& field : table.fields) {
        table.columns.push_back({.name = field.name, .type = field.type});
    }
    return table;
}

}  // namespace planstep
