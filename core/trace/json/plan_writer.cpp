#include "core/trace/json/plan_writer.h"

#include <algorithm>

#include "core/catalog/settings.h"
#include "core/sql/parser/type_names.h"
#include "core/types/text/byte_codes.h"
#include "core/types/text/secrets.h"
#include "core/types/value_text.h"

namespace planstep::trace {
namespace {

/// Those of the options that hold no secret.
template <class Options>
std::map<std::string, std::string> withoutSecrets(const Options& options) {
    std::map<std::string, std::string> harmless;
    for (const auto& [key, value] : options) {
        if (const std::string statement = setStatement(key, value); maskSecrets(statement) == statement) {
            harmless.emplace(key, value);
        }
    }
    return harmless;
}

}  // namespace

int PlanWriter::List::add(std::string text) {
    const auto [entry, isNew] = positions.try_emplace(std::move(text), static_cast<int>(items.size()));
    if (isNew) {
        items.push_back(&entry->first);
    }
    return entry->second;
}

void PlanWriter::List::writeTo(JsonWriter& out) const {
    out.beginArray();
    for (const std::string* item : items) {
        out.token(*item);
    }
    out.endArray();
}

PlanWriter::PlanWriter(const Trace& trace) : trace_(trace) {
    for (const NodeId id : trace.nodes.ids()) {
        ids_.emplace(trace.nodes.plan(id).get(), id);
    }
}

template <class Write>
std::string PlanWriter::aside(const Write& writeIt) {
    JsonWriter enclosing = std::exchange(json, {});
    writeIt();
    return std::exchange(json, std::move(enclosing)).take();
}

int PlanWriter::operatorOf(NodeId id) {
    const planstep::Node& node = *trace_.nodes.plan(id);
    return operators_.add(aside([&] {
        json.beginObject().key("operator").string(nameOf(node.kind()));
        writeMember("physical", node.convention() == Convention::Physical);
        if (node.streams()) {
            writeMember("changelog", node.changelog().toString());
        }
        withOperatorType(node.kind(), [&]<class Operator>() { writeMember("members", node.to<Operator>().op()); });
        json.endObject();
    }));
}

void PlanWriter::finish(JsonWriter& out) {
    out.key("basis").token(aside([this] { writeBasis(); }));
    out.key("tables").beginArray();
    for (const TablePtr& table : tables_) {
        out.token(aside([&] { writeTable(*table); }));
    }
    expressions_.writeTo(out.endArray().key("expressions"));
    operators_.writeTo(out.key("operators"));
}

void PlanWriter::writeBasis() {
    const Basis& basis = trace_.basis;
    json.beginObject();
    writeMember("scope", basis.catalog.qualify({""}));
    writeMember("tables", basis.catalog.tables());
    json.key("views").beginArray();
    for (const ViewPtr& view : basis.catalog.views()) {
        write(*view);
    }
    json.endArray();
    writeMember("settings", withoutSecrets(basis.settings));
    writeMember("statistics", basis.statistics);
    json.endObject();
}

void PlanWriter::writeTable(const Table& table) {
    json.beginObject();
    writeMembers(table);
    writeMember("connector", table.connector());
    writeMember("format", table.format());
    writeMember("hints", withoutSecrets(table.hintedOptions));
    if (const auto* partitions = table.source && !table.partitionKeys.empty() ? table.source->partitions() : nullptr) {
        writeMember("partitions", *partitions);
    }
    json.endObject();
}

void PlanWriter::write(const TablePtr& table) {
    const auto position = std::ranges::find(tables_, table) - tables_.begin();
    if (position == std::ssize(tables_)) {
        tables_.push_back(table);
    }
    write(position);
}

void PlanWriter::write(const Plan& plan) { write(ids_.at(plan.get())); }

void PlanWriter::write(const DataType& type) {
    write(sql::exactTypeName(type).append(timeAttributeMarks[static_cast<std::size_t>(type.timeAttribute)]));
}

void PlanWriter::write(const Decimal& number) { write(number.toString()); }

void PlanWriter::write(const Duration& duration) { write(duration.milliseconds); }

void PlanWriter::write(const Value& value) {
    if (value.isNull()) {
        json.token("null");
    } else if (value.isBoolean()) {
        write(value.boolean());
    } else if (value.isInteger()) {
        write(value.integer());
    } else if (value.isString()) {
        write(value.string());
    } else if (value.isBytes()) {
        json.beginObject().key("bytes").string(hexOf(value.bytes())).endObject();
    } else {
        json.beginObject().key(value.isReal() ? "real" : "decimal");
        json.string(value.isReal() ? formatDouble(value.real()) : value.decimal().toString()).endObject();
    }
}

void PlanWriter::write(const RangeSet& values) { write(values.ranges()); }

void PlanWriter::write(Op op) { json.string(functionOf(op).name); }

void PlanWriter::write(AggregateFunction function) { json.string(nameOf(function)); }

void PlanWriter::write(const SourceSpan& sql) { write(sql ? maskSecrets(std::string(sql.text())) : std::string()); }

void PlanWriter::write(const Expr& expr) {
    if (expr) {
        write(expressions_.add(aside([&] { writeExpression(expr); })));
    } else {
        json.token("null");
    }
}

void PlanWriter::writeExpression(const Expr& expr) {
    json.beginObject();
    switch (expr.kind()) {
        case ExprKind::Column: writeMember("column", expr.index()); break;
        case ExprKind::Literal: writeMember("literal", expr.value()); break;
        case ExprKind::Call: json.key("call").string(expr.function().name); break;
        case ExprKind::Search: writeMember("search", expr.sarg()); break;
        case ExprKind::OuterColumn: writeMember("outer", expr.asOuterColumn()); break;
        case ExprKind::Subquery: writeMember("subquery", expr.asSubquery()); break;
        case ExprKind::Over: writeMember("over", expr.asOver()); break;
    }
    if (!expr.operands().empty()) {
        writeMember("operands", expr.operands());
    }
    if (expr.draw() != 0) {
        writeMember("draw", draws_.try_emplace(expr.draw(), draws_.size()).first->second);
    }
    if (!expr.spelling().empty()) {
        json.key("spelling").string(expr.spelling());
    }
    writeMember("type", expr.type());
    writePlace(expr.span());
    json.endObject();
}

void PlanWriter::writePlace(const SourceSpan& span) {
    if (!span) {
        return;
    }
    const auto [script, isNew] = scripts_.try_emplace(span.source);
    if (isNew) {
        script->second = std::ranges::find(trace_.scripts, span.source->text, &Script::text) - trace_.scripts.begin();
    }
    if (script->second < trace_.scripts.size()) {
        writeMember("place", Place{static_cast<int>(script->second), span.begin, span.end});
    }
}

}  // namespace planstep::trace
