#include "executor/stream/stream_recording.h"

#include "executor/rows/chunks.h"

namespace planstep::engine::stream {
namespace {

Message sentenceFor(const trace::RunStep& step, bool isFeed) {
    if (isFeed) {
        return say("The batch engine has worked out this row.");
    }
    if (!step.received) {
        return say("Time moves on, and nothing falls due.");
    }
    return step.sent.size() == 1 ? say("It passes the change on.")
                                 : say("Rows that it makes of this one: %1.", step.sent.size());
}

class StageRecording {
public:
    StageRecording(Pipeline::Stage& stage, std::size_t inputs, std::vector<trace::FactId>& facts)
        : stage_(stage), recorder_(stage.op->log().recorder()), inputs_(inputs), facts_(facts) {}

    void take(std::size_t input, Changes changes, std::optional<trace::Change> received, Ticks ticks = {}) {
        std::vector<Changes> inputs(inputs_);
        inputs[input] = std::move(changes);
        recorder_.begin(stage_.op->log().op());
        trace::RunStep& step = recorder_.step();
        step.received = std::move(received);
        step.input = static_cast<int>(input);
        const Changes sent = stage_.op->process(inputs, ticks);
        const EncodedRows rows(sent.rows);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            step.sent.push_back({sent.kinds[row], std::string(rows[row])});
            rows_.add(rows[row]);
        }
        output_.kinds.insert(output_.kinds.end(), sent.kinds.begin(), sent.kinds.end());
        output_.ticks.insert(output_.ticks.end(), sent.ticks.begin(), sent.ticks.end());
        output_.watermarks.insert(output_.watermarks.end(), sent.watermarks.begin(), sent.watermarks.end());
        // The clock moves with each event, which is worth a step only when something falls due.
        const bool showsTime =
            step.watermark && ticks.first == ticks.end && !recorder_.record().operators[step.op].tables.empty();
        if (!step.received && step.sent.empty() && step.edits.empty() && step.sentence.isEmpty() && !showsTime) {
            return;
        }
        step.sentence = step.sentence.isEmpty() ? sentenceFor(step, stage_.inputs.empty()) : step.sentence;
        for (const trace::Change& change : recorder_.end().sent) {
            facts_.push_back(change.fact);
        }
    }

    Changes output() {
        output_.rows = rows_.decoded(stage_.op->node().fields());
        return std::move(output_);
    }

private:
    Pipeline::Stage& stage_;
    RunRecorder& recorder_;
    std::size_t inputs_;
    std::vector<trace::FactId>& facts_;
    EncodedRows rows_;
    Changes output_;
};

}  // namespace

Changes processRecorded(Pipeline::Stage& stage, std::span<const Changes> inputs, Ticks ticks,
                        std::vector<std::vector<trace::FactId>>& facts) {
    std::vector<trace::FactId>& own = facts[stage.op->log().op()];
    own.clear();
    StageRecording recording(stage, inputs.size(), own);
    if (stage.inputs.empty()) {
        if (inputs.front().rows.rows > 0 || inputs.front().ends()) {
            recording.take(0, inputs.front(), std::nullopt);
        }
        return recording.output();
    }
    for (std::size_t input = 0; input < inputs.size(); ++input) {
        const Changes& changes = inputs[input];
        const EncodedRows rows(changes.rows);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            recording.take(input, {slice(changes.rows, row, 1), {changes.kinds[row]}, {changes.ticks[row]}},
                           trace::Change{changes.kinds[row], std::string(rows[row]), facts[stage.inputs[input]][row]});
        }
    }
    for (std::size_t input = 0; input < inputs.size(); ++input) {
        for (const WatermarkAt& watermark : inputs[input].watermarks) {
            recording.take(input, {.watermarks = {watermark}}, std::nullopt);
        }
    }
    recording.take(0, {}, std::nullopt, ticks);
    return recording.output();
}

}  // namespace planstep::engine::stream
