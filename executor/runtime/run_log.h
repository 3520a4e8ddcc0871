#pragma once

#include <initializer_list>
#include <map>
#include <set>

#include <functional>
#include "core/storage/changes/encoded_rows.h"
#include "core/trace/runs/run_record.h"

namespace planstep::engine {

class OperatorLog;

/// Writes the record of a run on one thread, a step at a time.
class RunRecorder {
public:
    RunRecorder(Plan plan, TimeZone zone);

    int addOperator(Path path, const Plan& node);
    /// False once the record is full.
    bool isOn() const { return !record_.isCut; }
    /// The steps from here on follow from another event. The record ends only between two.
    void nextEvent();

    void begin(int op);
    trace::RunStep& step() { return step_; }
    /// Makes a fact of the step's input and of `causes`. At a table, it is an event.
    trace::FactId addFact(std::vector<trace::FactId> causes);
    /// Gives each change that the step sent its fact, and keeps the step.
    const trace::RunStep& end();

    /// For the batch engine, whose operators call each other: the step of `op`, which begins if another's is open.
    trace::RunStep& stepOf(int op);
    /// `from` delivers a row, and `deliver` hands it to `to`, if there is such an operator.
    void passOn(int from, std::string row, const OperatorLog* to, const std::function<void()>& deliver);
    void endOpenStep();

    trace::RunRecord& record() { return record_; }

private:
    friend class OperatorLog;

    trace::RunRecord record_;
    TimeZone zone_;
    trace::RunStep step_;
    bool isOpen_ = false;
    /// How many calls of `passOn` are under way.
    int depth_ = 0;
    std::size_t event_ = 0;
    std::size_t changes_ = 0;
    /// By the position of a change among those that the step sends.
    std::multimap<std::size_t, trace::FactId> blamed_;
};

/// An operator's way to say what it does. When nobody watches, each call costs one test.
class OperatorLog {
public:
    /// A row in pieces.
    using Row = std::initializer_list<std::string_view>;

    OperatorLog() = default;
    OperatorLog(RunRecorder* recorder, int op) : recorder_(recorder), op_(op) {}

    explicit operator bool() const { return recorder_ != nullptr && recorder_->isOn(); }

    /// Gives its number, which is the same for the same name.
    int addTable(const Message& name, Fields fields);
    /// The row follows from the step's input, and from `cause`.
    trace::FactId add(int table, Row row, trace::FactId cause = trace::noFact) {
        return *this ? edit(table, row, true, cause) : trace::noFact;
    }
    /// These give the fact of a row that was added.
    trace::FactId remove(int table, Row row) { return *this ? edit(table, row, false, trace::noFact) : trace::noFact; }
    trace::FactId find(int table, Row row) { return *this ? factOf(table, row) : trace::noFact; }
    /// The change that the step sends at that position follows from the fact.
    void blame(std::size_t position, trace::FactId fact) {
        if (fact != trace::noFact) {
            recorder_->blamed_.emplace(position, fact);
        }
    }

    /// Timers are a table of their own. Several at one time are one.
    void setTimer(std::int64_t milliseconds);
    void clearTimer(std::int64_t milliseconds);

    /// Adds the sentence that `make` gives.
    template <class Make>
    void tell(const Make& make) {
        if (*this) {
            addSentence(make());
        }
    }
    void noteKey(std::string_view key, const Fields& fields) {
        if (*this) {
            setKey(key, fields);
        }
    }
    /// As a sentence shows them.
    Message::Argument key() const;
    Message::Argument time(std::int64_t milliseconds) const;

    RunRecorder& recorder() const { return *recorder_; }
    int op() const { return op_; }

private:
    trace::FactId edit(int table, Row row, bool adds, trace::FactId cause);
    trace::FactId factOf(int table, Row row);
    void editTimer(std::int64_t milliseconds, bool adds);
    void addSentence(const Message& sentence);
    void setKey(std::string_view key, const Fields& fields);
    trace::RunOperator& described() const { return recorder_->record_.operators[op_]; }

    RunRecorder* recorder_ = nullptr;
    int op_ = 0;
    /// For each table, the facts of each row's copies.
    std::vector<RowMap<std::vector<trace::FactId>>> facts_;
    std::multiset<std::int64_t> timers_;
    std::optional<int> timerTable_;
};

/// `(3, amber)`, for a sentence.
Message::Argument rowArgument(std::string_view row, const Fields& fields);
Fields fieldsAt(const Fields& fields, const std::vector<int>& columns);

}  // namespace planstep::engine
