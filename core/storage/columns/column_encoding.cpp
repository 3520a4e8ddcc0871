#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "core/storage/columns/column_builder.h"
#include "core/storage/columns/text_hash.h"

namespace planstep {
namespace {

constexpr std::size_t mostEntries = 256;
/// A dictionary is consulted once for each batch, so it must be much shorter than one.
constexpr std::size_t leastRowsPerEntry = 4;
constexpr std::size_t leastRows = 64;

const DataType& codeType() {
    static const DataType type = DataType::of(TypeId::Boolean);
    return type;
}

/// Numbers distinct strings, up to a limit.
class DictionaryBuilder {
public:
    DictionaryBuilder(const DataType& type, std::size_t limit) : entries_(type), limit_(limit) {
        entries_.reserve(limit);
        slots_.fill(emptySlot);
    }

    std::optional<std::uint8_t> codeOf(std::string_view text) {
        std::size_t slot = hashText(text) % slots_.size();
        for (; slots_[slot] != emptySlot; slot = (slot + 1) % slots_.size()) {
            if (isSameText(entries_.values<std::string_view>()[slots_[slot]], text)) {
                return slots_[slot];
            }
        }
        if (entries_.size() == limit_) {
            return std::nullopt;
        }
        slots_[slot] = entries_.size();
        entries_.append(entries_.store(text));
        return slots_[slot];
    }

    std::optional<std::uint8_t> codeOfNull() {
        if (!nullCode_ && entries_.size() < limit_) {
            nullCode_ = entries_.size();
            entries_.appendNull();
        }
        return nullCode_;
    }

    Column finish() { return entries_.finish(); }

private:
    static constexpr std::uint16_t emptySlot = mostEntries;

    ColumnBuilder entries_;
    std::size_t limit_;
    std::array<std::uint16_t, 8 * mostEntries> slots_{};
    std::optional<std::uint8_t> nullCode_;
};

}  // namespace

Column Column::encode(Column codes, std::shared_ptr<const Column> dictionary) {
    codes.type_ = dictionary->type();
    codes.layout_ = Layout::String;
    codes.dictionary_ = std::move(dictionary);
    return codes;
}

Column Column::codeColumn() const {
    Column bytes;
    bytes.type_ = codeType();
    bytes.size_ = size_;
    bytes.values_ = values_;
    bytes.validity_ = validity_;
    bytes.buffers_ = buffers_;
    return bytes;
}

Column Column::decoded() const { return isEncoded() ? dictionary_->atCodesOf(*this) : *this; }

Column Column::compacted() const {
    if (!type_.isString() || isConstant_ || isEncoded() || size_ < leastRows) {
        return *this;
    }
    DictionaryBuilder entries(type_, std::min(mostEntries, size_ / leastRowsPerEntry));
    ColumnBuilder builder(codeType(), size_);
    auto* out = builder.values<std::uint8_t>();
    const auto* texts = values<std::string_view>();
    for (std::size_t row = 0; row < size_; ++row) {
        const auto code = isNull(row) ? entries.codeOfNull() : entries.codeOf(texts[row]);
        if (!code) {
            return *this;
        }
        out[row] = *code;
    }
    if (validity_ != nullptr) {
        std::copy_n(validity_, size_, builder.validity());
    }
    return encode(builder.finish(), std::make_shared<const Column>(entries.finish()));
}

Column Column::atCodesOf(const Column& encoded) const {
    const std::size_t rows = encoded.size();
    if (isConstant_) {
        return slice(0, rows);
    }
    ColumnBuilder builder(type_, rows);
    builder.shareTextOf(*this);
    const auto lookUp = [rows, codes = encoded.codes()]<class T>(const T* from, T* __restrict to) {
#pragma GCC unroll 4
        for (std::size_t row = 0; row < rows; ++row) {
            to[row] = from[codes[row]];
        }
    };
    withElementType(layout_, [&]<class T>() { lookUp(values<T>(), builder.values<T>()); });
    if (validity_ != nullptr) {
        lookUp(validity_, builder.validity());
    }
    return builder.finish();
}

}  // namespace planstep
