#include "core/storage/columns/column.h"

#include <algorithm>

#include "core/storage/columns/column_builder.h"

namespace planstep {
Column Column::constant(const Value& value, const DataType& type, std::size_t rows) {
    ColumnBuilder builder(type);
    builder.appendValue(value);
    return builder.finish().repeat(0, rows);
}

Value Column::valueAt(std::size_t row) const {
    if (isNull(row)) {
        return {};
    }
    if (isEncoded()) {
        return dictionary_->valueAt(codes()[row]);
    }
    const std::size_t at = isConstant_ ? 0 : row;
    switch (layout_) {
        case Layout::Byte: return Value::ofBoolean(values<std::uint8_t>()[at] != 0);
        case Layout::Int32: return Value::ofInteger(values<std::int32_t>()[at]);
        case Layout::Int64: {
            const std::int64_t element = values<std::int64_t>()[at];
            return type_.id == TypeId::Decimal ? Value::ofDecimal({element, type_.scale}) : Value::ofInteger(element);
        }
        case Layout::Wide: return Value::ofDecimal({values<Int128>()[at], type_.scale});
        case Layout::Double: return Value::ofReal(values<double>()[at]);
        case Layout::String: break;
    }
    std::string element(values<std::string_view>()[at]);
    return type_.isScalar() ? Value::ofString(std::move(element)) : Value::ofBytes(std::move(element));
}

Column Column::slice(std::size_t first, std::size_t rows) const {
    Column part = *this;
    part.size_ = rows;
    if (!isConstant_) {
        part.values_ = static_cast<const std::byte*>(values_) + (first * (isEncoded() ? 1 : elementSize(layout_)));
        part.validity_ = validity_ != nullptr ? validity_ + first : nullptr;
    }
    return part;
}

Column Column::repeat(std::size_t row, std::size_t rows) const {
    Column repeated = isEncoded() ? dictionary_->slice(codes()[row], rows) : slice(row, rows);
    repeated.isConstant_ = true;
    return repeated;
}

Column Column::gather(std::span<const RowIndex> rows) const {
    if (isConstant_) {
        return slice(0, rows.size());
    }
    if (isEncoded()) {
        return encode(codeColumn().gather(rows), dictionary_);
    }
    ColumnBuilder builder(type_, rows.size());
    builder.shareTextOf(*this);
    const auto pick = [places = rows.data(), count = rows.size()]<class T>(const T* from, T* __restrict to) {
#pragma GCC unroll 4
        for (std::size_t i = 0; i < count; ++i) {
            to[i] = from[places[i]];
        }
    };
    withElementType(layout_, [&]<class T>() { pick(values<T>(), builder.values<T>()); });
    if (validity_ != nullptr) {
        pick(validity_, builder.validity());
    }
    return builder.finish();
}

Column Column::gatherOrNull(std::span<const RowIndex> rows) const {
    if (isEncoded()) {
        std::vector<RowIndex> entries(rows.size());
        std::ranges::transform(rows, entries.begin(),
                               [&](RowIndex row) { return row == noRow ? noRow : codes()[row]; });
        return dictionary_->gatherOrNull(entries);
    }
    ColumnBuilder builder(type_, rows.size());
    builder.shareTextOf(*this);
    std::uint8_t* valid = builder.validity();
    withElementType(layout_, [&]<class T>() {
        const T* from = values<T>();
        T* to = builder.values<T>();
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const bool present = rows[i] != noRow && !isNull(rows[i]);
            to[i] = present ? from[isConstant_ ? 0 : rows[i]] : T{};
            valid[i] = present ? 1 : 0;
        }
    });
    return builder.finish();
}

Column Column::flattened() const {
    if (!isConstant_) {
        return decoded();
    }
    ColumnBuilder builder(type_);
    builder.appendColumn(*this);
    return builder.finish();
}

Column Column::reinterpreted(DataType type) const {
    Column retyped = *this;
    if (isEncoded()) {
        retyped.dictionary_ = std::make_shared<const Column>(dictionary_->reinterpreted(type));
    }
    retyped.type_ = std::move(type);
    return retyped;
}

std::size_t Column::bytes() const {
    if (isEncoded()) {
        return codeColumn().bytes() + dictionary_->bytes();
    }
    const std::size_t elements = isConstant_ ? std::min<std::size_t>(size_, 1) : size_;
    std::size_t total = elements * (elementSize(layout_) + (validity_ != nullptr ? 1 : 0));
    if (layout_ == Layout::String) {
        for (const std::string_view text : std::span(values<std::string_view>(), elements)) {
            total += text.size();
        }
    }
    return total;
}

}  // namespace planstep
