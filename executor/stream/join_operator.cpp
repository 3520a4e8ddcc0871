#include "executor/stream/join_operator.h"

#include "core/types/nested/elements.h"

namespace planstep::engine::stream {

JoinOperator::JoinOperator(Setup setup, const Join& join, Fields right)
    : RowOperator(std::move(setup)),
      spec_(environment().evaluation, join, node().input()->fields(), std::move(right), Side::Right,
            JoinSpec::Keys::Pairs) {
    for (const JoinSpec::Key& key : spec_.keys) {
        keyFields_.push_back({"", key.type});
    }
    for (const int input : {0, 1}) {
        pairFields_.insert(pairFields_.end(), fieldsOf(input).begin(), fieldsOf(input).end());
        nulls_[input].assign(fieldsOf(input).size(), nested::nullElement.front());
    }
}

void JoinOperator::prepare(int input, const Changes& changes) {
    const Chunk keys = spec_.keysOf(sideOf(input), {changes.rows});
    Prepared& batch = batches_[input];
    batch = {EncodedRows(changes.rows), EncodedRows(keys), std::vector<std::uint8_t>(keys.rows)};
    for (const RowIndex row : spec_.joinableRows(keys)) {
        batch.canMatch[row] = 1;
    }
}

std::string_view JoinOperator::keyAt(int input, RowIndex row) {
    log().noteKey(batches_[input].keys[row], keyFields_);
    return batches_[input].keys[row];
}

void JoinOperator::tellOfPartners(std::size_t count, ChangeKind kind) {
    log().tell([&] {
        if (retracts(kind)) {
            return count == 0
                       ? say("It leaves the state, and had no partner.")
                       : say("It leaves the state, and takes back what it had made with its partners: %1.", count);
        }
        return count == 0 ? say("It finds no partner under the key %1.", log().key())
                          : say("Partners that it finds under the key %1: %2.", log().key(), count);
    });
}

}  // namespace planstep::engine::stream
