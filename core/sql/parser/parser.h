#pragma once

#include <deque>
#include <optional>
#include <string_view>
#include <type_traits>
#include <unordered_set>
#include <vector>

#include "core/sql/parser/ast_statements.h"
#include "core/sql/parser/token_stream.h"
#include "core/sql/parser/type_names.h"
#include "core/sql/refusal.h"

namespace planstep::sql {

/// A recursive-descent parser for Flink SQL. It owns the trees that it returns, and throws `Error` at the first fault.
///
/// Few words are reserved: a keyword counts as one only where the grammar could use it.
class Parser {
public:
    explicit Parser(const SourceSpan& range) : tokens_(range) {}

    /// Nothing at the end of the text. Frees the trees of the statement before.
    std::optional<ast::Statement> nextStatement();
    /// Frees them sooner. Those of a long statement take far more room than its text.
    void forgetTrees();
    /// Each of these must take up the whole text.
    const ast::Query& wholeQuery();
    const ast::Expression& wholeExpression();
    DataType wholeType(TypeSyntax syntax);

    /// Of the trees that it holds.
    const Extensions& extensions() const { return extensions_; }

private:
    enum class Precedence : std::uint8_t { Or, And, Not, Is, Comparison, Predicate, Bits, Sum, Product, Sign };
    using Node = const ast::Expression*;

    // parse_statement.cpp
    ast::Statement::Form statement();
    ast::Inserts inserts();
    ast::Insert insert();
    ast::Change change();
    ast::Explain explain();
    ast::Statement::Form set();
    ast::Reset reset();
    std::string settingText(std::string_view stops);
    ast::Statement::Form use();
    ast::Analyze analyze();
    ast::Show show();
    ast::Ignored ignoreRest();
    [[noreturn]] void refuseStatement(std::string_view verb);
    void expectEnd();

    // parse_definition.cpp
    ast::Statement::Form create();
    ast::Statement::Form drop();
    ast::CreateView createView(ast::OnConflict onConflict);
    ast::CreateTable createTable(ast::OnConflict onConflict);
    void tableElement(ast::CreateTable& table);
    void columnDefinition(ast::CreateTable& table);
    void columnConstraints(ast::CreateTable& table, ast::ColumnDefinition& definition);
    void primaryKey(ast::CreateTable& table, const ast::Identifier* column);
    bool tableClause(ast::CreateTable& table);
    ast::Like like();
    SourceSpan deferredExpression();

    // parse_type.cpp
    DataType type();
    DataType baseType();
    DataType typeAfterColons();
    std::optional<DataType> exactOnlyType();
    DataType plainType(TypeId id);
    DataType stringType(TypeId id);
    DataType decimalType();
    DataType timeType(TypeId id);
    DataType intervalType();
    Fields fieldList();
    DataType collectionType();
    int typeParameter(const Message& what, int least, int most);

    // parse_query.cpp
    bool atQuery(std::size_t ahead = 0);
    bool atParenthesizedQuery();
    const ast::Query* query();
    const ast::Query* parenthesizedQuery();
    ast::CommonTable commonTable();
    ast::Query* setChain(bool intersections);
    ast::Query* queryPrimary();
    void select(ast::Select& select);
    void countFiring(std::size_t startOfClause);
    void selectList(ast::Select& select);
    void groupBy(ast::Select& select);
    ast::SelectItem selectItem();
    void starChanges(ast::SelectItem& item);
    ast::GroupingElement groupingElement();
    ast::Ordering ordering();
    std::vector<ast::OrderItem> orderItems();
    ast::OrderItem orderItem(Node key);
    const ast::Window* window();
    ast::FrameEnd frameEnd();

