#include <algorithm>
#include <numeric>

#include "core/plan/expr/expr_builders.h"
#include "core/plan/expr/expr_walk.h"
#include "core/plan/plan_builders.h"
#include "core/storage/columns/column_builder.h"
#include "core/trace/runs/run_inquiries.h"
#include "core/types/error.h"
#include "executor/operators/calculator.h"
#include "executor/rows/chunks.h"
#include "executor/stream/operators.h"
#include "executor/stream/row_operator.h"
#include "executor/windows/time_windows.h"

/// The operators that remember no row.
namespace planstep::engine::stream {
namespace {

bool readsProcessingTime(const Expr& expr) { return expr.is(Op::Proctime) || expr.is(Op::MaterializedProctime); }

/// A filter and a projection in which processing time is the run's clock.
class ClockedCalculator {
public:
    ClockedCalculator(const Environment& environment, int width, const Expr& condition, const Exprs& outputs)
        : environment_(environment),
          width_(width),
          calculator_(environment.evaluation, clocked(condition), clocked(outputs)) {}

    Changes apply(const Changes& changes) const {
        if (changes.rows.rows == 0) {
            return {.watermarks = changes.watermarks};
        }
        Batch batch{changes.rows};
        if (readsClock_) {
            ColumnBuilder clock(DataType::of(TypeId::TimestampLtz, 3).notNull(), batch.size());
            std::ranges::transform(changes.ticks, clock.values<std::int64_t>(),
                                   [&](Tick tick) { return environment_.clockAt(tick) * 1'000; });
            batch.chunk.columns.push_back(clock.finish());
        }
        const Batch kept = calculator_.filter(batch);
        Chunk rows = kept.size() > 0 ? dense(calculator_.project(kept)) : Chunk();
        return kept.selection ? changes.madeFrom(*kept.selection, std::move(rows))
                              : Changes{std::move(rows), changes.kinds, changes.ticks, changes.watermarks};
    }

private:
    Expr clocked(const Expr& expr) {
        return !expr ? expr : rewriteBottomUp(expr, [&](const Expr& part) {
            readsClock_ = readsClock_ || readsProcessingTime(part);
            return readsProcessingTime(part) ? Expr::column(width_, part.type()) : part;
        });
    }
    Exprs clocked(Exprs exprs) {
        std::ranges::transform(exprs, exprs.begin(), [this](const Expr& expr) { return clocked(expr); });
        return exprs;
    }

    const Environment& environment_;
    int width_;
    bool readsClock_ = false;
    Calculator calculator_;
};

/// Says after each row how far event time has come.
class WatermarkGenerator {
public:
    WatermarkGenerator(const Environment& environment, const Expr& watermark)
        : watermark_(watermark, environment.evaluation) {}

    /// Of the input's watermarks, only its end counts.
    Changes apply(Changes changes, OperatorLog& log) {
        const std::optional<WatermarkAt> end = changes.ends() ? std::optional(changes.watermarks.back()) : std::nullopt;
        changes.watermarks.clear();
        const Column times = changes.rows.rows > 0 ? watermark_.evaluate({changes.rows}).flattened() : Column();
        for (std::size_t row = 0; row < changes.rows.rows; ++row) {
            if (!times.isNull(row) && millisecondsOf(times.values<std::int64_t>()[row]) > reached_) {
                reached_ = millisecondsOf(times.values<std::int64_t>()[row]);
                changes.watermarks.push_back({changes.ticks[row], reached_});
            }
        }
        if (end) {
            changes.watermarks.push_back(*end);
        }
        if (log && !changes.watermarks.empty()) {
            log.recorder().step().watermark = changes.watermarks.back().milliseconds;
            log.tell(
                [&] { return say("The watermark rises to %1.", log.time(changes.watermarks.back().milliseconds)); });
        }
        return changes;
    }

private:
    CompiledExpr watermark_;
    std::int64_t reached_ = beforeAllTime;
};

Changes withoutUpdateBefore(const Changes& changes) {
    const Selection kept =
        rowsWhere(changes.kinds.size(), [&](RowIndex row) { return changes.kinds[row] != ChangeKind::UpdateBefore; });
    return changes.madeFrom(kept, gather(changes.rows, kept));
}

class TableSource final : public Operator {
public:
    explicit TableSource(Setup setup)
        : Operator(std::move(setup)),
          scan_(node().to<Scan>()),
          projection_(environment(), static_cast<int>(scan_.table->fields.size()),
                      scan_.appliesFilters ? allOf(scan_.offeredFilters.value_or(Exprs())) : Expr(),
                      columnsOf(scan_.table->fields, scan_.tableColumns())) {
        if (scan_.watermark) {
            generator_.emplace(environment(), scan_.watermark);
        }
    }

    Changes process(std::span<const Changes> inputs, Ticks /*ticks*/) override {
        Changes changes = asDeclared(inputs.front());
        log().tell([&] {
            const auto table = arg::table(scan_.table->name.name);
            return changes.ends() ? say("%1 has no more events.", table) : say("An event arrives from %1.", table);
        });
        if (generator_) {
            changes = generator_->apply(std::move(changes), log());
        }
        return projection_.apply(changes);
    }

private:
    Changes asDeclared(Changes changes) const {
        const ChangelogMode mode = node().changelog();
        const auto revision =
            std::ranges::find_if(changes.kinds, [](ChangeKind kind) { return kind != ChangeKind::Insert; });
        if (!mode.revises() && revision != changes.kinds.end()) {
            throw Error(say("table '%1' has an event of the kind %2, but its connector and format give only inserts",
                            scan_.table->name.name, signOf(*revision)));
        }
        if (!mode.inserts) {
            std::ranges::replace(changes.kinds, ChangeKind::Insert, ChangeKind::UpdateAfter);
        }
        return mode.revises() && !mode.updatesBefore ? withoutUpdateBefore(changes) : changes;
    }

    const Scan& scan_;
    ClockedCalculator projection_;
    std::optional<WatermarkGenerator> generator_;
};

/// An operator that is one function of its input.
class Mapping final : public Operator {
public:
    using Function = std::function<Changes(const Changes&, OperatorLog&)>;

    Mapping(Setup setup, Function function) : Operator(std::move(setup)), function_(std::move(function)) {}
    Changes process(std::span<const Changes> inputs, Ticks /*ticks*/) override {
        return function_(inputs.front(), log());
    }

private:
    Function function_;
};

class Union final : public RowOperator {
public:
    explicit Union(Setup setup) : RowOperator(std::move(setup)), rows_(node().inputs().size()) {}

private:
    void prepare(int input, const Changes& changes) override { rows_[input] = EncodedRows(changes.rows); }
    void onChange(int input, RowIndex row, ChangeKind kind) override { send(kind, rows_[input][row]); }

    std::vector<EncodedRows> rows_;
};

/// Has the batch engine do the work of a node that gives any number of rows for each. A column of row numbers travels
/// along, to give each result its kind and its tick.
Changes expanded(const Node& node, const Environment& environment, const Changes& changes) {
    if (changes.rows.rows == 0) {
        return {.watermarks = changes.watermarks};
    }
    const int width = node.input()->width();
    Fields numbered = node.input()->fields();
    numbered.push_back({"$row", DataType::of(TypeId::Int).notNull()});
    const Plan input = planOf(numbered, beside(changes.rows, {{indexColumn(rowRange(0, changes.rows.rows))}}));
    Plan plan;
    if (const auto* function = node.as<TableFunction>()) {
        TableFunction call = function->op();
        call.condition =
            call.condition ? renumber(call.condition, [&](int column) { return column < width ? column : column + 1; })
                           : Expr();
        plan = makeNode(std::move(call), {input});
    } else if (const auto* expand = node.as<Expand>()) {
        Expand numbering = expand->op();
        numbering.names.emplace_back("$row");
        std::ranges::for_each(numbering.projections,
                              [&](Exprs& outputs) { outputs.push_back(columnOf(numbered, width)); });
        plan = makeNode(std::move(numbering), {input});
    } else {
        plan = makeNode(node.to<WindowTableFunction>().op(), {input});
    }
    const int numbers = node.kind() == NodeKind::Expand ? node.width() : width;
    Chunk rows = environment.runInBatch(makeNode(Sort{{{numbers}}}, {plan}));
    const Column sources = rows.columns[numbers].flattened();
    rows.columns.erase(rows.columns.begin() + numbers);
    return changes.madeFrom({sources.values<RowIndex>(), sources.size()}, std::move(rows));
}

}  // namespace

OperatorPtr makeSource(Setup setup) { return std::make_unique<TableSource>(std::move(setup)); }
OperatorPtr makeUnion(Setup setup) { return std::make_unique<Union>(std::move(setup)); }

OperatorPtr makePassThrough(Setup setup) {
    return std::make_unique<Mapping>(std::move(setup), [](const Changes& changes, OperatorLog&) { return changes; });
}

OperatorPtr makeWatermarkAssigner(Setup setup) {
    WatermarkGenerator generator(setup.environment, setup.node->to<WatermarkAssigner>().watermark);
    return std::make_unique<Mapping>(std::move(setup), [generator](const Changes& changes, OperatorLog& log) mutable {
        return generator.apply(changes, log);
    });
}

OperatorPtr makeDropUpdateBefore(Setup setup) {
    return std::make_unique<Mapping>(std::move(setup), [](const Changes& changes, OperatorLog& log) {
        if (std::ranges::count(changes.kinds, ChangeKind::UpdateBefore) > 0) {
            log.tell([] { return say("No reader needs the old row of the update."); });
        }
        return withoutUpdateBefore(changes);
    });
}

OperatorPtr makeCalc(Setup setup) {
    const auto& calc = setup.node->to<Calc>();
    const ClockedCalculator calculator(setup.environment, calc.input()->width(), calc.condition, calc.outputs);
    return std::make_unique<Mapping>(std::move(setup), [calculator](const Changes& changes, OperatorLog& log) {
        Changes result = calculator.apply(changes);
        if (result.rows.rows < changes.rows.rows) {
            log.tell([] { return say("The row fails the condition."); });
        }
        return result;
    });
}

OperatorPtr makeRowExpansion(Setup setup) {
    const auto expand = [node = setup.node, &environment = setup.environment](const Changes& changes, OperatorLog&) {
        return expanded(*node, environment, changes);
    };
    return std::make_unique<Mapping>(std::move(setup), expand);
}

Projection projectionOf(const Environment& environment, int width, const Exprs& outputs) {
    return [calculator = ClockedCalculator(environment, width, {}, outputs)](const Changes& changes) {
        return calculator.apply(changes);
    };
}

}  // namespace planstep::engine::stream
