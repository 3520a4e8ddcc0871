#include "app/services/session.h"

#include <algorithm>

#include "app/services/events.h"
#include "app/services/notices/query_notices.h"
#include "app/services/overwrite.h"
#include "app/services/reference/rule_names.h"
#include "app/services/source_cache.h"
#include "app/services/workspace/source_digest.h"
#include "core/plan/operators/operators.h"
#include "core/plan/operators/tables/statement_set.h"
#include "core/storage/text/text_file.h"
#include "core/types/limits.h"
#include "core/types/text/strings.h"
#include "executor/expressions/engine_evaluator.h"
#include "optimizer/rules/lua/lua_rule.h"

namespace planstep {
namespace {

template <class Callback, class... Arguments>
void tell(const Callback& callback, const Arguments&... arguments) {
    if (callback) {
        callback(arguments...);
    }
}

/// A query's rows as the table holds them.
std::vector<Chunk> asRowsOf(const Table& table, const ColumnTable& rows) {
    std::vector<Chunk> chunks = rows.chunks();
    for (Chunk& chunk : chunks) {
        for (std::size_t i = 0; i < table.fields.size(); ++i) {
            const Field& field = table.fields[i];
            if (std::ranges::find(table.columns, field.name, &DeclaredColumn::name)->kind ==
                DeclaredColumn::Kind::VirtualMetadata) {
                chunk.columns.insert(chunk.columns.begin() + static_cast<std::ptrdiff_t>(i),
                                     Column::constant({}, field.type, chunk.rows));
            }
            Column& column = chunk.columns[i];
            for (std::size_t row = 0; !field.type.nullable && column.validity() != nullptr && row < chunk.rows; ++row) {
                if (column.isNull(row)) {
                    throw Error(say("column %1 of table %2 is NOT NULL, and a row has NULL there", field.name,
                                    table.name.name));
                }
            }
            column = column.reinterpreted(field.type);
        }
    }
    return chunks;
}

}  // namespace

SourcePtr readScript(const std::filesystem::path& file) {
    Source source{.name = file.string(), .folder = std::filesystem::absolute(file).parent_path()};
    constexpr std::size_t step = std::size_t{1} << 20;
    for (TextFile text(file, ""); text.appendTo(source.text, step);) {
        if (source.text.size() > limits::scriptBytes) {
            throw Error(
                say("'%1' is longer than the limit for a script, %2 MB", source.name, limits::scriptBytes >> 20U));
        }
    }
    return std::make_shared<const Source>(std::move(source));
}

Message passedOverMessage(const QualifiedName& table) {
    return {
        "An INSERT was passed over, because %1 has already had it from the same sources. To add its rows again, run "
        "it by itself.",
        {arg::table(table.name)}};
}

/// Carries out one statement: a visitor of its action.
class Session::Statements {
public:
    Statements(Session& session, const ScriptListener& listener, const JobToken& stop, const sql::Statement& statement)
        : session_(session),
          listener_(listener),
          stop_(stop),
          span_(statement.span),
          beyondFlink_(statement.beyondFlink),
          mentions_(statement.mentions) {}

    void operator()(const sql::Nothing& /*nothing*/) const {}
    void operator()(const sql::Query& bound) const {
        Query query = inContext(bound);
        if (session_.readsSparingly_) {
            measureSparingly(query, mentions_.columns);
        }
        tell(listener_.onQuery, query);
    }
    void operator()(const sql::CreateView& create) const {
        noteReplacedFile({.name = create.view.name});
        session_.catalog_.put(std::make_shared<const View>(create.view));
        session_.ledger_.noteCreation(create.view.name, span_);
    }
    void operator()(const sql::Drop& drop) const {
        session_.catalog_.remove(drop.name);
        session_.ledger_.noteDrop(drop.name);
    }
    void operator()(const sql::CreateFunction& function) const { session_.catalog_.putFunction(function.name); }
    void operator()(const sql::Use& use) const { session_.catalog_.use(use.catalog, use.database); }

    void operator()(const sql::Explain& explain) const {
        for (const sql::Query& query : explain.queries) {
            tell(listener_.onExplain, inContext(query), explain.details);
        }
    }

