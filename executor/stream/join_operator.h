#pragma once

#include <array>

#include "executor/joins/join_spec.h"
#include "executor/stream/row_operator.h"

namespace planstep::engine::stream {

/// What the joins of streams share: keys, the test of a pair, and padding. An input is 0 for the left and 1 for the
/// right.
class JoinOperator : public RowOperator {
public:
    JoinOperator(Setup setup, const Join& join, Fields right);

protected:
    void prepare(int input, const Changes& changes) override;

    JoinType type() const { return spec_.type; }
    const Fields& fieldsOf(int input) const { return spec_.fieldsOf(sideOf(input)); }
    /// Whether a row of that input is sent, padded, while it has no partner.
    bool preserves(int input) const { return spec_.preserves(sideOf(input)); }
    bool hasResidual() const { return spec_.residual.has_value(); }

    std::string_view rowAt(int input, RowIndex row) const { return batches_[input].rows[row]; }
    std::string_view keyOf(int input, RowIndex row) const { return batches_[input].keys[row]; }
    /// The same, noted as the step's key.
    std::string_view keyAt(int input, RowIndex row);
    /// False if its key has a NULL or a NaN, which equals nothing.
    bool canMatch(int input, RowIndex row) const { return batches_[input].canMatch[row] != 0; }

    /// Keeps those of `others`, which have its key, that `row` of `input` passes the rest of the condition with.
    template <class Other>
    void keepPartners(int input, std::string_view row, std::vector<Other*>& others) const {
        if (!spec_.residual || others.empty()) {
            return;
        }
        EncodedRows pairs;
        for (const Other* other : others) {
            pairs.add(input == 0 ? row : other->row, input == 0 ? other->row : row);
        }
        const Selection kept = spec_.residual->select({pairs.decoded(pairFields_)});
        for (std::size_t each = 0; each < kept.size(); ++each) {
            others[each] = others[kept[each]];
        }
        others.resize(kept.size());
    }

    void sendPair(ChangeKind kind, int input, std::string_view row, std::string_view other) {
        send(kind, input == 0 ? row : other, input == 0 ? other : row);
    }
    void sendPadded(ChangeKind kind, int input, std::string_view row) { sendPair(kind, input, row, nulls_[1 - input]); }
    void tellOfPartners(std::size_t count, ChangeKind kind);

private:
    struct Prepared {
        EncodedRows rows;
        EncodedRows keys;
        std::vector<std::uint8_t> canMatch;
    };

    static Side sideOf(int input) { return input == 0 ? Side::Left : Side::Right; }

    JoinSpec spec_;
    Fields keyFields_;
    Fields pairFields_;
    std::array<std::string, 2> nulls_;
    std::array<Prepared, 2> batches_;
};

}  // namespace planstep::engine::stream
