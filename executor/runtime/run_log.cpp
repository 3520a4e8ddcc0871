#include "executor/runtime/run_log.h"

#include <algorithm>

#include "core/trace/runs/run_inquiries.h"
#include "core/types/limits.h"
#include "core/types/nested/elements.h"

namespace planstep::engine {
namespace {

std::string wholeRow(OperatorLog::Row pieces) {
    std::string row;
    for (const std::string_view piece : pieces) {
        row += piece;
    }
    return row;
}

}  // namespace

RunRecorder::RunRecorder(Plan plan, TimeZone zone) : record_{.plan = std::move(plan)}, zone_(zone) {}

int RunRecorder::addOperator(Path path, const Plan& node) {
    const auto isZoned = [](const Field& field) {
        return field.type.isTimeAttribute() && field.type.id == TypeId::TimestampLtz;
    };
    const Fields& fields = node->inputs().empty() ? node->fields() : node->input()->fields();
    DataType timeType =
        DataType::of(std::ranges::any_of(fields, isZoned) ? TypeId::TimestampLtz : TypeId::Timestamp, 3);
    const auto event =
        std::ranges::find(fields, TimeAttribute::Event, [](const Field& field) { return field.type.timeAttribute; });
    timeType.id = event != fields.end() ? event->type.id : timeType.id;
    timeType.shownIn = zone_;
    record_.operators.push_back({.path = std::move(path), .node = node, .timeType = timeType});
    return static_cast<int>(record_.operators.size()) - 1;
}

void RunRecorder::nextEvent() {
    record_.isCut = changes_ >= limits::recordedChanges;
    event_ += !record_.steps.empty() && record_.steps.back().event == event_ ? 1 : 0;
}

void RunRecorder::begin(int op) {
    step_ = {.op = op, .event = event_};
    isOpen_ = true;
    blamed_.clear();
}

trace::FactId RunRecorder::addFact(std::vector<trace::FactId> causes) {
    causes.push_back(step_.received ? step_.received->fact : trace::noFact);
    std::erase(causes, trace::noFact);
    if (causes.size() == 1) {
        return causes.front();
    }
    const bool isEvent = causes.empty() && record_.operators[step_.op].node->inputs().empty();
    record_.facts.push_back({isEvent ? std::optional(record_.steps.size()) : std::nullopt, std::move(causes)});
    return static_cast<trace::FactId>(record_.facts.size()) - 1;
}

const trace::RunStep& RunRecorder::end() {
    for (std::size_t position = 0; position < step_.sent.size(); ++position) {
        std::vector<trace::FactId> causes;
        const auto [first, last] = blamed_.equal_range(position);
        std::transform(first, last, std::back_inserter(causes), [](const auto& entry) { return entry.second; });
        step_.sent[position].fact = addFact(std::move(causes));
    }
    isOpen_ = false;
    changes_ += std::max<std::size_t>(step_.sent.size(), 1);
    return record_.steps.emplace_back(std::move(step_));
}

trace::RunStep& RunRecorder::stepOf(int op) {
    if (!isOpen_ || step_.op != op) {
        endOpenStep();
        if (depth_ == 0) {
            nextEvent();
        }
        begin(op);
    }
    return step_;
}

void RunRecorder::endOpenStep() {
    if (!isOpen_) {
        return;
    }
    if (step_.sentence.isEmpty()) {
        const NodeKind kind = record_.operators[step_.op].node->kind();
        step_.sentence = !step_.received ? (kind == NodeKind::Scan ? say("It reads a row.") : say("It delivers a row."))
                         : !step_.sent.empty()    ? say("It passes the row on.")
                         : kind == NodeKind::Calc ? say("The row fails the condition.")
                                                  : say("It takes the row in.");
    }
    end();
}

void RunRecorder::passOn(int from, std::string row, const OperatorLog* to, const std::function<void()>& deliver) {
    stepOf(from).sent.push_back({.row = row});
    endOpenStep();
    if (to != nullptr) {
        begin(to->op());
        step_.received = trace::Change{.row = std::move(row)};
        step_.input = static_cast<int>(record_.operators[from].path.back());
    }
    ++depth_;
    try {
        deliver();
    } catch (...) {
        // A limit ends its input this way.
        --depth_;
        throw;
    }
    --depth_;
    endOpenStep();
}

int OperatorLog::addTable(const Message& name, Fields fields) {
    if (recorder_ == nullptr) {
        return 0;
    }
    const std::vector<trace::StateTable>& tables = described().tables;
    if (const auto known = std::ranges::find(tables, name, &trace::StateTable::name); known != tables.end()) {
        return static_cast<int>(known - tables.begin());
    }
    for (Field& field : fields) {
        field.type.shownIn = recorder_->zone_;
    }
    described().tables.push_back({name, std::move(fields)});
    facts_.emplace_back();
    return static_cast<int>(facts_.size()) - 1;
}

trace::FactId OperatorLog::edit(int table, Row row, bool adds, trace::FactId cause) {
    trace::RunStep& step = recorder_->stepOf(op_);
    std::string whole = wholeRow(row);
    std::vector<trace::FactId>& copies = facts_[table][whole];
    if (!adds && copies.empty()) {
        throw std::logic_error("an operator removes a row of state that it never added");
    }
    const trace::FactId fact = adds ? copies.emplace_back(recorder_->addFact({cause})) : copies.front();
    if (!adds) {
        copies.erase(copies.begin());
    }
    step.edits.push_back({table, adds, std::move(whole)});
    return fact;
}

trace::FactId OperatorLog::factOf(int table, Row row) {
    const std::vector<trace::FactId>& copies = facts_[table][wholeRow(row)];
    return copies.empty() ? trace::noFact : copies.front();
}

void OperatorLog::setTimer(std::int64_t milliseconds) {
    if (*this && !timers_.contains(milliseconds)) {
        editTimer(milliseconds, true);
    }
    if (*this) {
        timers_.insert(milliseconds);
    }
}

void OperatorLog::clearTimer(std::int64_t milliseconds) {
    if (*this) {
        timers_.erase(timers_.find(milliseconds));
    }
    if (*this && !timers_.contains(milliseconds)) {
        editTimer(milliseconds, false);
    }
}

void OperatorLog::editTimer(std::int64_t milliseconds, bool adds) {
    if (!timerTable_) {
        timerTable_ = addTable(say("Timers"), {{"time", described().timeType}});
    }
    std::string row;
    nested::appendNumber<std::int64_t>(row, milliseconds * 1'000);
    recorder_->step_.edits.push_back({*timerTable_, adds, std::move(row)});
}

void OperatorLog::addSentence(const Message& sentence) {
    // One watermark can close very many windows.
    constexpr std::size_t longestText = 300;
    Message& whole = recorder_->stepOf(op_).sentence;
    if (whole.isEmpty()) {
        whole = sentence;
    } else if (whole.toString().size() < longestText) {
        whole = say("%1 %2", whole, sentence);
    }
}

void OperatorLog::setKey(std::string_view key, const Fields& fields) {
    recorder_->stepOf(op_).key = trace::rowText(key, fields);
}

Message::Argument OperatorLog::key() const { return arg::code("(" + recorder_->step_.key + ")"); }

Message::Argument OperatorLog::time(std::int64_t milliseconds) const {
    return arg::text(trace::timeText(milliseconds, described().timeType));
}

Message::Argument rowArgument(std::string_view row, const Fields& fields) {
    return arg::code("(" + trace::rowText(row, fields) + ")");
}

Fields fieldsAt(const Fields& fields, const std::vector<int>& columns) {
    Fields chosen;
    std::ranges::transform(columns, std::back_inserter(chosen), [&](int column) { return fields[column]; });
    return chosen;
}

}  // namespace planstep::engine