    void operator()(const sql::Insert& insert) const {
        for (const sql::Query& bound : insert.queries) {
            const Query query = inContext(bound);
            const TablePtr target = session_.catalog_.findTable(tableOf(*shownStatement(query.plan))->name);
            if (!target->connector().empty()) {
                tell(listener_.onQuery, query);
                continue;
            }
            const auto write = [&] {
                const std::vector<Chunk> rows = rowsFor(*target, query);
                store(*target,
                      insert.overwrite
                          ? rowsSparedByOverwrite(*target, bound.partition, rows, session_.settings_.options().timeZone)
                          : target->source->rows({})->chunks(),
                      rows);
            };
            if (insert.overwrite && target->partitionKeys.empty() && bound.partition.empty() &&
                !rewritesMadeTable(target->name, query)) {
                write();
                session_.ledger_.noteOverwrite(target->name, span_, sourcesOf(query, *target));
            } else {
                fillOnce(*target, query, write);
            }
            tellStored(query);
        }
    }

    void operator()(const sql::Change& change) const {
        const Query query = inContext(change.query);
        const TablePtr target = tableOf(*query.plan);
        const auto write = [&] { store(*target, {}, rowsFor(*target, query)); };
        if (change.deletes) {
            const std::vector<Chunk> rows = rowsFor(*target, query);
            if (ColumnTable(target->fields, rows).rowCount() < target->source->rows({})->rowCount()) {
                store(*target, {}, rows);
                session_.ledger_.noteDeletion(target->name, span_);
            }
        } else if (!session_.ledger_.updateOnce(target->name, span_, sourcesOf(query, *target), write)) {
            tell(listener_.onNotice,
                 trace::Notice{
                     {"An UPDATE was passed over, because %1 has already had it. To apply it again, run it by itself.",
                      {arg::table(target->name.name)}}});
        }
        tellStored(query);
    }

    void operator()(const sql::CreateTable& create) const {
        auto table = std::make_shared<Table>(create.table);
        noteReplacedFile(*table);
        if (create.query && table->connector().empty()) {
            const Query query = inContext(*create.query);
            const auto write = [&] { store(*table, {}, rowsFor(*table, query)); };
            if (rewritesMadeTable(table->name, query)) {
                fillOnce(*table, query, write);
            } else {
                write();
                session_.ledger_.noteCreation(table->name, span_, sourcesOf(query, *table));
            }
            tellStored(query);
            return;
        }
        table->source = session_.sources_->open(*table);
        session_.catalog_.put(table);
        session_.ledger_.noteCreation(table->name, span_);
        if (create.query) {
            tell(listener_.onQuery,
                 inContext({makeNode(Sink{table}, {create.query->plan}), create.query->columnNames}));
        }
    }

    void operator()(const sql::Set& set) const {
        const bool namesRules = set.key == Settings::disabledRulesKey || set.key == Settings::enabledRulesKey;
        if (namesRules && session_.checksRuleNames_) {
            for (const std::string& name : splitList(set.value)) {
                ruleNamed(name, *session_.rules_);
            }
        }
        const bool namesFile = set.key.starts_with(Settings::eventsPrefix) && !holdsEvents(set.value);
        session_.settings_.set(
            set.key, namesFile ? std::filesystem::absolute(span_.source->folder / set.value).string() : set.value);
    }

    void operator()(const sql::Reset& reset) const {
        if (reset.key) {
            session_.settings_.reset(*reset.key);
        } else {
            session_.settings_ = {};
        }
    }

    /// As in Flink, what is measured replaces what was set, and counts even when nothing is measured unasked.
    void operator()(const sql::Analyze& analyze) const {
        const Table& table = *analyze.table;
        if (!table.source) {
            throw Error(say("table '%1' cannot be analyzed: planstep does not reach the rows of the connector '%2'",
                            table.name.name, table.connector()));
        }
        Settings& settings = session_.settings_;
        const LoadOptions options = session_.loadOptions(stop_);
        if (!table.source->statistics(options).rows) {
            // Reading is what explains why nothing could be measured.
            table.source->rows(options);
        }
        settings.useMeasuredStatistics(table.name.name);
    }

private:
    void noteReplacedFile(const Table& table) const {
        const TablePtr earlier = session_.catalog_.findTable(table.name);
        if (!earlier || earlier->name != table.name || !session_.comesFromOpenedFile(*earlier)) {
            return;
        }
        const std::string& file = earlier->options.at("path");
        if (const auto path = table.options.find("path"); path == table.options.end() || path->second != file) {
            tell(listener_.onNotice, trace::Notice{{"The script's table %1 takes the place of the one in %2.",
                                                    {arg::table(table.name.name),
                                                     arg::text(std::filesystem::path(file).filename().string())}}});
        }
    }

