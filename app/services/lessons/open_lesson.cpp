#include "app/services/lessons/open_lesson.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/services/sql_text.h"
#include "core/sql/parser/lexer.h"
#include "core/storage/files/file_options.h"
#include "core/types/text/strings.h"

namespace planstep::lessons {
namespace {

constexpr std::size_t lessonBytes = std::size_t{1} << 20;

/// Runs `action` on a stretch of the lesson as a script of its own, and gives an `Error` its place in the lesson.
template <class Action>
auto asScript(const SourceSpan& sql, const Action& action) {
    const auto script =
        std::make_shared<const Source>(Source{sql.source->name, std::string(sql.text()), sql.source->folder});
    try {
        return action(script);
    } catch (const Error& error) {
        const SourceSpan& span = error.span();
        throw error.at(span.source == script ? SourceSpan{sql.source, sql.begin + span.begin, sql.begin + span.end}
                                             : sql);
    }
}

std::string withAbsolutePaths(const SourcePtr& script) {
    using Kind = sql::Token::Kind;
    sql::Lexer lexer({script, 0, script->text.size()});
    std::string text;
    std::size_t done = 0;
    sql::Token key;
    sql::Token sign;
    for (sql::Token token = lexer.next(); token.kind != Kind::End; token = lexer.next()) {
        const bool isPath = key.kind == Kind::String && key.text == "path" && sign.key == "=";
        if (isPath && token.kind == Kind::String) {
            text += script->text.substr(done, token.span.begin - done);
            text += enquoted(resolvedPath(token.text, script->folder), '\'');
            done = token.span.end;
        }
        key = std::exchange(sign, std::move(token));
    }
    // The last statement may lack its semicolon, and end in a comment.
    return fmt::format("{}{}\n{}", text, script->text.substr(done), sign.key == ";" ? "" : ";\n");
}

std::string declarationsOfDataFile(const std::filesystem::path& file, const JobToken& stop) {
    Session session;
    session.openDataFile(file, {}, stop);
    return joined(session.catalog().tables(), "", [](const TablePtr& table) {
        const auto optionText = [](const auto& option) {
            return fmt::format("{} = {}", enquoted(option.first, '\''), enquoted(option.second, '\''));
        };
        return fmt::format("CREATE TABLE {} ({}) WITH ({});\n", backticked(table->name.name),
                           joined(tableElements(*table)), joined(table->options, ", ", optionText));
    });
}

SourcePtr scriptOf(const std::filesystem::path& file, const JobToken& stop) {
    if (equalsIgnoringCase(file.extension().string(), ".sql")) {
        return readScript(file);
    }
    return std::make_shared<const Source>(Source{file.string(), declarationsOfDataFile(file, stop), {}});
}

void declare(OpenLesson& open, const Data& data, const JobToken& stop) {
    const auto run = [&](const SourcePtr& script) {
        open.session.runScript(script, {}, stop);
        open.declarations += withAbsolutePaths(script);
    };
    if (data.file.empty()) {
        asScript(data.span, run);
        return;
    }
    try {
        run(scriptOf(data.file, stop));
    } catch (const Error& error) {
        throw error.at(error.span() ? error.span() : data.span);
    }
}

}  // namespace

OpenLesson openLesson(const std::filesystem::path& file, const std::filesystem::path& samples, const JobToken& stop) {
    auto source = std::make_shared<Source>(*readScript(file));
    source->name = file.filename().string();
    if (source->text.size() > lessonBytes) {
        throw Error(say("'%1' is longer than the limit for a lesson, %2 MB", source->name, lessonBytes >> 20U));
    }
    OpenLesson open{.lesson = parseLesson(source, samples)};
    for (const Data& data : open.lesson.data) {
        declare(open, data, stop);
    }
    return open;
}

PlannedQuery planLessonQuery(const OpenLesson& open, int query, const JobToken& stop) {
    return planLessonQuery(open, query, open.lesson.ruleOf(query), stop);
}

PlannedQuery planLessonQuery(const OpenLesson& open, int query, const SourcePtr& rule, const JobToken& stop) {
    Session session = open.session;
    if (rule) {
        session.addRule(rule);
    }
    return asScript(open.lesson.queries[query], [&](const SourcePtr& script) {
        std::vector<Query> queries;
        const auto keep = [&](const Query& each, ExplainDetails /*details*/ = {}) { queries.push_back(each); };
        session.runScript(script, {.onQuery = keep, .onStored = keep, .onExplain = keep}, stop);
        if (queries.size() != 1) {
            throw Error(say("a block of ```sql holds one query, and this one has %1; tables go in ```sql data",
                            queries.size()));
        }
        Optimized optimized = planQuery(queries.front(), Tracing::On, stop);
        if (optimized.failure) {
            throw Error(*optimized.failure);
        }
        return PlannedQuery{std::move(queries.front()), std::move(*optimized.trace)};
    });
}

std::vector<Error> mistakesIn(const OpenLesson& open, const JobToken& stop) {
    std::vector<Error> mistakes;
    const auto note = [&](const Sought& sought, const SourceSpan& place) {
        if (const auto* why = std::get_if<Message>(&sought)) {
            mistakes.emplace_back(why->toString(), place);
        }
    };
    for (int query = 0; query < std::ssize(open.lesson.queries); ++query) {
        try {
            const trace::Trace trace = planLessonQuery(open, query, stop).trace;
            for (const Link& link : open.lesson.links) {
                if (link.query == query) {
                    note(seek(link.target, trace), link.span);
                }
            }
            for (const Prediction& prediction : open.lesson.predictions) {
                if (prediction.query == query) {
                    note(seek(prediction, trace), prediction.span);
                }
            }
        } catch (const Error& error) {
            mistakes.push_back(error);
        }
    }
    return mistakes;
}

}  // namespace planstep::lessons
