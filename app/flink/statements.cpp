#include "app/flink/statements.h"

#include <algorithm>

#include "core/types/strings.h"

namespace planstep::flink {
namespace {

using Kind = sql::Token::Kind;

constexpr std::string_view queryWords = "SELECT WITH VALUES TABLE ( INSERT EXECUTE BEGIN STATEMENT";

bool isOpenStatementSet(const Statement& statement) {
    const std::size_t count = statement.tokens.size();
    const bool isSet = statement.has(0, "STATEMENT") || statement.has(1, "STATEMENT") ||
                       (statement.has(0, "EXPLAIN") && statement.has(3, "STATEMENT"));
    return isSet && !(statement.has(count - 1, "END") && statement.has(count - 2, "; BEGIN"));
}

bool isLocalPathOption(const Statement& statement, std::size_t value) {
    const std::vector<sql::Token>& tokens = statement.tokens;
    return value >= 2 && tokens[value].kind == Kind::String && statement.has(value - 1, "=") &&
           tokens[value - 2].kind == Kind::String && tokens[value - 2].text == "path" && !tokens[value].text.empty() &&
           tokens[value].text.find(":/") == std::string::npos;
}

}  // namespace

SourceSpan Statement::spanFrom(std::size_t token) const {
    return {tokens[token].span.source, tokens[token].span.begin, tokens.back().span.end};
}

bool Statement::has(std::size_t position, std::string_view words) const {
    return position < tokens.size() && std::ranges::count(splitList(words, ' '), tokens[position].key) > 0;
}

std::vector<Statement> splitStatements(const SourcePtr& script) {
    std::vector<Statement> statements(1);
    sql::Lexer lexer({script, 0, script->text.size()});
    for (sql::Token token = lexer.next(); token.kind != Kind::End; token = lexer.next()) {
        if (token.key != ";" || isOpenStatementSet(statements.back())) {
            statements.back().tokens.push_back(std::move(token));
        } else {
            statements.emplace_back();
        }
    }
    std::erase_if(statements, [](const Statement& statement) { return statement.tokens.empty(); });
    return statements;
}

SourceSpan queryIn(const Statement& statement) {
    const std::size_t last = statement.has(0, "EXPLAIN") ? statement.tokens.size() - 1 : 0;
    for (std::size_t i = 0; i <= last; ++i) {
        if (statement.has(i, queryWords)) {
            return statement.spanFrom(i);
        }
    }
    return {};
}

std::vector<std::string> targetsOf(const Statement& statement) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i + 2 < statement.tokens.size(); ++i) {
        if (statement.tokens[i].key == "INSERT" && statement.has(i + 1, "INTO OVERWRITE")) {
            std::size_t name = i + (statement.has(i + 2, "TABLE") ? 3 : 2);
            while (statement.has(name + 1, ".")) {
                name += 2;
            }
            names.push_back(statement.tokens[std::min(name, statement.tokens.size() - 1)].text);
        }
    }
    return names;
}

std::string definitionText(const Statement& statement) {
    const SourceSpan whole = statement.span();
    const Source& script = *whole.source;
    std::string text;
    std::size_t copied = whole.begin;
    const auto replace = [&](const SourceSpan& span, const std::string& replacement) {
        text += script.text.substr(copied, span.begin - copied) + replacement;
        copied = span.end;
    };
    if (statement.has(1, "TEMPORARY") && statement.has(2, "TABLE")) {
        replace({whole.source, statement.tokens[1].span.begin, statement.tokens[2].span.begin}, "");
    }
    for (std::size_t i = 0; i < statement.tokens.size(); ++i) {
        if (isLocalPathOption(statement, i)) {
            const auto path = std::filesystem::absolute(script.folder / statement.tokens[i].text).lexically_normal();
            replace(statement.tokens[i].span, enquoted(path.string(), '\''));
        }
    }
    return text + script.text.substr(copied, whole.end - copied);
}

}  // namespace planstep::flink
