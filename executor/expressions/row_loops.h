#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "core/storage/columns/column_builder.h"
#include "core/types/message.h"
#include "core/types/type_rules.h"
#include "executor/expressions/operation.h"

/// The two loops that operations are written with: `zip` for the few that must be as fast as
/// possible, and `mapRows` for all others.
namespace planstep::kernels {

/// Makes NULL each row of `result` that is NULL in `source`.
void inheritNulls(ColumnBuilder& result, const Column& source);

/// Calls `body(a[row], b[row], out[row])` for every row, NULL or not, and tells whether it ever returned true.
template <class In, class Out, class Body>
bool zip(const Column& a, const Column& b, Out* __restrict out, Body body) {
    const auto loop = [out, body, rows = a.size()](auto left, auto right) {
        bool flagged = false;
        for (std::size_t row = 0; row < rows; ++row) {
            flagged |= body(left(row), right(row), out[row]);
        }
        return flagged;
    };
    const auto each = [](const Column& column) {
        return [values = column.values<In>()](std::size_t row) { return values[row]; };
    };
    const auto same = [](const Column& column) {
        return [value = column.values<In>()[0]](std::size_t /*row*/) { return value; };
    };
    if (b.isConstant()) {
        return loop(each(a.flattened()), same(b));
    }
    return a.isConstant() ? loop(same(a), each(b)) : loop(each(a), each(b));
}

/// Reads a flat or constant column as `T`. An `std::int64_t` is read from any column of 32 or 64 bits,
/// and a `Decimal` from any exact number.
template <class T>
class Reader {
public:
    explicit Reader(Column column) : column_(std::move(column)), mask_(column_.isConstant() ? 0 : ~std::size_t{0}) {}

    T operator[](std::size_t row) const {
        if constexpr (std::is_same_v<T, Decimal>) {
            return {column_.layout() == Layout::Wide ? element<Int128>(row) : integer(row), column_.type().scale};
        } else if constexpr (std::is_same_v<T, std::int64_t>) {
            return integer(row);
        } else {
            return element<T>(row);
        }
    }

private:
    template <class Element>
    Element element(std::size_t row) const {
        return column_.values<Element>()[row & mask_];
    }
    std::int64_t integer(std::size_t row) const {
        return column_.layout() == Layout::Int32 ? element<std::int32_t>(row) : element<std::int64_t>(row);
    }

    Column column_;
    std::size_t mask_;
};

/// The result of exact arithmetic: nothing stands for an overflow, not for NULL.
struct Exact {
    std::optional<Decimal> value;
};

/// What a row's computation throws, for `mapRows` to add the call and its values.
struct RowFault : std::runtime_error {
    explicit RowFault(Message cause) : std::runtime_error(cause.toString()), message(std::move(cause)) {}

    Message message;
};

/// Fills the result of an operation. A row is NULL from the start if one of the operands read is.
class ResultWriter {
public:
    ResultWriter(const Arguments& arguments, std::size_t operandsRead);

    bool isNull(std::size_t row) const { return validity_ != nullptr && validity_[row] == 0; }

    void set(std::size_t row, bool value) { builder_.values<std::uint8_t>()[row] = value ? 1 : 0; }
    void set(std::size_t row, double value) { builder_.values<double>()[row] = value; }
    /// These throw `RowFault` for a value outside the result's type.
    void set(std::size_t row, std::int64_t value) { setStored(row, value); }
    void set(std::size_t row, const Exact& exact);
    /// A part of an operand, or static text.
    void set(std::size_t row, std::string_view value) { builder_.values<std::string_view>()[row] = value; }
    void setCopy(std::size_t row, std::string_view value) { set(row, builder_.store(value)); }
    void set(std::size_t row, const std::string& value) { setCopy(row, value); }
    /// Null stands for NULL.
    void set(std::size_t row, const std::string* value) { value != nullptr ? set(row, *value) : setNull(row); }

    template <class T>
    void set(std::size_t row, const std::optional<T>& value) {
        value ? set(row, *value) : setNull(row);
    }
    void setNull(std::size_t row) { builder_.setNull(row); }

