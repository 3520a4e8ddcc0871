#include <map>

#include "core/sql/parser/parser.h"
#include "core/types/text/strings.h"

namespace planstep::sql {

ast::Statement::Form Parser::statement() {
    if (tokens_.atOneOf("INSERT EXECUTE BEGIN STATEMENT")) {
        return inserts();
    }
    if (tokens_.atOneOf("SELECT WITH VALUES TABLE ( FROM PIVOT UNPIVOT")) {
        return query();
    }
    if (tokens_.atOneOf("UPDATE DELETE TRUNCATE")) {
        return change();
    }
    if (tokens_.accept("EXPLAIN")) {
        return explain();
    }
    if (tokens_.atOneOf("CREATE REPLACE")) {
        return create();
    }
    if (tokens_.accept("DROP")) {
        return drop();
    }
    if (tokens_.accept("SET")) {
        return set();
    }
    if (tokens_.accept("RESET")) {
        return reset();
    }
    if (tokens_.accept("USE")) {
        return use();
    }
    if (tokens_.accept("ANALYZE")) {
        return analyze();
    }
    if (tokens_.accept("SHOW")) {
        return show();
    }
    if (tokens_.acceptOneOf("DESCRIBE DESC")) {
        return ast::Describe{name(say("a table"))};
    }
    if (tokens_.at("ADD JAR") || tokens_.at("REMOVE JAR") || tokens_.at("LOAD MODULE") || tokens_.at("UNLOAD MODULE")) {
        return ignoreRest();
    }
    if (tokens_.atOneOf("ALTER MERGE CALL COMPILE STOP UPSERT")) {
        refuse(say("the statement %1", tokens_.peek().key), tokens_.peek().span);
    }
    tokens_.fail(say("a statement"),
                 "SELECT WITH VALUES INSERT UPDATE DELETE EXPLAIN CREATE DROP SET RESET USE ANALYZE SHOW DESCRIBE");
}

ast::Inserts Parser::inserts() {
    tokens_.accept("EXECUTE");
    if (tokens_.at("INSERT")) {
        return {insert()};
    }
    tokens_.expect(tokens_.at("BEGIN") ? "BEGIN STATEMENT SET ;" : "STATEMENT SET BEGIN");
    ast::Inserts result;
    while (!tokens_.accept("END")) {
        if (!tokens_.at("INSERT")) {
            tokens_.fail(say("INSERT, or the END of the statement set"));
        }
        result.push_back(insert());
        if (!tokens_.at("END")) {
            expectEnd();
        }
        while (tokens_.accept(";")) {
        }
    }
    return result;
}

ast::Insert Parser::insert() {
    tokens_.expect("INSERT");
    ast::Insert result;
    result.overwrite = tokens_.accept("OVERWRITE");
    if (!result.overwrite) {
        tokens_.expect("INTO");
    }
    if (tokens_.at("TABLE") && tokens_.peek(1).kind != Token::Kind::Symbol && !atQuery(1)) {
        tokens_.take();
    }
    result.table = name(say("a table"));
    result.hints = hints();
    if (tokens_.accept("PARTITION")) {
        const auto partitionValue = [&] {
            return ast::Insert::PartitionValue{identifier(), tokens_.accept("=") ? expression() : nullptr};
        };
        result.partition = inParentheses([&] { return commaList(partitionValue); });
        std::erase_if(result.partition, [](const auto& each) { return each.value == nullptr; });
    }
    if (tokens_.at("(") && !atParenthesizedQuery()) {
        result.columns = identifierList();
    }
    result.query = query();
    return result;
}

ast::Change Parser::change() {
    const std::string& verb = tokens_.take().key;
    if (verb == "DELETE") {
        tokens_.expect("FROM");
    } else if (verb == "TRUNCATE") {
        tokens_.accept("TABLE");
    }
    const ast::Name table = name(say("a table"));
    ast::Change result{{.source = table, .span = table.span}};
    if (verb == "TRUNCATE") {
        return result;
    }
    result.table.alias = tokens_.at("SET") ? std::nullopt : alias();
    if (verb == "UPDATE") {
        tokens_.expect("SET");
        result.assignments = commaList([&] {
            const ast::Name column = name(say("a column's name"));
            tokens_.expect("=");
            return ast::Change::Assignment{{column.parts.back(), column.span}, expression()};
        });
    }
    if (tokens_.atOneOf("FROM USING")) {
        refuse(say("%1 … %2", verb, tokens_.peek().key), say("read the other table in a subquery"),
               tokens_.peek().span);
    }
    result.where = tokens_.accept("WHERE") ? expression() : nullptr;
    return result;
}

ast::Explain Parser::explain() {
    ast::Explain result;
    tokens_.accept("PLAN FOR");
    while (tokens_.atOneOf("ESTIMATED_COST CHANGELOG_MODE JSON_EXECUTION_PLAN PLAN_ADVICE")) {
        const std::string& word = tokens_.take().key;
        result.details =
            result.details | ExplainDetails{word == "ESTIMATED_COST", word == "CHANGELOG_MODE", word == "PLAN_ADVICE"};
        tokens_.accept(",");
    }
    if (tokens_.atOneOf("INSERT EXECUTE STATEMENT")) {
        result.subject = inserts();
    } else {
        result.subject = query();
    }
    return result;
}

ast::Statement::Form Parser::set() {
    if (tokens_.atStatementEnd()) {
        return ast::Show{ast::Show::Subject::Settings};
    }
    std::string key = settingText("=");
    tokens_.expect("=");
    return ast::Set{std::move(key), settingText({})};
}

ast::Reset Parser::reset() { return tokens_.atStatementEnd() ? ast::Reset{} : ast::Reset{settingText({})}; }

/// A string, or else the bare text up to one of `stops`.
std::string Parser::settingText(std::string_view stops) {
    if (tokens_.at(Token::Kind::String)) {
        return string();
    }
    if (tokens_.atStatementEnd() || tokens_.atOneOf(stops)) {
        tokens_.fail(say("a setting such as 'key' = 'value'"));
    }
    const std::size_t start = tokens_.position();
    const Token& first = tokens_.peek();
    tokens_.skipUntil(stops);
    return tokens_.position() == start + 1 ? first.text : std::string(tokens_.spanSince(start).text());
}

ast::Statement::Form Parser::use() {
    const bool hasKeyword =
        tokens_.peek(1).kind == Token::Kind::Word || tokens_.peek(1).kind == Token::Kind::QuotedName;
    if (hasKeyword && tokens_.at("MODULES")) {
        return ignoreRest();
    }
    const bool isCatalog = hasKeyword && tokens_.accept("CATALOG");
    if (hasKeyword && !isCatalog) {
        tokens_.accept("DATABASE");
    }
    return ast::Use{name(isCatalog ? say("a catalog") : say("a database")), isCatalog};
}

ast::Analyze Parser::analyze() {
    tokens_.expect("TABLE");
    ast::Analyze result{name(say("a table"))};
    if (tokens_.at("PARTITION")) {
        refuse(say("ANALYZE TABLE for a PARTITION"), tokens_.peek().span);
    }
    tokens_.accept("COMPUTE STATISTICS");
    if (tokens_.accept("FOR") && !tokens_.accept("ALL COLUMNS")) {
        tokens_.expect("COLUMNS");
        result.columns = commaList([&] { return identifier(say("a column's name")); });
    }
    return result;
}

ast::Show Parser::show() {
    using Subject = ast::Show::Subject;
    static const std::map<std::string_view, Subject> subjects{{"TABLES", Subject::Tables},
                                                              {"VIEWS", Subject::Views},
                                                              {"DATABASES", Subject::Databases},
                                                              {"CATALOGS", Subject::Catalogs},
                                                              {"CURRENT DATABASE", Subject::CurrentDatabase},
                                                              {"CURRENT CATALOG", Subject::CurrentCatalog},
                                                              {"FUNCTIONS", Subject::Functions}};
    for (const auto& [phrase, subject] : subjects) {
        if (!tokens_.accept(phrase)) {
            continue;
        }
        ast::Show result{subject};
        if ((subject == Subject::Tables || subject == Subject::Views) && tokens_.acceptOneOf("FROM IN")) {
            result.database = name(say("a database"));
        }
        result.patternExcludes = tokens_.accept("NOT LIKE");
        if (result.patternExcludes || tokens_.accept("LIKE")) {
            result.pattern = string();
        }
        return result;
    }
    refuseStatement("SHOW");
}

ast::Ignored Parser::ignoreRest() {
    tokens_.skipUntil();
    return {};
}

void Parser::refuseStatement(std::string_view verb) {
    if (!tokens_.at(Token::Kind::Word)) {
        tokens_.fail(say("what to %1", asciiLower(verb)));
    }
    const Token& object = tokens_.peek();
    const std::vector<std::string> known = splitList(verb == "SHOW" ? "TABLES,VIEWS,DATABASES,CATALOGS,FUNCTIONS"
                                                                    : "TABLE,VIEW,DATABASE,CATALOG,FUNCTION");
    throw Unsupported(say("%1 %2 is not supported%3", verb, object.key, didYouMean(object.key, known)), object.span);
}

void Parser::expectEnd() {
    if (!tokens_.atStatementEnd()) {
        tokens_.fail(say("the end of the statement"), "FROM WHERE GROUP HAVING ORDER LIMIT JOIN UNION");
    }
}

}  // namespace planstep::sql
