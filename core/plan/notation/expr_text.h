#pragma once

#include <string>

#include "core/plan/expr/expr.h"

namespace planstep {

/// As Flink's logical plans write it: `AND(=($0, $3), >($2, 1:BIGINT))`.
std::string digestText(const Expr& expr);

/// As Flink's physical plans write it, with the names in `input`: `AND(=(id, id0), >(score, 1))`.
std::string physicalText(const Expr& expr, const Fields& input);

/// The same with the types of literals, as streaming plans have it: `=(id, 1:BIGINT)`.
std::string streamingText(const Expr& expr, const Fields& input);
/// The digest with the names in `input`, as a scan shows the filters offered to it.
std::string namedDigestText(const Expr& expr, const Fields& input);

/// As a person would write it, with each column's origin and position: `t1.id $0 = t2.id $3`.
std::string readableText(const Expr& expr, const Fields& input);

/// The same without positions, for sentences: `t1.id = t2.id`.
std::string proseText(const Expr& expr, const Fields& input);

/// `ROWS BETWEEN 1 PRECEDING AND CURRENT ROW`.
std::string frameText(const WindowFrame& frame);

/// `t2.score`, with the table as the query calls it, or the bare name of a computed column.
std::string displayName(const Field& field);

}  // namespace planstep
