#include "core/plan/operators/operator_definition.h"

#include <fmt/format.h>

#include "core/plan/plan_builders.h"

namespace planstep {

std::string generatedName(std::size_t position) { return fmt::format("$f{}", position); }

Fields projectedFields(const Exprs& outputs, const std::vector<std::string>& names, const Fields& input) {
    Fields fields;
    fields.reserve(outputs.size());
    for (const Expr& output : outputs) {
        const std::size_t position = fields.size();
        Field field = output.isColumn() ? input.at(output.index()) : Field{.name = generatedName(position)};
        // A column is a time attribute for as long as its input says so.
        const TimeAttribute attribute = (output.isColumn() ? field.type : output.type()).timeAttribute;
        field.type = output.type();
        field.type.timeAttribute = attribute;
        if (position < names.size() && !names[position].empty()) {
            field.name = names[position];
        }
        fields.push_back(std::move(field));
    }
    makeNamesUnique(fields);
    return fields;
}

}  // namespace planstep
