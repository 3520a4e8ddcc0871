#pragma once

#include "core/trace/json/plan_members.h"
#include "core/trace/trace.h"

/// The layouts of what a trace says about its plans.
namespace planstep::trace::format {

// clang-format off
template <> inline constexpr auto layout<Message::Argument::Kind> = std::array{"text", "number", "code", "table", "rule"};
template <> inline constexpr auto layout<Provenance> = std::array{"derived", "measured", "set", "default"};
template <> inline constexpr auto layout<StepKind> = std::array{"firing", "rewrite", "alternative", "choice", "declined", "failure"};
template <> inline constexpr auto layout<Miss> = std::array{"operands", "noChange", "unshown"};

/// In the order of `VariableValue`.
inline constexpr std::array valueTypes{
    "flag", "number", "size", "text", "expression", "expressions", "columns", "groups", "formula", "node", "table"};

template <> inline constexpr auto layout<Message::Phrase> = std::tuple{
    Member{"template", &Message::Phrase::pattern}, Member{"parts", &Message::Phrase::parts}};
template <> inline constexpr auto layout<Message::Argument> = std::tuple{
    Member{"kind", &Message::Argument::kind}, Member{"text", &Message::Argument::text},
    Member{"phrase", &Message::Argument::phrase}};
template <> inline constexpr auto layout<Message> = std::tuple{
    Member{"template", &Message::pattern}, Member{"arguments", &Message::arguments}};
template <> inline constexpr auto layout<Cost> = std::tuple{
    Member{"rows", &Cost::rows}, Member{"cpu", &Cost::cpu}, Member{"io", &Cost::io},
    Member{"network", &Cost::network}, Member{"memory", &Cost::memory}};
template <> inline constexpr auto layout<Formula::Term> = std::tuple{
    Member{"name", &Formula::Term::name}, Member{"value", &Formula::Term::value},
    Member{"provenance", &Formula::Term::provenance}};
template <> inline constexpr auto layout<Formula> = std::tuple{
    Member{"name", &Formula::name}, Member{"value", &Formula::value}, Member{"expression", &Formula::expression},
    Member{"terms", &Formula::terms}, Member{"provenance", &Formula::provenance}};
template <> inline constexpr auto layout<Place> = std::tuple{
    Member{"script", &Place::script}, Member{"begin", &Place::begin}, Member{"end", &Place::end}};
template <> inline constexpr auto layout<Script> = std::tuple{
    Member{"name", &Script::name}, Member{"text", &Script::text}};
template <> inline constexpr auto layout<ColumnRef> = std::tuple{
    Member{"index", &ColumnRef::index}, Member{"label", &ColumnRef::label}, Member{"fromRight", &ColumnRef::fromRight}};
template <> inline constexpr auto layout<Expression> = std::tuple{
    Member{"digest", &Expression::digest}, Member{"readable", &Expression::readable},
    Member{"columns", &Expression::columns}, Member{"equatesColumns", &Expression::equatesColumns},
    Member{"place", &Expression::place}};
template <> inline constexpr auto layout<Column> = std::tuple{
    Member{"name", &Column::name}, Member{"type", &Column::type}, Member{"origin", &Column::origin}};
template <> inline constexpr auto layout<Node> = std::tuple{
    Member{"notation", &Node::notation}, Member{"title", &Node::title}, Member{"table", &Node::table},
    Member{"conjuncts", &Node::conjuncts}, Member{"details", &Node::details}, Member{"columns", &Node::columns},
    Member{"inputs", &Node::inputs}, Member{"subqueries", &Node::subqueries}, Member{"rows", &Node::rows},
    Member{"ownCost", &Node::ownCost}, Member{"totalCost", &Node::totalCost},
    Member{"changelog", &Node::changelog}};
template <> inline constexpr auto layout<ByteSize> = std::tuple{Member{"bytes", &ByteSize::bytes}};
template <> inline constexpr auto layout<NodeRef> = std::tuple{Member{"id", &NodeRef::id}};
template <> inline constexpr auto layout<TextTable> = std::tuple{
    Member{"header", &TextTable::header}, Member{"rows", &TextTable::rows}};
template <> inline constexpr auto layout<Event> = std::tuple{
    Member{"name", &Event::name}, Member{"value", &Event::value}};
template <> inline constexpr auto layout<Search> = std::tuple{
    Member{"subject", &Search::subject}, Member{"demand", &Search::demand}, Member{"ownCost", &Search::ownCost},
    Member{"totalCost", &Search::totalCost}, Member{"chosen", &Search::chosen},
    Member{"decidedBy", &Search::decidedBy}};
template <> inline constexpr auto layout<Step> = std::tuple{
    Member{"kind", &Step::kind}, Member{"phase", &Step::phase}, Member{"rule", &Step::rule},
    Member{"before", &Step::before}, Member{"after", &Step::after}, Member{"matched", &Step::matched},
    Member{"produced", &Step::produced}, Member{"sentence", &Step::sentence}, Member{"events", &Step::events},
    Member{"search", &Step::search}, Member{"lines", &Step::lines}, Member{"changesSubject", &Step::changesSubject}, Member{"miss", &Step::miss}};
template <> inline constexpr auto layout<RuleInfo> = std::tuple{
    Member{"name", &RuleInfo::name}, Member{"formerNames", &RuleInfo::formerNames},
    Member{"summary", &RuleInfo::summary}, Member{"isFlinks", &RuleInfo::isFlinks},
    Member{"isUsers", &RuleInfo::isUsers}};
template <> inline constexpr auto layout<Notice> = std::tuple{
    Member{"message", &Notice::message}, Member{"remedy", &Notice::remedy},
    Member{"ignoresSetting", &Notice::ignoresSetting}};
template <> inline constexpr auto layout<ScanStatistics> = std::tuple{
    Member{"table", &ScanStatistics::table}, Member{"partitions", &ScanStatistics::partitions},
    Member{"statistics", &ScanStatistics::statistics}};
/// Without `scripts`, `query`, `nodes` and `basis`, which the others refer to.
template <> inline constexpr auto layout<Trace> = std::tuple{
    Member{"planner", &Trace::planner}, 
    Member{"columnNames", &Trace::columnNames}, Member{"streaming", &Trace::streaming},
    Member{"phases", &Trace::phases}, Member{"rules", &Trace::rules}, Member{"sourceFiles", &Trace::sourceFiles},
    Member{"ruleSources", &Trace::ruleSources},
    Member{"firstPlan", &Trace::firstPlan}, Member{"steps", &Trace::steps}, Member{"finalPlan", &Trace::finalPlan},
    Member{"failure", &Trace::failure}, Member{"notices", &Trace::notices}};
// clang-format on

inline constexpr std::string_view name = "planstep-trace";

}  // namespace planstep::trace::format
