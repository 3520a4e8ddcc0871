#include "app/services/verify/verifier.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "app/services/verify/checks.h"
#include "app/services/verify/dataset.h"
#include "app/services/verify/determinism.h"
#include "app/services/verify/reproduction.h"
#include "core/types/time/date_time.h"

namespace planstep {
namespace {

using namespace verify;
using Verdict = Verification::Verdict;

/// 2024-01-01 12:00, for PROCTIME() and CURRENT_TIMESTAMP in every run.
constexpr std::int64_t stoppedClock = (19'723 * microsPerDay) + (12 * microsPerHour);

/// Runs plans on one dataset, each once.
class Trial {
public:
    struct Outcome {
        Rows rows;
        /// Set if the run raised an error instead.
        std::optional<Message> error;
    };

    Trial(const std::vector<TablePtr>& tables, const Dataset& dataset, ExecutionOptions options)
        : options_(std::move(options)) {
        for (std::size_t i = 0; i < tables.size(); ++i) {
            rows_[tables[i]->name.toString()] =
                std::make_shared<const ColumnTable>(ColumnTable::fromRows(tables[i]->fields, dataset[i]));
        }
        options_.substituteRows = [this](const Table& table) { return rows_.at(table.name.toString()); };
    }
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;

    const Outcome& run(const Plan& plan) {
        const auto [entry, isNew] = outcomes_.try_emplace(plan);
        if (isNew) {
            try {
                entry->second.rows = sortedRows(*execute(plan, options_).rows);
            } catch (const Error& error) {
                entry->second.error = error.message();
            } catch (const std::logic_error& fault) {
                // A plan from Flink or from a file may have what planstep's own never do.
                entry->second.error = say("planstep's engine cannot run this plan: %1", fault.what());
            }
        }
        return entry->second;
    }

    /// Steps come in order, so no later one needs an earlier plan than this.
    void forgetAllBut(const Plan& first, const Plan& second) {
        std::erase_if(outcomes_, [&](const auto& entry) { return entry.first != first && entry.first != second; });
    }

private:
    ExecutionOptions options_;
    std::unordered_map<std::string, ColumnTablePtr> rows_;
    std::unordered_map<Plan, Outcome> outcomes_;
};

/// A check, and what its runs have shown.
struct Comparison : Check {
    bool wasCompared = false;
    bool hasDiffered = false;
    /// The first that a run raised.
    std::optional<Message> error;
    /// The smallest dataset so far on which they differ.
    std::optional<Dataset> counterexample;
    int shrinkings = 0;
    bool hasNotedError = false;
};

std::size_t rowCount(const Dataset& dataset) {
    return std::transform_reduce(dataset.begin(), dataset.end(), std::size_t{0}, std::plus{},
                                 [](const Rows& rows) { return rows.size(); });
}

class Verifier {
public:
    Verifier(const Query& query, const trace::Trace& trace, const VerifyOptions& options)
        : query_(query),
          trace_(trace),
          options_(options),
          tables_(tablesOf(query, trace)),
          execution_(executionOptions(query.settings, options.stop)) {
        execution_.startTime = stoppedClock;
        result_.verdicts.resize(trace.steps.size());
        result_.undetermined = whyUndetermined(*query.plan);
    }

    Verification run() {
        listChecks();
        const std::size_t generated = tables_.empty() ? 0 : options_.generatedDatasets;
        const std::optional<UsersTables> own = usersTables();
        const Sample first = own ? compareOnSample(*own, 1) : Sample{};
        DatasetGenerator generator(query_.plan, tables_);
        for (std::size_t done = 0; done < generated; ++done) {
            if (options_.onProgress) {
                options_.onProgress(static_cast<double>(done + 1) / static_cast<double>(generated + 1));
            }
            compareOnGenerated(generator.next());
        }
        if (own) {
            noteRowsUsed(*own, largestQuickSample(*own, first));
        }
        for (const Comparison& check : checks_) {
            if (check.counterexample) {
                result_.wrong.push_back({check.number, describe(check)});
                judge(check, Verdict::Wrong);
            } else if (check.hasDiffered) {
                judge(check, Verdict::Undone);
                result_.notes.push_back(
                    say("Step %1 (%2) changes some rows, but the final plan had the right ones each time.",
                        check.number, arg::rule(Verification::WrongStep{check.number}.in(trace_).rule)));
            } else if (check.wasCompared) {
                judge(check, Verdict::NoDifference);
            } else if (check.error) {
                leaveOut(check, *check.error);
            }
        }
        return std::move(result_);
    }

private:
    using UsersTables = std::vector<ColumnTablePtr>;

    struct Sample {
        double effort = 1;
        std::size_t rowsPerTable = 0;
        bool wasQuick = false;
    };

    void listChecks() {
        for (Check& check : checksOf(query_, trace_, result_.undetermined.has_value())) {
            if (options_.onlyUsersRules &&
                (check.number == 0 || !trace_.isOfUsersRule(trace_.steps[check.number - 1]))) {
                continue;
            }
            if (check.before) {
                checks_.push_back({std::move(check)});
            } else if (check.obstacle) {
                leaveOut(check, *check.obstacle);
            } else {
                judge(check, Verdict::Undetermined);
            }
        }
    }

    void judge(const Check& check, Verdict verdict) {
        if (check.number > 0) {
            result_.verdicts[check.number - 1] = verdict;
        }
    }

    void leaveOut(const Check& check, const Message& reason) {
        judge(check, Verdict::NotChecked);
        auto gap = std::ranges::find(result_.gaps, reason, &Verification::Gap::reason);
        if (gap == result_.gaps.end()) {
            gap = result_.gaps.insert(gap, {reason});
        }
        gap->numbers.push_back(check.number);
    }

    std::optional<UsersTables> usersTables() {
        UsersTables loaded;
        for (const TablePtr& table : tables_) {
            if (!loaded.emplace_back(loadRows(*table))) {
                result_.notes.push_back({"The rows of %1 cannot be read, so only generated tables were used.",
                                         {arg::table(table->name.name)}});
                return std::nullopt;
            }
        }
        return loaded;
    }

    Sample compareOnSample(const UsersTables& tables, double effort) {
        const auto start = std::chrono::steady_clock::now();
        const std::size_t most = affordableRows(*query_.plan, effort);
        Dataset dataset;
        for (const ColumnTablePtr& table : tables) {
            Rows& rows = dataset.emplace_back();
            for (std::size_t row = 0; row < std::min(table->rowCount(), most); ++row) {
                rows.push_back(table->rowAt(row));
            }
        }
        compareOn(dataset);
        return {effort, most, std::chrono::steady_clock::now() - start < options_.quickSample};
    }

    /// The first sample is small enough for a plan of cross joins, and most plans can afford far more.
    Sample largestQuickSample(const UsersTables& tables, Sample sample) {
        constexpr double growth = 8;
        const auto hasMore = [&](const ColumnTablePtr& table) { return table->rowCount() > sample.rowsPerTable; };
        while (
            sample.wasQuick && std::ranges::any_of(tables, hasMore) &&
            std::ranges::none_of(checks_, [](const Comparison& check) { return check.counterexample.has_value(); })) {
            sample = compareOnSample(tables, sample.effort * growth);
        }
        return sample;
    }

    void noteRowsUsed(const UsersTables& tables, const Sample& sample) {
        for (std::size_t i = 0; i < tables.size(); ++i) {
            if (tables[i]->rowCount() > sample.rowsPerTable) {
                result_.notes.push_back({"Of the %1 rows of %2, the first %3 were used.",
                                         {arg::count(tables[i]->rowCount()), arg::table(tables_[i]->name.name),
                                          arg::count(sample.rowsPerTable)}});
            }
        }
    }

    ColumnTablePtr loadRows(const Table& table) const {
        try {
            return table.source ? table.source->rows({.threads = execution_.threads, .stop = options_.stop}) : nullptr;
        } catch (const Error&) {
            return nullptr;
        }
    }

    /// Generated keys repeat on purpose, so a chain of joins or a recursion can make very many rows of few.
    void compareOnGenerated(Dataset dataset) {
        constexpr std::uint64_t mostWork = 20'000;
        while (true) {
            try {
                compareOn(dataset, mostWork);
                return;
            } catch (const TooMuchWork&) {
                if (rowCount(dataset) == 0) {
                    return;
                }
                std::ranges::for_each(dataset, [](Rows& rows) { rows.resize(rows.size() / 2); });
            }
        }
    }

    void compareOn(const Dataset& dataset, std::optional<std::uint64_t> workLimit = {}) {
        ExecutionOptions execution = execution_;
        execution.workLimit = workLimit;
        Trial trial(tables_, dataset, std::move(execution));
        std::optional<bool> isWrongInTheEnd;
        for (Comparison& check : checks_) {
            throwIfStopped(options_.stop);
            trial.forgetAllBut(check.before, check.after);
            const Trial::Outcome& before = trial.run(check.before);
            const Trial::Outcome& after = trial.run(check.after);
            if (before.error || after.error) {
                noteError(check, before, after);
                continue;
            }
            ++result_.comparisons;
            check.wasCompared = true;
            if (!compareRows(before.rows, after.rows, check.before->fields()).isEmpty()) {
                check.hasDiffered = true;
                isWrongInTheEnd = isWrongInTheEnd ? *isWrongInTheEnd : showsInTheEnd(trial);
                if (*isWrongInTheEnd) {
                    keepIfSmaller(check, dataset);
                }
            }
        }
    }

    /// A counterexample to Flink is to be one that fails there. Flink may undo a step's fault, or drop the plan that
    /// has it. True where that cannot be told.
    bool showsInTheEnd(Trial& trial) const {
        if (!trace_.isFromFlink() || !trace_.finalPlan || result_.undetermined) {
            return true;
        }
        const Trial::Outcome& right = trial.run(query_.plan);
        const Trial::Outcome& last = trial.run(trace_.nodes.plan(*trace_.finalPlan));
        return right.error || last.error || !compareRows(right.rows, last.rows, query_.plan->fields()).isEmpty();
    }

    void noteError(Comparison& check, const Trial::Outcome& before, const Trial::Outcome& after) {
        check.error = check.error.value_or(before.error ? *before.error : *after.error);
        if (before.error.has_value() != after.error.has_value() && !std::exchange(check.hasNotedError, true)) {
            result_.notes.push_back(
                {before.error ? "On some rows only the plan before step %1 (%2) fails: %3."
                              : "On some rows only the plan after step %1 (%2) fails: %3.",
                 {arg::count(check.number), arg::rule(Verification::WrongStep{check.number}.in(trace_).rule),
                  arg::of(before.error ? *before.error : *after.error)}});
        }
    }

    RowDifference differenceOn(const Comparison& check, const Dataset& dataset) const {
        Trial trial(tables_, dataset, execution_);
        const Trial::Outcome& before = trial.run(check.before);
        const Trial::Outcome& after = trial.run(check.after);
        return before.error || after.error || !showsInTheEnd(trial)
                   ? RowDifference{}
                   : compareRows(before.rows, after.rows, check.before->fields());
    }

    /// Shrinking ends at a minimal counterexample, which need not be the smallest; so several are tried.
    void keepIfSmaller(Comparison& check, const Dataset& dataset) const {
        constexpr int mostShrinkings = 12;
        if (check.shrinkings++ < mostShrinkings) {
            Dataset small = shrunk(check, dataset);
            if (!check.counterexample || rowCount(small) < rowCount(*check.counterexample)) {
                check.counterexample = std::move(small);
            }
        }
    }

    /// Leaves out ever shorter runs of rows, for as long as the plans still differ.
    Dataset shrunk(const Comparison& check, Dataset dataset) const {
        for (std::size_t before = rowCount(dataset) + 1; rowCount(dataset) < before;) {
            before = rowCount(dataset);
            for (Rows& rows : dataset) {
                for (auto run = std::ssize(rows); run > 0; run /= 2) {
                    for (std::ptrdiff_t first = 0; first < std::ssize(rows);) {
                        Rows kept = rows;
                        rows.erase(rows.begin() + first, rows.begin() + std::min(first + run, std::ssize(rows)));
                        if (differenceOn(check, dataset).isEmpty()) {
                            rows = std::move(kept);
                            first += run;
                        }
                    }
                }
            }
        }
        return dataset;
    }

    Counterexample describe(const Comparison& check) const {
        const auto table = [](const Fields& fields, const Rows& rows) {
            return std::make_shared<const ColumnTable>(ColumnTable::fromRows(fields, rows));
        };
        Fields fields = check.before->fields();
        for (std::size_t i = 0; check.isWhole && i < std::min(fields.size(), query_.columnNames.size()); ++i) {
            fields[i].name = query_.columnNames[i];
        }
        const RowDifference difference = differenceOn(check, *check.counterexample);
        // Flink's first plan may give a column another type than planstep does.
        Fields afterFields = check.after->fields();
        for (std::size_t i = 0; i < std::min(fields.size(), afterFields.size()); ++i) {
            afterFields[i].name = fields[i].name;
        }
        Counterexample example{.missingRows = table(fields, difference.missing),
                               .extraRows = table(afterFields, difference.extra),
                               .script = reproducingScript(query_, tables_, *check.counterexample)};
        for (std::size_t i = 0; i < tables_.size(); ++i) {
            example.tables.push_back({tables_[i]->name.name, table(tables_[i]->fields, (*check.counterexample)[i])});
        }
        return example;
    }

    const Query& query_;
    const trace::Trace& trace_;
    const VerifyOptions& options_;
    std::vector<TablePtr> tables_;
    ExecutionOptions execution_;
    std::vector<Comparison> checks_;
    Verification result_;
};

}  // namespace

Verification verifySteps(const Query& query, const trace::Trace& trace, const VerifyOptions& options) {
    return Verifier(query, trace, options).run();
}

}  // namespace planstep
