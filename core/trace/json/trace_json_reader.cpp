#include <algorithm>
#include <utility>

#include "core/plan/well_formed.h"
#include "core/trace/describing.h"
#include "core/trace/json/plan_reader.h"
#include "core/trace/json/trace_json.h"
#include "core/trace/json/trace_validation.h"
#include "core/trace/step_sentences.h"
#include "core/types/error.h"

namespace planstep::trace {
namespace {

/// The plan of a node from the probe, or else an `Opaque` with what the probe says of it.
Plan orOpaque(const Plan& plan, const PlanReader::Given& given, const Plans& inputs) {
    const auto agree = [](const Field& ours, const Field& flinks) {
        // Flink counts in an INT in some buffers. What reads the column is checked against our type in any case.
        return holdsSameValues(ours.type, flinks.type) || (ours.type.isInteger() && flinks.type.isInteger());
    };
    if (plan && std::ranges::equal(plan->fields(), given.columns, agree)) {
        return plan;
    }
    Opaque opaque{given.notation, given.columns, given.tableName, given.passesRowsOn};
    opaque.passesRowsOn = opaque.passesRowsOn && isWellFormed(opaque, inputs);
    const std::optional<ChangelogMode> mode = ChangelogMode::parse(given.changelog);
    return makeNode(std::move(opaque), inputs, mode ? Convention::Physical : Convention::Logical, mode);
}

class TraceReader : public StructReader<TraceReader> {
public:
    Trace run(const Json& json, const TablesAtHand& atHand) {
        readMember(json, "scripts", trace_.scripts);
        readMember(json, "query", trace_.query);
        requirePlace(trace_, trace_.query);
        plans_.emplace(json, trace_, atHand ? atHand(trace_) : Catalog());
        trace_.basis = plans_->basis();
        for (const Json& node : listIn(json, "nodes")) {
            addNode(node);
        }
        readMembers(json, trace_);
        return std::move(trace_);
    }

    using StructReader::read;

    template <std::size_t Index = 0>
    void read(const Json& json, VariableValue& value) {
        if constexpr (Index == std::variant_size_v<VariableValue>) {
            require(false, "a variable's value");
        } else if (json.is_object() && json.contains(format::valueTypes[Index])) {
            read(json[format::valueTypes[Index]], value.emplace<Index>());
        } else {
            read<Index + 1>(json, value);
        }
    }

    void read(const Json& json, CodeLine& line) {
        require(json.is_array() && json.size() == 4, "a line of a rule");
        auto part = json.begin();
        for (int* number : {&line.file, &line.line, &line.depth, &line.eventsBefore}) {
            read(*part++, *number);
        }
    }

    void read(const Json& json, Event& event) {
        readMembers(json, event);
        if (const auto typed = json.find("typed"); typed != json.end()) {
            event.value = described(*typed);
        }
    }

    /// The probe names a node, and leaves the words to planstep.
    void read(const Json& json, Message::Argument& argument) {
        readMembers(json, argument);
        if (const auto node = json.find("node"); node != json.end()) {
            argument.text = labelOf(static_cast<NodeId>(position(*node, trace_.nodes.size())), trace_);
        }
    }

private:
    void addNode(const Json& json) {
        Node node;
        readMembers(json, node);
        shapes_.add(node);
        Plans inputs;
        for (const NodeId input : node.inputs) {
            inputs.push_back(trace_.nodes.plan(input));
        }
        const auto op = json.find("operator");
        Plan plan = op != json.end() ? plans_->node(*op, inputs) : nullptr;
        const std::shared_ptr<const PlanReader::Given> given = op != json.end() ? plans_->given(*op) : nullptr;
        if (!given) {
            trace_.nodes.add(std::move(node), std::move(plan));
            return;
        }
        Nodes::Links links{node.inputs, node.subqueries};
        auto describer = [given, estimated = std::move(node)](const Plan& typed) {
            Node full = describe(*typed, nullptr);
            full.notation = given->notation;
            std::tie(full.rows, full.ownCost, full.totalCost) =
                std::tie(estimated.rows, estimated.ownCost, estimated.totalCost);
            return full;
        };
        trace_.nodes.add(orOpaque(plan, *given, inputs), std::move(links),
                         std::make_shared<Nodes::Describer::element_type>(std::move(describer)));
    }

    /// A variable from the probe: expressions or columns, which read the rows of some nodes side by side.
    VariableValue described(const Json& json) {
        std::vector<NodeId> reads;
        readMember(json, "reads", reads);
        if (!row_ || reads != rowReads_) {
            Fields row;
            for (const NodeId id : reads) {
                require(std::cmp_less(id, trace_.nodes.size()), "a node");
                const Fields& fields = trace_.nodes.plan(id)->fields();
                row.insert(row.end(), fields.begin(), fields.end());
            }
            const int leftWidth =
                reads.size() == 2 ? trace_.nodes.plan(reads[0])->width() : static_cast<int>(row.size());
            row_.emplace(std::move(row), leftWidth, nullptr);
            rowReads_ = std::move(reads);
        }
        try {
            if (Expr expr; plans_->readMember(json, "expression", expr)) {
                return (*row_)(expr);
            }
            if (Exprs exprs; plans_->readMember(json, "expressions", exprs)) {
                return (*row_)(exprs);
            }
        } catch (const Error&) {
            return std::string("(an expression that planstep cannot read)");
        }
        if (std::vector<int> columns; readMember(json, "columns", columns)) {
            return (*row_)(columns);
        }
        std::vector<std::vector<int>> groups;
        require(readMember(json, "groups", groups), "a variable's value");
        return (*row_)(groups);
    }

    Trace trace_;
    std::optional<PlanReader> plans_;
    PlanShapes shapes_;
    /// That of the last variable, which the next mostly shares.
    std::optional<RowDescriber> row_;
    std::vector<NodeId> rowReads_;
};

Json parse(std::string_view text) {
    try {
        return Json::parse(text);
    } catch (const Json::exception&) {
        throw Error(beginsAsTrace(text)
                        ? say("the trace is damaged: it is cut short, holds several queries, or is not valid JSON")
                        : say("this is not a planstep trace"));
    }
}

}  // namespace

Trace fromJson(std::string_view json, const TablesAtHand& atHand) {
    const Json document = parse(json);
    if (!document.is_object() || !document.contains("format") || document["format"] != format::name) {
        throw Error(say("this is not a planstep trace"));
    }
    if (!document.contains("version") || !document["version"].is_number_unsigned()) {
        throw Error(say("the trace is damaged: it has no version"));
    }
    if (const auto version = document["version"].get<std::uint64_t>(); version > formatVersion) {
        throw Error(
            say("the trace has format version %1, and this planstep reads up to version %2: use a newer planstep",
                version, formatVersion));
    }
    Trace trace = TraceReader().run(document, atHand);
    validate(trace);
    for (Step& step : trace.steps) {
        if (step.kind == StepKind::Firing && step.sentence.isEmpty() && trace.isFromFlink()) {
            step.sentence = describeFiring(step, trace);
        }
    }
    return trace;
}

bool beginsAsTrace(std::string_view text) {
    constexpr std::size_t reach = 64;
    std::string start(text.substr(0, reach));
    std::erase_if(start, [](char byte) { return static_cast<unsigned char>(byte) <= ' '; });
    return start.find(R"("format":")" + std::string(format::name) + '"') != std::string::npos;
}

}  // namespace planstep::trace