    Query inContext(const sql::Query& query) const {
        return {query.plan,
                query.columnNames,
                session_.settings_,
                span_,
                noticesFor(query.plan, session_.catalog_, session_.settings_),
                session_.catalog_,
                true,
                session_.rules_,
                beyondFlink_};
    }

    /// Like an INSERT, that would give another result each time.
    bool rewritesMadeTable(const QualifiedName& name, const Query& query) const {
        const TablePtr old = session_.catalog_.findTable(name);
        return old && old->name == name && old->connector().empty() &&
               std::ranges::count(tablesReadBy(query.plan), name, &Table::name) > 0;
    }

    Ledger::Sources sourcesOf(const Query& query, const Table& target) const {
        return [&, this] { return digestOfSources(query, target.name, session_.loadOptions(stop_)); };
    }

    void fillOnce(const Table& table, const Query& query, const std::function<void()>& write) const {
        if (!session_.ledger_.fillOnce(table.name, span_, sourcesOf(query, table), write)) {
            tell(listener_.onNotice, trace::Notice{passedOverMessage(table.name)});
        }
    }

    std::vector<Chunk> rowsFor(const Table& table, const Query& query) const {
        const Optimized optimized = planQuery(query, Tracing::Off, stop_);
        if (optimized.failure) {
            throw Error(*optimized.failure);
        }
        return asRowsOf(table, *runForRows(query, optimized.plan, stop_).rows);
    }

    void store(Table table, std::vector<Chunk> chunks, const std::vector<Chunk>& added) const {
        for (const Chunk& chunk : added) {
            appendChunk(chunks, chunk);
        }
        table.source = sourceOf(std::make_shared<const ColumnTable>(table.fields, std::move(chunks)));
        session_.catalog_.put(std::make_shared<const Table>(std::move(table)));
    }

    void tellStored(const Query& query) const {
        if (!tablesReadBy(query.plan).empty()) {
            tell(listener_.onStored, query);
        }
    }

    Session& session_;
    const ScriptListener& listener_;
    const JobToken& stop_;
    const SourceSpan& span_;
    const std::vector<Message>& beyondFlink_;
    const sql::Mentions& mentions_;
};

Session::Session() : sources_(std::make_shared<SourceCache>()) {}

const RuleDescription& Session::addRule(const SourcePtr& file) {
    auto rules = std::make_shared<RuleCatalog>(*rules_);
    addLuaRule(*rules, file);
    rules_ = std::move(rules);
    return *rules_->all().back();
}

void Session::keep(const Kept& kept) {
    for (auto [table, statements] : kept.tables) {
        if (!table->source) {
            auto opened = std::make_shared<Table>(*table);
            opened->source = sources_->open(*opened);
            table = std::move(opened);
        }
        catalog_.put(table);
        ledger_.keep(table->name, statements);
    }
    for (const ViewPtr& view : kept.views) {
        catalog_.put(view);
        ledger_.keep(view->name);
    }
}

void Session::removeTable(const QualifiedName& name) {
    ledger_.forget(name);
    catalog_.remove(name);
}

void Session::runScript(const SourcePtr& script, const ScriptListener& listener, const JobToken& stop) {
    reopenChangedFiles(listener, stop);
    const auto givesWay = [this](const QualifiedName& name) {
        const TablePtr table = catalog_.findTable(name);
        return ledger_.isKept(name) || (table && comesFromOpenedFile(*table));
    };
    sql::ScriptReader reader(
        script, defines_, givesWay,
        [&](const std::filesystem::path& file) { return tableInFile(file, listener, stop); },
        [&](const sql::Mentions* mentions) { return settleTypes(mentions, listener, stop); });
    while (const std::optional<sql::Statement> statement =
               reader.next(catalog_, settings_, EngineEvaluator(settings_.options().timeZone))) {
        throwIfStopped(stop);
        for (const std::string& notice : statement->notices) {
            tell(listener.onNotice, trace::Notice{{"%1", {arg::text(notice)}}});
        }
        try {
            std::visit(Statements(*this, listener, stop, *statement), statement->action);
        } catch (const Error& error) {
            throw error.at(error.span() ? error.span() : statement->span);
        }
    }
}

}  // namespace planstep
