#include "ui/render/plain/trace_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/trace/trace_text.h"
#include "core/types/error.h"
#include "core/types/text/json_writer.h"
#include "ui/render/plain/contest.h"
#include "ui/render/plain/equivalence_groups.h"
#include "ui/render/plain/folding.h"
#include "ui/render/plain/plain_text.h"
#include "ui/render/plain/position.h"
#include "ui/render/plain/shown_value.h"
#include "ui/render/plain/step_changes.h"

namespace planstep::ui {
namespace {

constexpr std::array roleNames{"untouched", "matched", "replaced", "new", "lifted", "differs"};
constexpr std::array fateNames{"kept", "added", "dropped"};
constexpr std::array provenanceNames{"derived", "measured", "set by the author", "assumed"};

template <class Enum, std::size_t Size>
const char* nameIn(const std::array<const char*, Size>& names, Enum value) {
    return names.at(static_cast<std::size_t>(value));
}

/// Writes what the scripts in resources/page show of one trace. Each node is written once. The page unfolds a plan
/// from its root as `unfold` does, so a step lists only the places that it marks.
class QueryWriter {
public:
    QueryWriter(const trace::Trace& trace, const JobToken& stop) : trace_(trace), stop_(stop) {}

    std::string run() {
        json_.beginObject();
        text("planner", trace_.planner);
        json_.key("streaming").boolean(trace_.streaming);
        json_.key("maxPlacedNodes").number(maxPlacedNodes);
        json_.key("firstPlan").number(trace_.firstPlan);
        json_.key("lastPlan").number(planAt(trace_, {outcomeOf(trace_)}));
        if (!trace_.finalPlan) {
            json_.key("failure").string(visibleLines(trace_.failure));
        }
        writeSql();
        texts("phases", trace_.phases);
        list("notices", trace_.notices, [&](const trace::Notice& notice) { text(notice.message.toString()); });
        objects("rules", trace_.rules, [&](const trace::RuleInfo& rule) { write(rule); });
        objects("nodes", trace_.nodes.ids(), [&](trace::NodeId id) { write(trace_.nodes[id]); });
        objects("steps", trace_.steps, [&](const trace::Step& step) { write(step); });
        objects("contests", contestsOf(trace_), [&](const Contest& contest) { write(contest); });
        return json_.endObject().take();
    }

private:
    void text(std::string_view value) { json_.string(visibleText(value)); }

    /// Here and below, what is empty is left out.
    void text(std::string_view key, std::string_view value) {
        if (!value.empty()) {
            json_.key(key);
            text(value);
        }
    }

    template <class Items, class WriteItem>
    void array(const Items& items, const WriteItem& writeItem) {
        json_.beginArray();
        for (const auto& item : items) {
            throwIfStopped(stop_);
            writeItem(item);
        }
        json_.endArray();
    }

    template <class Items, class WriteItem>
    void list(std::string_view key, const Items& items, const WriteItem& writeItem) {
        if (!items.empty()) {
            json_.key(key);
            array(items, writeItem);
        }
    }

    template <class Items, class WriteMembers>
    void objects(std::string_view key, const Items& items, const WriteMembers& writeMembers) {
        list(key, items, [&](const auto& item) {
            json_.beginObject();
            writeMembers(item);
            json_.endObject();
        });
    }

    void texts(std::string_view key, const std::vector<std::string>& values) {
        list(key, values, [&](const std::string& value) { text(value); });
    }

    void numbers(std::string_view key, const std::vector<int>& values) {
        list(key, values, [&](int value) { json_.number(value); });
    }

    bool isInQuery(const trace::Place& place) const {
        const std::optional<trace::Place>& query = trace_.query;
        return query && place.script == query->script && place.begin >= query->begin && place.end <= query->end;
    }

    /// In pieces, cut wherever a mark may begin or end, so that the page need not count bytes.
    void writeSql() {
        if (!trace_.query) {
            return;
        }
        cuts_ = {trace_.query->begin, trace_.query->end};
        for (const trace::NodeId id : trace_.nodes.ids()) {
            for (const trace::Expression& conjunct : trace_.nodes[id].conjuncts) {
                if (conjunct.place && isInQuery(*conjunct.place)) {
                    cuts_.insert(cuts_.end(), {conjunct.place->begin, conjunct.place->end});
                }
            }
        }
        std::ranges::sort(cuts_);
        cuts_.erase(std::ranges::unique(cuts_).begin(), cuts_.end());
        const std::string sql = maskedQuery(trace_);
        json_.key("sql").beginArray();
        for (std::size_t i = 1; i < cuts_.size(); ++i) {
            json_.string(visibleLines(sql.substr(cuts_[i - 1] - cuts_.front(), cuts_[i] - cuts_[i - 1])));
        }
        json_.endArray();
    }

    double pieceAt(std::size_t byte) const {
        return static_cast<double>(std::ranges::lower_bound(cuts_, byte) - cuts_.begin());
    }

    void write(const trace::RuleInfo& rule) {
        text("name", rule.name);
        text("summary", rule.summary);
        texts("formerNames", rule.formerNames);
        json_.key("isFlinks").boolean(rule.isFlinks);
    }

    void write(const trace::Node& node) {
        text("title", node.title);
        text("table", node.table);
        text("notation", node.notation.toString());
        list("conjuncts", node.conjuncts, [&](const trace::Expression& conjunct) { text(conjunct.readable); });
        texts("details", node.details);
        text("changelog", node.changelog);
        numbers("inputs", node.inputs);
        numbers("subqueries", node.subqueries);
        if (node.rows) {
            text("rows", typesetRoughly(node.rows->value));
            json_.key("estimate").beginObject();
            write(trace::Event{node.rows->name, *node.rows});
            json_.endObject();
        }
        objects("ownCost", node.ownCost, [&](const Formula& part) { write(trace::Event{part.name, part}); });
        write("totalCost", node.totalCost);
    }