    Column finish() { return builder_.finish(); }

private:
    void setStored(std::size_t row, Int128 stored) {
        if (!range_.contains(stored)) {
            overflow();
        }
        if (layout_ == Layout::Int32) {
            builder_.values<std::int32_t>()[row] = static_cast<std::int32_t>(stored);
        } else if (layout_ == Layout::Int64) {
            builder_.values<std::int64_t>()[row] = static_cast<std::int64_t>(stored);
        } else {
            builder_.values<Int128>()[row] = stored;
        }
    }
    [[noreturn]] void overflow() const;

    ColumnBuilder builder_;
    Layout layout_;
    StoredRange range_;
    const std::uint8_t* validity_ = nullptr;
};

[[noreturn]] void throwFault(const RowFault& fault, const Arguments& arguments, std::size_t row);

/// Throws `RowFault` past the size that one value may grow to.
void checkResultSize(Int128 bytes);

/// Gives `body` the operands of each row that has no NULL, as the types `In`; what it returns goes to a `ResultWriter`.
template <class... In, class Body>
Column mapRows(const Arguments& arguments, Body body) {
    return [&]<std::size_t... position>(std::index_sequence<position...>) {
        [[maybe_unused]] const std::tuple<Reader<In>...> readers{Reader<In>(arguments[position])...};
        ResultWriter result(arguments, sizeof...(In));
        std::size_t row = 0;
        try {
            for (const std::size_t rows = arguments.rows; row < rows; ++row) {
                result.isNull(row) ? result.setNull(row) : result.set(row, body(std::get<position>(readers)[row]...));
            }
        } catch (const RowFault& fault) {
            throwFault(fault, arguments, row);
        }
        return result.finish();
    }(std::index_sequence_for<In...>());
}

/// The same for a `body` that appends its result to an empty string, which it gets first.
template <class... In, class Body>
Column buildRows(const Arguments& arguments, Body body) {
    std::string built;
    return mapRows<In...>(arguments, [&](In... operands) -> const std::string& {
        built.clear();
        body(built, operands...);
        return built;
    });
}

/// The same for a `body` that reads the operands itself. A row is NULL if one of the first `operandsRead` is.
template <class Body>
Column buildRowsByNumber(const Arguments& arguments, std::size_t operandsRead, Body body) {
    ResultWriter result(arguments, operandsRead);
    std::string built;
    for (std::size_t row = 0; row < arguments.rows; ++row) {
        built.clear();
        try {
            if (!result.isNull(row)) {
                body(built, row);
            }
            checkResultSize(std::ssize(built));
        } catch (const RowFault& fault) {
            throwFault(fault, arguments, row);
        }
        result.set(row, built);
    }
    return result.finish();
}

/// The operation that applies a plain function to each row.
template <class Out, class... In>
Operation perRow(Out (*function)(In...)) {
    return [function](const Arguments& arguments) { return mapRows<In...>(arguments, function); };
}

/// The operation that is FALSE for NULL, and otherwise whether the text passes.
Operation testOfText(bool (*passes)(std::string_view));

/// Keeps what was last made from a text, such as a pattern, which is nearly always the same for all rows.
template <class Compiled>
class LastCompiled {
public:
    const Compiled& of(std::string_view text, std::string_view option = {}) {
        if (!compiled_ || !isSame(text, text_) || !isSame(option, option_)) {
            if constexpr (std::is_constructible_v<Compiled, std::string_view, std::string_view>) {
                compiled_.emplace(text, option);
            } else {
                compiled_.emplace(text);
            }
            text_ = text;
            option_ = option;
        }
        return *compiled_;
    }

private:
    static bool isSame(std::string_view a, std::string_view b) {
        return a.size() == b.size() && (a.data() == b.data() || a == b);
    }

    std::optional<Compiled> compiled_;
    std::string_view text_;
    std::string_view option_;
};

/// Puts a column together from parts, each computed for some of its rows.
class ColumnAssembler {
public:
    ColumnAssembler(const DataType& type, std::size_t rows) : builder_(type, rows) {}

    /// `part` has the assembler's layout, and an element for each of `rows`.
    void place(std::span<const RowIndex> rows, const Column& part);
    /// Every row must have been placed once.
    Column finish() { return builder_.finish(); }

private:
    ColumnBuilder builder_;
};

}  // namespace planstep::kernels
