#pragma once

#include <map>

#include "executor/stream/arrival.h"

namespace planstep::engine::stream {

/// The operators of a plan, each after its inputs.
class Pipeline {
public:
    struct Stage {
        OperatorPtr op;
        /// Of its node, in the plan.
        Path path;
        /// Positions of earlier stages; none if it reads `feed`.
        std::vector<int> inputs;
        int feed = 0;
    };

    /// Adds the tables that it reads to `arrival`. `recorder` may be null.
    Pipeline(const Plan& plan, const Environment& environment, Arrival& arrival, RunRecorder* recorder);

    std::vector<Stage>& stages() { return stages_; }

private:
    int add(const Plan& node, const Path& path);
    int addStage(const Plan& node, const Path& path, const std::function<OperatorPtr(const Setup&)>& make,
                 std::vector<int> inputs, int feed = 0);
    int addScan(const Plan& node, const Path& path);
    int addInOnePhase(const Plan& stages, const Plan& whole, const Path& path);
    void noteEventTime(int stage);

    const Environment& environment_;
    Arrival& arrival_;
    RunRecorder* recorder_;
    std::vector<Stage> stages_;
    /// An event reaches all scans of its table at once.
    std::map<std::pair<std::string, std::optional<std::vector<int>>>, int> feeds_;
    /// A view that must be computed once, by its number and whether it sends the old rows of updates.
    std::map<std::pair<int, bool>, int> spools_;
};

}  // namespace planstep::engine::stream
