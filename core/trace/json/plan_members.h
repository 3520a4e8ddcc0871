#pragma once

#include "core/catalog/table.h"
#include "core/plan/operators/operators.h"
#include "core/trace/json/layout.h"

/// The layouts of the parts of operators, expressions and tables.
namespace planstep::trace::format {

// clang-format off
template <> inline constexpr auto layout<JoinType> = std::array{"inner", "left", "right", "full", "semi", "anti"};
template <> inline constexpr auto layout<Side> = std::array{"left", "right"};
template <> inline constexpr auto layout<JoinHint::Kind> = std::array{
    "broadcast", "shuffleHash", "shuffleMerge", "nestLoop", "stateTtl"};
template <> inline constexpr auto layout<SetOperation::Kind> = std::array{"union", "intersect", "except"};
template <> inline constexpr auto layout<TableFunction::Kind> = std::array{"replicate", "unnest", "series", "range"};
template <> inline constexpr auto layout<Distribution::Kind> = std::array{"any", "single", "broadcast", "hash"};
template <> inline constexpr auto layout<PhysicalAggregate::Algorithm> = std::array{"hash", "sort"};
template <> inline constexpr auto layout<PhysicalAggregate::Phase> = std::array{"complete", "local", "final"};
template <> inline constexpr auto layout<StreamAggregation::Phase> = std::array{
    "complete", "local", "incremental", "global"};
template <> inline constexpr auto layout<SplitPart> = std::array{"none", "partial", "final"};
template <> inline constexpr auto layout<RankStrategy::Kind> = std::array{
    "undefined", "appendFast", "updateFast", "retract"};
template <> inline constexpr auto layout<TimeWindow::Kind> = std::array{"tumble", "hop", "cumulate", "session"};
template <> inline constexpr auto layout<Subquery::Kind> = std::array{"scalar", "exists", "in", "some"};
template <> inline constexpr auto layout<WindowFrame::Edge> = std::array{
    "unboundedPreceding", "preceding", "currentRow", "following", "unboundedFollowing"};
template <> inline constexpr auto layout<NullAs> = std::array{"unknown", "true", "false"};
template <> inline constexpr auto layout<DeclaredColumn::Kind> = std::array{
    "physical", "metadata", "virtualMetadata", "computed"};
template <> inline constexpr auto layout<StatisticsOrigin> = std::array{"unknown", "measured", "set"};

template <> inline constexpr auto layout<Attribute> = std::tuple{
    Member{"name", &Attribute::name}, Member{"value", &Attribute::value}};
template <> inline constexpr auto layout<NodeText> = std::tuple{
    Member{"kind", &NodeText::kind}, Member{"attributes", &NodeText::attributes}};
template <> inline constexpr auto layout<Field> = std::tuple{
    Member{"name", &Field::name}, Member{"type", &Field::type}, Member{"origin", &Field::origin}};
template <> inline constexpr auto layout<JoinHint> = std::tuple{
    Member{"kind", &JoinHint::kind}, Member{"side", &JoinHint::side}, Member{"input", &JoinHint::input},
    Member{"stateTtl", &JoinHint::stateTtl}};
template <> inline constexpr auto layout<Distribution> = std::tuple{
    Member{"kind", &Distribution::kind}, Member{"keys", &Distribution::keys}, Member{"strict", &Distribution::strict}};
template <> inline constexpr auto layout<SortOrder> = std::tuple{
    Member{"descending", &SortOrder::descending}, Member{"nullsFirst", &SortOrder::nullsFirst}};
template <> inline constexpr auto layout<SortKey> = std::tuple{
    Member{"column", &SortKey::column}, Member{"order", &SortKey::order}};
template <> inline constexpr auto layout<AggregateCall> = std::tuple{
    Member{"function", &AggregateCall::function}, Member{"arguments", &AggregateCall::arguments},
    Member{"distinct", &AggregateCall::distinct}, Member{"filter", &AggregateCall::filter},
    Member{"type", &AggregateCall::type}, Member{"name", &AggregateCall::name}};
template <> inline constexpr auto layout<WindowFrame::End> = std::tuple{
    Member{"edge", &WindowFrame::End::edge}, Member{"distance", &WindowFrame::End::distance}};
template <> inline constexpr auto layout<WindowFrame> = std::tuple{
    Member{"countsRows", &WindowFrame::countsRows}, Member{"start", &WindowFrame::start},
    Member{"end", &WindowFrame::end}};
template <> inline constexpr auto layout<Window::Call> = std::tuple{
    Member{"aggregate", &Window::Call::aggregate}, Member{"frame", &Window::Call::frame},
    Member{"label", &Window::Call::label}};
template <> inline constexpr auto layout<LookupJoin::Key> = std::tuple{
    Member{"column", &LookupJoin::Key::column}, Member{"value", &LookupJoin::Key::value}};

template <> inline constexpr auto layout<RankStrategy> = std::tuple{
    Member{"kind", &RankStrategy::kind}, Member{"key", &RankStrategy::key}};
template <> inline constexpr auto layout<TimeWindow> = std::tuple{
    Member{"kind", &TimeWindow::kind}, Member{"size", &TimeWindow::size}, Member{"step", &TimeWindow::step},
    Member{"offset", &TimeWindow::offset}};
template <> inline constexpr auto layout<Windowing> = std::tuple{
    Member{"window", &Windowing::window}, Member{"time", &Windowing::time}, Member{"start", &Windowing::start},
    Member{"end", &Windowing::end}, Member{"partition", &Windowing::partition},
    Member{"timeType", &Windowing::timeType}};
template <> inline constexpr auto layout<IntervalJoin::Bounds> = std::tuple{
    Member{"leftTime", &IntervalJoin::Bounds::leftTime}, Member{"rightTime", &IntervalJoin::Bounds::rightTime},
    Member{"lower", &IntervalJoin::Bounds::lower}, Member{"upper", &IntervalJoin::Bounds::upper}};
template <> inline constexpr auto layout<OuterColumn> = std::tuple{
    Member{"variable", &OuterColumn::variable}, Member{"index", &OuterColumn::index},
    Member{"name", &OuterColumn::name}};
template <> inline constexpr auto layout<Subquery> = std::tuple{
    Member{"kind", &Subquery::kind}, Member{"plan", &Subquery::plan}, Member{"comparison", &Subquery::comparison},
    Member{"variable", &Subquery::variable}, Member{"holdsWithNaN", &Subquery::holdsWithNaN}};
template <> inline constexpr auto layout<Over> = std::tuple{
    Member{"function", &Over::function}, Member{"distinct", &Over::distinct},
    Member{"argumentCount", &Over::argumentCount}, Member{"partitionCount", &Over::partitionCount},
    Member{"order", &Over::order}, Member{"frame", &Over::frame}};
template <> inline constexpr auto layout<Bound> = std::tuple{
    Member{"value", &Bound::value}, Member{"included", &Bound::included}};
template <> inline constexpr auto layout<Range> = std::tuple{
    Member{"low", &Range::low}, Member{"high", &Range::high}};
template <> inline constexpr auto layout<Sarg> = std::tuple{
    Member{"values", &Sarg::values}, Member{"nullAs", &Sarg::nullAs}, Member{"type", &Sarg::type}};

template <> inline constexpr auto layout<QualifiedName> = std::tuple{
    Member{"catalog", &QualifiedName::catalog}, Member{"database", &QualifiedName::database},
    Member{"name", &QualifiedName::name}};
template <> inline constexpr auto layout<DeclaredColumn> = std::tuple{
    Member{"name", &DeclaredColumn::name}, Member{"type", &DeclaredColumn::type}, Member{"kind", &DeclaredColumn::kind},
    Member{"expression", &DeclaredColumn::expression}, Member{"metadataFrom", &DeclaredColumn::metadataFrom}};
template <> inline constexpr auto layout<Watermark> = std::tuple{
    Member{"column", &Watermark::column}, Member{"expression", &Watermark::expression}};
/// Without its options, which may hold secrets and paths.
template <> inline constexpr auto layout<Table> = std::tuple{
    Member{"name", &Table::name}, Member{"fields", &Table::fields}, Member{"columns", &Table::columns},
    Member{"primaryKey", &Table::primaryKey}, Member{"partitionKeys", &Table::partitionKeys},
    Member{"watermark", &Table::watermark}};
template <> inline constexpr auto layout<View> = std::tuple{
    Member{"name", &View::name}, Member{"columnNames", &View::columnNames}, Member{"query", &View::query},
    Member{"scope", &View::scope}};
template <> inline constexpr auto layout<Partition> = std::tuple{
    Member{"values", &Partition::values}, Member{"text", &Partition::text}};
template <> inline constexpr auto layout<ColumnStatistics> = std::tuple{
    Member{"distinct", &ColumnStatistics::distinct}, Member{"nulls", &ColumnStatistics::nulls},
    Member{"min", &ColumnStatistics::min}, Member{"max", &ColumnStatistics::max},
    Member{"averageLength", &ColumnStatistics::averageLength}, Member{"maxLength", &ColumnStatistics::maxLength},
    Member{"origin", &ColumnStatistics::origin}};
template <> inline constexpr auto layout<TableStatistics> = std::tuple{
    Member{"rows", &TableStatistics::rows}, Member{"origin", &TableStatistics::origin},
    Member{"columns", &TableStatistics::columns}};
// clang-format on

}  // namespace planstep::trace::format