    // parse_from.cpp
    const ast::JoinChain* from();
    const ast::JoinChain* joinChain();
    bool joinStep(ast::JoinChain& chain);
    std::optional<JoinType> joinType();
    void tableReference(ast::TableReference& table);
    [[noreturn]] void refusePivot();
    bool atWindowCall();
    ast::WindowCall windowCall();
    void windowInput(ast::WindowCall& call);
    ast::TableCall tableCall();
    std::vector<ast::Hint> hints();
    ast::Hint hint();

    // parse_expression.cpp
    Node expression(Precedence weakest = Precedence::Or);
    Node prefixed();
    std::optional<Precedence> infixPrecedence();
    Node infix(Precedence precedence, Node left, std::size_t start);
    Node connective(Precedence precedence, Node left, std::size_t start);
    Node isTest(Node left, std::size_t start);
    Node comparison(Node left, std::size_t start);
    Node predicate(Node left, std::size_t start);
    ast::Expression::Form positivePredicate(Node left);
    Node arithmetic(Precedence precedence, Node left, std::size_t start);
    Node postfixed();
    Node subscript(Node left, std::size_t start);
    Node callOf(std::string function, ast::Expressions arguments, std::size_t start);

    // parse_primary.cpp
    ast::Expression::Form primary();
    std::optional<Expr> literal();
    Node parenthesized();
    ast::Case caseExpression();
    ast::Expression::Form cast();
    ast::Call collection();
    ast::Row namedRow();

    // parse_interval.cpp
    bool atInterval();
    ast::Expression::Form interval();
    std::string_view unitOfInterval();
    std::optional<ast::Expression::Form> textAsInterval(Node operand, std::size_t start);
    ast::Expression::Form intervalOfWords(std::string_view words, std::size_t start);

    // parse_call.cpp
    ast::Expression::Form call(ast::Identifier function, std::size_t start);
    void plainArguments(ast::Call& call);
    void nullTreatment(ast::Call& call);
    void callSuffixes(ast::Call& call);
    bool specialArguments(const std::string& function, ast::Expressions& arguments);
    void trimArguments(ast::Expressions& arguments);
    void argumentsAfter(std::string_view keywords, ast::Expressions& arguments);
    Node timeUnit();
    Node keyword(std::string text);

    // parse_json.cpp
    /// False for another function. `returned` is what RETURNING names.
    bool jsonArguments(const std::string& function, ast::Call& call, std::optional<DataType>& returned);
    void jsonMembers(ast::Expressions& arguments);
    std::string jsonNulls(std::string_view unsaid);
    void jsonValueClauses(ast::Expressions& arguments);
    void jsonQueryClauses(ast::Expressions& arguments);

    // parser.cpp
    bool atIdentifier();
    bool atName();
    bool atUnusualJoin();
    ast::Identifier identifier(const Message& what = say("a name"));
    ast::Identifiers identifierList();
    ast::Name name(const Message& what);
    std::optional<ast::Identifier> alias();
    std::string string();
    std::int64_t wholeNumber();
    ast::Expressions expressions();
    Node make(ast::Expression::Form form, std::size_t start);
    Nesting nest() { return {depth_, tokens_.peek().span}; }

    /// One or more, separated by commas.
    template <class Parse>
    auto commaList(Parse parse) {
        std::vector<std::invoke_result_t<Parse>> items;
        do {
            items.push_back(parse());
        } while (tokens_.accept(","));
        return items;
    }

    template <class Parse>
    auto inParentheses(Parse parse) {
        const Nesting nesting = nest();
        tokens_.expect("(");
        auto inside = parse();
        tokens_.expect(")");
        return inside;
    }

    TokenStream tokens_;
    std::unordered_set<std::string_view> clausesToRewrite_;
    Extensions extensions_;
    int depth_ = 0;
    TypeSyntax typeSyntax_ = TypeSyntax::Ddl;
    std::deque<ast::Expression> expressions_;
    std::deque<ast::Query> queries_;
    std::deque<ast::JoinChain> joinChains_;
    std::deque<ast::Window> windows_;
};

}  // namespace planstep::sql
