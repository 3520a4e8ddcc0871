
#include "core/sql/parser/parser.h"
#include "core/types/text/strings.h"

namespace planstep::sql {
namespace {

/// The binder counts all tables of a query. This spares parsing a list that is too long by itself.
ast::JoinStep& addStep(ast::JoinChain& chain, const SourceSpan& place) {
    if (chain.steps.size() + 1 == limits::tablesInQuery) {
        throw Error(say("the query has more than the limit of %1 tables", limits::tablesInQuery), place);
    }
    return chain.steps.emplace_back();
}

}  // namespace

/// A comma binds less tightly than JOIN.
const ast::JoinChain* Parser::from() {
    const ast::JoinChain* first = joinChain();
    if (!tokens_.at(",")) {
        return first;
    }
    ast::JoinChain& chain = joinChains_.emplace_back(*first);
    while (tokens_.accept(",")) {
        const std::size_t start = tokens_.position();
        const ast::JoinChain* next = joinChain();
        ast::JoinStep& step = addStep(chain, tokens_.spanSince(start));
        step.span = tokens_.spanSince(start);
        step.right = next->steps.empty() ? next->first : ast::TableReference{.source = next, .span = step.span};
        // A lateral table reads all that is to its left.
        if (next->first.isLateral) {
            step.right = next->first;
            for (const ast::JoinStep& later : next->steps) {
                addStep(chain, later.span) = later;
            }
        }
    }
    return &chain;
}

const ast::JoinChain* Parser::joinChain() {
    ast::JoinChain& chain = joinChains_.emplace_back();
    tableReference(chain.first);
    while (joinStep(chain)) {
    }
    return &chain;
}

bool Parser::joinStep(ast::JoinChain& chain) {
    const std::size_t start = tokens_.position();
    if (tokens_.at("CROSS APPLY") || tokens_.at("OUTER APPLY")) {
        ast::JoinStep& step = addStep(chain, tokens_.peek().span);
        step.type = tokens_.take().key == "OUTER" ? JoinType::Left : JoinType::Inner;
        tokens_.take();
        tableReference(step.right);
        step.right.isLateral = true;
        step.span = tokens_.spanSince(start);
        return true;
    }
    if (!tokens_.atOneOf("NATURAL CROSS INNER LEFT RIGHT FULL JOIN") && !atUnusualJoin()) {
        return false;
    }
    ast::JoinStep& step = addStep(chain, tokens_.peek().span);
    step.natural = tokens_.accept("NATURAL");
    const auto type = joinType();
    step.type = type.value_or(JoinType::Inner);
    tableReference(step.right);
    if (type && !step.natural) {
        if (tokens_.accept("ON")) {
            step.condition = expression();
        } else if (tokens_.accept("USING")) {
            step.usingColumns = identifierList();
        } else if (!step.right.isLateral) {
            tokens_.fail(say("ON or USING with the join's condition"));
        }
    }
    step.span = tokens_.spanSince(start);
    return true;
}

/// Nothing for CROSS JOIN.
std::optional<JoinType> Parser::joinType() {
    std::optional<JoinType> type = JoinType::Inner;
    if (tokens_.atOneOf("ASOF POSITIONAL")) {
        refuse(say("%1 JOIN", tokens_.peek().key),
               say("write %1", tokens_.at("ASOF") ? "JOIN LATERAL (SELECT … WHERE … ORDER BY time DESC LIMIT 1) ON TRUE"
                                                  : "JOIN … ON a.row_number = b.row_number"),
               tokens_.peek().span);
    }
    if (tokens_.atOneOf("SEMI ANTI") || (isOneOf(tokens_.peek(1).key, "SEMI ANTI") && tokens_.accept("LEFT"))) {
        const std::string& word = tokens_.take().key;
        type = word == "SEMI" ? JoinType::Semi : JoinType::Anti;
        extensions_.noteSpelling(word + " JOIN", word == "SEMI" ? "WHERE EXISTS (…)" : "WHERE NOT EXISTS (…)");
    } else if (tokens_.atOneOf("LEFT RIGHT FULL")) {
        const std::string& word = tokens_.take().key;
        type = word == "LEFT" ? JoinType::Left : word == "RIGHT" ? JoinType::Right : JoinType::Full;
        tokens_.accept("OUTER");
    } else if (tokens_.accept("CROSS")) {
        type.reset();
    } else {
        tokens_.accept("INNER");
    }
    tokens_.expect("JOIN");
    return type;
}

void Parser::tableReference(ast::TableReference& table) {
    const std::size_t start = tokens_.position();
    table.isLateral = tokens_.accept("LATERAL");
    if (tokens_.at(Token::Kind::String)) {
        table.source = ast::TableCall{{"READ_FILE", tokens_.peek().span}, {make(primary(), start)}};
    } else if (atWindowCall()) {
        table.source = tokens_.accept("TABLE") ? inParentheses([&] { return windowCall(); }) : windowCall();
    } else if (tokens_.at(Token::Kind::Word) && tokens_.peek(1).key == "(") {
        table.source = tableCall();
        table.isLateral = true;
    } else if (atParenthesizedQuery()) {
        table.source = parenthesizedQuery();
    } else if (tokens_.at("(")) {
        table.source = inParentheses([&] { return joinChain(); });
    } else if (atName()) {
        table.source = name(say("a table"));
        table.hints = hints();
    } else {
        tokens_.fail(say("a table"));
    }
    if (tokens_.accept("FOR")) {
        tokens_.expect("SYSTEM_TIME AS OF");
        table.period = expression(Precedence::Sum);
    }
    table.alias = alias();
    if (table.alias && table.hints.empty()) {
        table.hints = hints();
    }
    if (table.alias && tokens_.at("(")) {
        table.columnAliases = identifierList();
    }
    if (tokens_.atOneOf("PIVOT UNPIVOT")) {
        refusePivot();
    }
    if (tokens_.at("TABLESAMPLE") || tokens_.at("USING SAMPLE")) {
        refuse(say("TABLESAMPLE"), say("write %1", "WHERE RAND() < 0.1"), tokens_.peek().span);
    }
    if (tokens_.at("MATCH_RECOGNIZE")) {
        refuse(say("MATCH_RECOGNIZE"), tokens_.peek().span);
    }
    table.span = tokens_.spanSince(start);
}

void Parser::refusePivot() {
    const Token& word = tokens_.peek();
    refuse(say("%1", word.key),
           word.key == "PIVOT"
               ? say("write a column for each value, as in %1",
                     "SELECT k, SUM(x) FILTER (WHERE c = 'a') AS a FROM t GROUP BY k")
               : say("write %1", "SELECT k, c, x FROM t CROSS JOIN UNNEST(MAP['a', a, 'b', b]) AS u (c, x)"),
           word.span);
}

bool Parser::atWindowCall() {
    const std::size_t ahead = tokens_.at("TABLE (") ? 2 : 0;
    return isOneOf(tokens_.peek(ahead).key, "TUMBLE HOP CUMULATE SESSION") && tokens_.peek(ahead + 1).key == "(";
}

/// Its arguments go by position, or by name.
ast::WindowCall Parser::windowCall() {
    const Token& word = tokens_.take();
    ast::WindowCall call{{word.key, word.span}};
    const std::vector<std::string> parameters = splitList(word.key == "TUMBLE"     ? "DATA,TIMECOL,SIZE,OFFSET"
                                                          : word.key == "HOP"      ? "DATA,TIMECOL,SLIDE,SIZE,OFFSET"
                                                          : word.key == "CUMULATE" ? "DATA,TIMECOL,STEP,SIZE,OFFSET"
                                                                                   : "DATA,TIMECOL,GAP");
    std::size_t next = 0;
    const auto argument = [&] {
        std::size_t position = next++;
        if (tokens_.peek(1).key == "=>") {
            position = std::ranges::find(parameters, asciiUpper(tokens_.peek().text)) - parameters.begin();
            if (position == parameters.size()) {
                tokens_.fail(say("one of %1", joined(parameters)));
            }
            tokens_.take();
            tokens_.take();
        }
        if (position == 0) {
            windowInput(call);
        } else if (position == 1) {
            tokens_.expect("DESCRIPTOR");
            call.time = inParentheses([&] { return identifier(say("a column")); });
        } else {
            call.lengths.resize(std::max(call.lengths.size(), position - 1));
            call.lengths[position - 2] = expression();
        }
        return position;
    };
    inParentheses([&] { return commaList(argument); });
    const std::size_t needed = word.key == "HOP" || word.key == "CUMULATE" ? 2 : 1;
    if (call.input == nullptr || !call.time.span || call.lengths.size() < needed ||
        call.lengths.size() + 2 > parameters.size() || std::ranges::count(call.lengths, nullptr) > 0) {
        throw Error(say("%1 takes the arguments %2, as in %3", call.function.text, joined(parameters),
                        "TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' MINUTE))"),
                    call.function.span);
    }
    return call;
}

void Parser::windowInput(ast::WindowCall& call) {
    const std::size_t start = tokens_.position();
    ast::JoinChain& chain = joinChains_.emplace_back();
    const bool namesTable = tokens_.accept("TABLE");
    if (atParenthesizedQuery()) {
        chain.first.source = parenthesizedQuery();
    } else if (namesTable) {
        chain.first.source = name(say("a table"));
        chain.first.hints = hints();
    } else {
        tokens_.fail(say("TABLE and a table's name, or a query in parentheses"));
    }
    chain.first.span = tokens_.spanSince(start);
    call.input = &chain;
    if (tokens_.accept("PARTITION BY")) {
        call.partition = tokens_.at("(") ? identifierList() : ast::Identifiers{identifier(say("a column"))};
    }
}

ast::TableCall Parser::tableCall() {
    if (tokens_.at("VALUES")) {
        throw Error(say("expected parentheses around VALUES in FROM"), tokens_.peek().span);
    }
    if (tokens_.accept("TABLE")) {
        return inParentheses([&] { return tableCall(); });
    }
    const ast::Name function = name(say("a table function"));
    ast::TableCall call{{joined(function.parts, "."), function.span}};
    const std::string upper = asciiUpper(call.function.text);
    if (!isOneOf(upper, "UNNEST GENERATE_SERIES RANGE") && !upper.starts_with("READ_")) {
        refuse(say("the table function %1", call.function.text),
               upper.starts_with("JSON") ? say("write %1", "UNNEST(CAST(text AS ARRAY<STRING>))")
                                         : say("one of your own runs in Flink, which takes its jar with --jar"),
               function.span);
    }
    call.arguments = inParentheses([&] { return expressions(); });
    call.withOrdinality = tokens_.accept("WITH ORDINALITY");
    return call;
}

/// The hints that stand before the next token.
std::vector<ast::Hint> Parser::hints() {
    std::vector<ast::Hint> result;
    if (const SourceSpan& text = tokens_.peek().hints) {
        Parser inside(text);
        while (!inside.tokens_.at(Token::Kind::End)) {
            result.push_back(inside.hint());
            inside.tokens_.accept(",");
        }
    }
    return result;
}

ast::Hint Parser::hint() {
    const auto word = [&] {
        const std::size_t start = tokens_.position();
        if (tokens_.at(Token::Kind::String) || tokens_.at(Token::Kind::Number)) {
            return ast::Identifier{tokens_.take().text, tokens_.spanSince(start)};
        }
        std::string text = identifier(say("a hint's argument")).text;
        while (tokens_.accept(".")) {
            text += "." + identifier().text;
        }
        return ast::Identifier{std::move(text), tokens_.spanSince(start)};
    };
    ast::Hint result{identifier(say("a hint's name"))};
    const auto argument = [&] {
        ast::Identifier key = word();
        if (tokens_.accept("=")) {
            result.values.push_back(word().text);
        }
        return key;
    };
    if (!tokens_.accept("( )") && tokens_.at("(")) {
        result.arguments = inParentheses([&] { return commaList(argument); });
    }
    return result;
}

}  // namespace planstep::sql
