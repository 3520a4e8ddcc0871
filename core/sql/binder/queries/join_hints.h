#pragma once

#include <string>
#include <vector>

#include "core/sql/binder/binding_context.h"

namespace planstep::sql {

/// Hands the hints of one SELECT to its joins.
class JoinHints {
public:
    /// Throws `Error` for a hint that Flink does not know.
    JoinHints(const std::vector<ast::Hint>& hints, BindingContext& context);

    /// The hints that name an input of a join. An input's name is its alias or its table's full name; a join has none.
    std::vector<JoinHint> forJoin(const std::vector<std::string>& left, const std::vector<std::string>& right);

    /// For a FROM without a join, whose one input has that name.
    std::optional<std::string> stateTtlOf(const std::vector<std::string>& input);

    /// After the last join. Throws `Error` for an argument that named no input.
    void finish() const;

private:
    struct Written {
        JoinHint::Kind kind;
        const ast::Hint* hint;
        std::vector<bool> matched;
    };

    BindingContext& context_;
    std::vector<Written> hints_;
    std::vector<std::string> inputNames_;
    bool sawJoin_ = false;
};

bool isOptionsHint(const ast::Hint& hint);

/// Says why a hint has no effect after this table's name. Throws `Error` for one that Flink does not know.
void ignoreTableHint(const ast::Hint& hint, BindingContext& context);

}  // namespace planstep::sql