    /// Each part as a number and as text.
    void write(std::string_view key, const std::optional<Cost>& cost) {
        if (cost) {
            list(key, std::array{cost->cpu, cost->memory, cost->network, cost->io, cost->rows},
                 [&](double part) { json_.beginArray().number(part).string(typesetQuantity(part)).endArray(); });
        }
    }

    void write(const trace::Event& event) {
        text("name", event.name);
        if (event.isStage()) {
            json_.key("isStage").boolean(true);
            return;
        }
        const ShownValue shown = shownValue(trace_, *event.value);
        text("brief", shown.brief);
        text("provenance", shown.provenance ? nameIn(provenanceNames, *shown.provenance) : "");
        texts("lines", shown.lines);
        if (shown.table != nullptr) {
            texts("header", shown.table->header);
            list("rows", shown.table->rows, [&](const std::vector<std::string>& cells) {
                array(cells, [&](const std::string& cell) { text(cell); });
            });
        }
    }

    void write(const trace::Step& step) {
        text("kind", trace::nameOf(step.kind));
        text("phase", step.phase);
        text("rule", step.rule);
        text("sentence", step.sentence.toString());
        json_.key("before").number(step.before).key("after").number(step.after);
        StepChanges changes = changesOf(trace_, step);
        std::vector<SqlMark> sqlMarks = sqlMarksOf(trace_, changes);
        std::erase_if(sqlMarks, [&](const SqlMark& mark) { return !isInQuery(mark.place); });
        objects("sqlMarks", sqlMarks, [&](const SqlMark& mark) {
            json_.key("begin").number(pieceAt(mark.place.begin)).key("end").number(pieceAt(mark.place.end));
            json_.key("isStrong").boolean(mark.isStrong);
        });
        const auto [topBefore, topAfter] = topsOfChange(step, changes);
        json_.key("topBefore").number(topBefore).key("topAfter").number(topAfter);
        writeMarks("marksBefore", changes.before);
        writeMarks("marksAfter", changes.after);
        objects("events", step.events, [&](const trace::Event& event) { write(event); });
        writeGroups(step);
        if (step.search) {
            json_.key("search").beginObject().key("subject").number(step.search->subject);
            json_.key("chosen").boolean(step.search->chosen);
            text("candidate", candidateText(trace_, step));
            text("decidedBy", step.search->decidedBy);
            write("ownCost", step.search->ownCost);
            write("totalCost", step.search->totalCost);
            json_.endObject();
        }
    }

    void writeMarks(std::string_view key, const PlacedNodes& nodes) {
        json_.key(key).beginArray();
        for (int at = 0; at < std::ssize(nodes); ++at) {
            std::vector<int> changed;
            for (int i = 0; i < std::ssize(nodes[at].changedConjuncts); ++i) {
                if (nodes[at].changedConjuncts[i]) {
                    changed.push_back(i);
                }
            }
            if (nodes[at].role != NodeRole::Untouched || !changed.empty()) {
                json_.beginObject().key("at").number(at).key("role").string(nameIn(roleNames, nodes[at].role));
                numbers("changed", changed);
                json_.endObject();
            }
        }
        json_.endArray();
    }

    /// The groups from each stage on at which they change. The whole step counts as a stage after the last.
    void writeGroups(const trace::Step& step) {
        std::vector<std::pair<int, std::vector<EquivalenceGroup>>> changes;
        const int stages = static_cast<int>(stagesOf(step).size());
        for (int stage = 0; stage <= stages; ++stage) {
            auto groups = groupsOf(trace_, step, stage < stages ? stage : Position::wholeStep);
            if (changes.empty() ? !groups.empty() : groups != changes.back().second) {
                changes.emplace_back(stage, std::move(groups));
            }
        }
        objects("groupsByStage", changes, [&](const auto& change) {
            json_.key("stage").number(change.first);
            objects("groups", change.second, [&](const EquivalenceGroup& group) { write(group); });
        });
    }

    void write(const EquivalenceGroup& group) {
        text("outcome", !group.isSettled ? "" : (group.isRewritten() ? "rewritten" : "unchanged"));
        objects("columns", group.columns, [&](const trace::ColumnRef& column) {
            text("text", columnText(column));
            json_.key("fromRight").boolean(column.fromRight);
        });
        objects("equalities", group.equalities, [&](const EquivalenceGroup::Equality& equality) {
            json_.key("first").number(equality.first).key("second").number(equality.second);
            text("fate", nameIn(fateNames, equality.fate));
        });
    }

    void write(const Contest& contest) {
        json_.key("subject").number(contest.subject).key("choice").number(contest.choice);
        text("demand", contest.demand);
        numbers("entries", contest.entries);
    }

    const trace::Trace& trace_;
    const JobToken& stop_;
    JsonWriter json_;
    std::vector<std::size_t> cuts_;
};

}  // namespace

void TracePage::add(const trace::Trace& trace, const JobToken& stop) {
    const std::string json = QueryWriter(trace, stop).run();
    queries_ += isEmpty() ? "" : ",\n";
    // Only a `<` can end the element that holds the data, and JSON has it only within strings.
    for (const char byte : json) {
        queries_ += byte == '<' ? std::string_view("\\u003c") : std::string_view(&byte, 1);
    }
}

std::string TracePage::html() const { return fmt::format("{}[{}]{}", pageBeforeData, queries_, pageAfterData); }

}  // namespace planstep::ui
