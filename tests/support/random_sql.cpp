#include "tests/support/random_sql.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/catalog/settings.h"
#include "core/types/text/strings.h"

namespace planstep::test {
namespace {

using Words = std::vector<std::string>;

/// Every table and derived table has whole numbers `a`, `b`, `c` and a text `s`. A stored table also has an array `n`,
/// which is JSON text in SQLite.
class CaseBuilder {
public:
    explicit CaseBuilder(Choices& choices) : choices_(choices) {}

    RandomCase build() {
        RandomCase built{.query = query({}, 3)};
        for (int table = 0; table < tableCount; ++table) {
            addTable(table, built);
        }
        addSettings(built);
        return built;
    }

private:
    static constexpr int tableCount = 3;
    /// The aliases in sight: those of the query block, after those of the enclosing ones.
    using Scope = Words;

    /// Puts a part in place of each `@`. Arguments are evaluated in no fixed order, and the elements of a braced list
    /// in written order.
    static std::string fill(std::string_view pattern, std::initializer_list<std::string> parts) {
        std::string text(pattern);
        std::size_t at = 0;
        for (const std::string& part : parts) {
            at = text.find('@', at);
            text.replace(at, 1, part);
            at += part.size();
        }
        return text;
    }

    std::string word(const Words& words) { return choices_.among(words); }
    std::string number() { return std::to_string(choices_.below(4)); }
    std::string text() { return word({"'x'", "'y'", "'xy'"}); }
    std::string comparison() { return word({"=", "<", ">=", "<>", ">", "<="}); }
    std::string alias(const Scope& scope) {
        return scope[scope.size() - 1 - choices_.below(static_cast<int>(scope.size()))];
    }
    std::string column(const Scope& scope) { return fill("@.@", {alias(scope), word({"a", "b", "c"})}); }

    std::string storedTable() { return fmt::format("t{}", choices_.below(tableCount)); }

    /// A number that has been put into a nested value, and taken out again.
    std::string throughNestedValue(const Scope& scope) {
        const std::string x = column(scope);
        const std::string y = column(scope);
        switch (choices_.below(6)) {
            case 0: return fill("{ARRAY[@, @][2]|@}", {x, y, y});
            case 1: return fill("{MAP['p', @, 'q', @]['p']|@}", {x, y, x});
            case 2: return fill("{(CAST(ROW(@, @) AS ROW<f BIGINT, g BIGINT>)).g|@}", {x, y, y});
            case 3: return fill("{ARRAY_MAX(ARRAY[@, @])|COALESCE(MAX(@, @), @, @)}", {x, y, x, y, x, y});
            case 4: return fill("{CARDINALITY(ARRAY_DISTINCT(ARRAY[@, @]))|(1 + (@ IS NOT @))}", {x, y, x, y});
            default: return fill("CAST(JSON_OBJECT('k'{ VALUE|,} @) ->> '$.k' AS INT)", {x});
        }
    }

    std::string conditionOnNestedValues(const Scope& scope) {
        const std::string x = column(scope);
        const std::string y = column(scope);
        const std::string z = column(scope);
        return choices_.oneIn(2) ? fill("{ARRAY_CONTAINS(ARRAY[@, @], @)|(@ IS @ OR @ IS @)}", {x, y, z, x, z, y, z})
                                 : fill("{ARRAY[@, @] = ARRAY[@, 1]|(@ IS @ AND @ IS 1)}", {x, y, z, x, z, y});
    }

    std::string value(const Scope& scope, int depth) {
        if (choices_.oneIn(24)) {
            return throughNestedValue(scope);
        }
        switch (choices_.below(depth > 0 ? 16 : 10)) {
            case 7: return number();
            case 8:
                return fill("(@ @ @)",
                            {column(scope), word({"+", "-", "*"}), choices_.oneIn(2) ? column(scope) : number()});
            case 9: return fill("COALESCE(@, @)", {column(scope), choices_.oneIn(2) ? column(scope) : number()});
            case 10:
                return fill("CASE WHEN @ THEN @ ELSE @ END",
                            {condition(scope, 0), value(scope, depth - 1), value(scope, 0)});
            case 11: return fill("NULLIF(@, @)", {column(scope), number()});
            case 12: return fill("(@ @ 2)", {value(scope, depth - 1), word({"/", "%"})});
            case 13:
            case 14: return scalarSubquery(scope, depth - 1);
            default: return column(scope);
        }
    }

    std::string aggregate(const Scope& scope) {
        if (choices_.oneIn(16)) {
            return fill(
                word({"{ARRAY_MIN(ARRAY_AGG(|(MIN(}@))", "{COALESCE(COLLECT(|COUNT(*) FILTER (WHERE }@{)[1], 0)| = 1)}",
                      "{COUNT_IF(|COUNT(*) FILTER (WHERE }@ > 1)"}),
                {column(scope)});
        }
        const std::string call = choices_.oneIn(4)
                                     ? "COUNT(*)"
                                     : fill("@(@@)", {word({"COUNT", "SUM", "MIN", "MAX"}),
                                                      choices_.oneIn(4) ? "DISTINCT " : "", column(scope)});
        return choices_.oneIn(8) ? fill("@ FILTER (WHERE @)", {call, condition(scope, 0)}) : call;
    }

    std::string condition(const Scope& scope, int depth) {
        if (choices_.oneIn(24)) {
            return choices_.oneIn(4) ? fill("@.s {ILIKE 'X%'|LIKE 'x%'}", {alias(scope)})
                                     : conditionOnNestedValues(scope);
        }
        switch (choices_.below(depth > 0 ? 20 : 11)) {
            case 0:
            case 1: return fill("@ @ @", {column(scope), comparison(), number()});
            case 2:
            case 3: return fill("@ = @", {column(scope), column(scope)});
            case 4: return fill("@ IS @NULL", {column(scope), word({"", "NOT "})});
            case 5:
                return fill("@ @IN (@, @)", {column(scope), word({"", "NOT "}), number(),
                                             choices_.oneIn(6) ? "CAST(NULL AS INT)" : number()});
            case 6: return fill("@ @BETWEEN @ AND @", {column(scope), word({"", "NOT "}), number(), number()});
            case 7: return fill("@.s @ @", {alias(scope), word({"=", "<>", "LIKE"}), text()});
            case 8: return fill("@ IS @DISTINCT FROM @", {column(scope), word({"NOT ", ""}), column(scope)});
            case 11:
            case 12: return fill("(@ AND @)", {condition(scope, depth - 1), condition(scope, depth - 1)});
            case 13:
            case 14: return fill("(@ OR @)", {condition(scope, depth - 1), condition(scope, depth - 1)});
            case 15: return fill("(NOT (@))", {condition(scope, depth - 1)});
            case 16:
            case 17: return fill("@EXISTS (@)", {word({"", "NOT "}), subquery(scope, depth - 1)});
            case 18:
            case 19: return fill("@ @IN (@)", {column(scope), word({"", "NOT "}), subquery(scope, depth - 1)});
            default: return fill("@ @ @", {value(scope, depth), comparison(), value(scope, 0)});
        }
    }

    /// A query that reads the arrays, or has a kind of table that is not stored.
    std::string specialTable() {
        const std::string one = storedTable();
        const std::string other = storedTable();
        const std::string link = fill("y.@ @ x.b", {word({"a", "c"}), choices_.oneIn(3) ? comparison() : "="});
        switch (choices_.below(9)) {
            case 0:
                return fill("SELECT a, b, u.value AS c, s FROM @ @ {UNNEST(n) AS u(`value`)|JSON_EACH(n) u} ON TRUE",
                            {one, word({"JOIN", "LEFT JOIN"})});
            case 1:
                return fill(
                    "SELECT MIN(a) AS a, COUNT(*) AS b, {CARDINALITY|JSON_ARRAY_LENGTH}(n) AS c, MAX(s) AS s "
                    "FROM @ GROUP BY n",
                    {one});
            case 2:
                return fill("SELECT x.a, y.b, {y.n[1]|y.n ->> 0} AS c, x.s FROM @ x @ @ y ON x.n = y.n",
                            {one, word({"JOIN", "LEFT JOIN", "FULL JOIN"}), other});
            case 3:
                return fill("SELECT {* EXCLUDE (n)|a, b, c, s} FROM @ WHERE n @IN (SELECT n FROM @)",
                            {one, word({"", "NOT "}), other});
            case 4:
                return fill(
                    "SELECT x.a, x.b, {l.c|(SELECT y.c FROM @ y WHERE @ ORDER BY 1 DESC LIMIT 1)} AS c, x.s FROM @ x"
                    "{ LEFT JOIN LATERAL (SELECT y.c FROM @ y WHERE @ ORDER BY 1 DESC LIMIT 1) l ON TRUE|}",
                    {other, link, one, other, link});
            case 5:
                return fill(
                    "SELECT x.a, x.b, {l.c|(SELECT COUNT(y.b) FROM @ y WHERE @)} AS c, x.s FROM @ x"
                    "{, LATERAL (SELECT COUNT(y.b) AS c FROM @ y WHERE @) l|}",
                    {other, link, one, other, link});
            case 6:
                return fill("SELECT x.a, y.b, y.c, x.s FROM @ x, {LATERAL (SELECT * FROM @ y WHERE @) y|@ y WHERE @}",
                            {one, other, link, other, link});
            case 7:
                return fill(
                    "WITH RECURSIVE r AS (SELECT a, b, c, s FROM @ UNION "
                    "SELECT x.a, y.b, x.c, y.s FROM r x JOIN @ y ON @) SELECT * FROM r",
                    {one, other, link});
            default:
                return fill(
                    "SELECT a, b, g.i AS c, s FROM @, {GENERATE_SERIES(1, b) AS g(i)|"
                    "(SELECT 1 AS i UNION SELECT 2 UNION SELECT 3) g WHERE i <= b}",
                    {one});
        }
    }

    std::string table(Scope& own, int depth) {
        const std::string source = depth > 0 && choices_.oneIn(4) ? "(" + query({}, depth - 1) + ")"
                                   : choices_.oneIn(12)           ? "(" + specialTable() + ")"
                                                                  : storedTable();
        own.push_back(fmt::format("q{}", aliases_++));
        return source + " " + own.back();
    }

    /// `FROM … WHERE …`; fills `own` with its aliases.
    std::string source(const Scope& outer, Scope& own, int depth) {
        std::string clause = "FROM " + table(own, depth);
        for (int joins = aliases_ < 6 ? choices_.below(depth > 1 ? 3 : 2) : 0; joins > 0; --joins) {
            const Scope left = own;
            const std::string type = word({"JOIN", "LEFT JOIN", "JOIN", "RIGHT JOIN", "FULL JOIN", "CROSS JOIN"});
            clause += fill(" @ @", {type, table(own, depth)});
            for (int terms = type == "CROSS JOIN" ? 0 : 1 + choices_.below(3), done = 0; done < terms; ++done) {
                clause += fill(" @ @", {done == 0 ? "ON" : "AND",
                                        choices_.oneIn(3) ? condition(own, choices_.oneIn(4) ? 1 : 0)
                                                          : fill("@ = @", {column(left), column({own.back()})})});
            }
        }
        Scope all = outer;
        all.insert(all.end(), own.begin(), own.end());
        Words terms;
        if (!outer.empty() && !choices_.oneIn(4)) {
            terms.push_back(fill("@ @ @", {column(own), choices_.oneIn(4) ? comparison() : "=", column(outer)}));
        }
        for (int count = choices_.below(3); count > 0; --count) {
            terms.push_back(condition(all, std::min(depth, 2)));
        }
        return terms.empty() ? clause : clause + " WHERE " + joined(terms, " AND ");
    }

    std::string subquery(const Scope& outer, int depth) {
        Scope own;
        const std::string from = source(outer, own, depth);
        const std::string key = column(own);
        switch (choices_.below(7)) {
            case 3: return fill("SELECT DISTINCT @ @", {key, from});
            case 4: return fill("SELECT @ @ GROUP BY @", {aggregate(own), from, key});
            case 5: return fill("SELECT @ @", {aggregate(own), from});
            case 6: return fill("SELECT @ @ ORDER BY 1 LIMIT 2", {key, from});
            default: return fill("SELECT @ @", {key, from});
        }
    }

    std::string scalarSubquery(const Scope& outer, int depth) {
        Scope own;
        const std::string from = source(outer, own, depth);
        if (choices_.oneIn(5)) {
            return fill("(SELECT @ @ ORDER BY 1 DESC LIMIT 1)", {column(own), from});
        }
        return fill("(SELECT @@ @@)",
                    {aggregate(own), word({"", "", " + 1"}), from, choices_.oneIn(6) ? " HAVING COUNT(*) < 2" : ""});
    }

    /// With a clause that Flink lacks.
    std::string borrowedSelect(const Scope& own, const std::string& from) {
        const std::string rows = fill("SELECT @ AS a, @ AS b, @ AS c, @.s AS s @",
                                      {column(own), column(own), column(own), alias(own), from});
        constexpr std::string_view firstOfEach =
            "SELECT a, b, c, s FROM (SELECT *, @ AS place FROM (@)) WHERE place <= @";
        switch (choices_.below(5)) {
            case 0: {
                const std::string rank = word({"RANK()", "COUNT(*)"}) + " OVER (PARTITION BY a ORDER BY b DESC)";
                const std::string limit = number();
                return fill("{SELECT * FROM (@) QUALIFY @ <= @|@}",
                            {rows, rank, limit, fill(firstOfEach, {rank, rows, limit})});
            }
            case 1:
                return fill(
                    "{SELECT * FROM (SELECT DISTINCT ON (a) * FROM (@) ORDER BY a, b DESC, c, s)|@}",
                    {rows, fill(firstOfEach, {"ROW_NUMBER() OVER (PARTITION BY a ORDER BY b DESC, c, s)", rows, "1"})});
            case 2: return fill("SELECT a, SUM(b) AS b, c, MAX(s) AS s FROM (@) GROUP BY {ALL|a, c}", {rows});
            case 3: return fill("SELECT * FROM (SELECT * FROM (@) ORDER BY {ALL|a, b, c, s} LIMIT 3)", {rows});
            default:
                return fill("SELECT a, b, SUM(c) FILTER (WHERE b > @) OVER (ORDER BY a) AS c, s FROM (@)",
                            {number(), rows});
        }
    }

    std::string select(const Scope& outer, int depth) {
        Scope own;
        const std::string from = source(outer, own, depth);
        if (choices_.oneIn(10)) {
            return borrowedSelect(own, from);
        }
        const std::string key = column(own);
        const std::string label = alias(own) + ".s";
        constexpr std::string_view row = "SELECT @@ AS a, @ AS b, @ AS c, @ AS s @@";
        switch (choices_.below(8)) {
            case 4:
            case 5:
                return fill(
                    row, {"", key, aggregate(own), aggregate(own), "MAX(" + label + ")", from,
                          fill(" GROUP BY @@",
                               {key, choices_.oneIn(3) ? fill(" HAVING @ @ @", {aggregate(own), comparison(), number()})
                                                       : ""})});
            case 6:
                return fill(row, {"", aggregate(own), aggregate(own), aggregate(own), "MIN(" + label + ")", from, ""});
            case 7:
                return fill(
                    row,
                    {"", key, column(own),
                     fill("@ OVER (PARTITION BY @ ORDER BY @)",
                          {word({"RANK()", "DENSE_RANK()", "COUNT(*)", "SUM(" + key + ")"}), column(own), column(own)}),
                     label, from, ""});
            default:
                return fill(row, {choices_.oneIn(6) ? "DISTINCT " : "", key, value(own, depth > 1 ? 1 : 0),
                                  value(own, 0), label, from, ""});
        }
    }

    std::string query(const Scope& outer, int depth) {
        std::string sql = select(outer, depth);
        if (depth > 0 && choices_.oneIn(6)) {
            sql += fill(" @ @", {word({"UNION ALL", "UNION", "INTERSECT", "EXCEPT"}), select(outer, depth - 1)});
        }
        return choices_.oneIn(6) ? fill("@ ORDER BY 1 @, 2, 3, 4 LIMIT @ OFFSET @",
                                        {sql, word({"ASC", "DESC"}), word({"3", "1", "0"}), word({"0", "1"})})
                                 : sql;
    }

    void addTable(int table, RandomCase& built) {
        const bool hasKey = choices_.oneIn(3);
        const bool requiresB = choices_.oneIn(3);
        built.tables.push_back(fill("CREATE TABLE t@ (a INT@, b INT@, c @, s VARCHAR(9), n {ARRAY<INT>|TEXT}@)",
                                    {std::to_string(table), hasKey ? " NOT NULL" : "", requiresB ? " NOT NULL" : "",
                                     word({"INT", "BIGINT"}), hasKey ? ", PRIMARY KEY (a){ NOT ENFORCED|}" : ""}));
        const auto orNull = [&](const std::string& cell) { return choices_.oneIn(5) ? "NULL" : cell; };
        for (int row = 0; row < 6 && choices_.below(8) > 0; ++row) {
            built.tables.push_back(
                fill("INSERT INTO t@ VALUES (@, @, @, @, @)",
                     {std::to_string(table), hasKey ? std::to_string(row) : orNull(number()),
                      requiresB ? number() : orNull(number()), orNull(number()), orNull(text()),
                      orNull(fill("{ARRAY[|JSON_ARRAY(}@{]|)}",
                                  {word({"1", "1, 2", "2, 1", "1, CAST(NULL AS INT)", "0, 3, 3"})}))}));
        }
        if (choices_.oneIn(8)) {
            const std::string name = fmt::format("t{}", table);
            built.tables.push_back(fill(word({"DELETE FROM @ WHERE @", "UPDATE @ SET c = b + 1, s = 'y' WHERE @"}),
                                        {name, condition({name}, 0)}));
        }
        if (choices_.oneIn(2)) {
            built.settings +=
                setStatement(fmt::format("planstep.stats.t{}.rows", table), word({"unknown", "500", "3000000"})) + "\n";
        }
    }

    void addSettings(RandomCase& built) {
        const auto maybeSet = [&](std::string_view key, const Words& values) {
            built.settings += choices_.oneIn(3) ? setStatement(key, word(values)) + "\n" : "";
        };
        maybeSet(Settings::joinReorderKey, {"true"});
        maybeSet(Settings::enabledRulesKey, {"OuterJoinConditionEqualityTransferRule", "ProjectBetweenJoinsRule"});
        maybeSet("table.exec.disabled-operators",
                 {"HashJoin", "HashAgg", "HashJoin,SortMergeJoin", "BroadcastHashJoin"});
        maybeSet("table.optimizer.agg-phase-strategy", {"TWO_PHASE", "ONE_PHASE"});
        maybeSet("table.optimizer.smj.remove-sort-enabled", {"true"});
    }

    Choices& choices_;
    int aliases_ = 0;
};

}  // namespace

int Choices::below(int bound) {
    if (next_ == made_.size()) {
        made_.push_back(isReplay_ ? 0 : static_cast<int>(random_() % static_cast<unsigned>(bound)));
    }
    return made_[next_++] %= bound;
}

std::string inDialect(std::string_view sql, Dialect dialect) {
    std::string kept;
    // Whose words these are, in each of the open braces.
    std::vector<Dialect> sides;
    for (const char each : sql) {
        if (each == '{') {
            sides.push_back(Dialect::Planstep);
        } else if (each == '|') {
            sides.back() = Dialect::Sqlite;
        } else if (each == '}') {
            sides.pop_back();
        } else if (std::ranges::count(sides, dialect) == std::ssize(sides)) {
            kept += each;
        }
    }
    return kept;
}

std::string RandomCase::script() const {
    return inDialect(joined(tables, ";\n") + ";\n" + settings + query + ";\n", Dialect::Planstep);
}

RandomCase randomCase(Choices& choices) { return CaseBuilder(choices).build(); }

RandomCase shrunk(std::vector<int> failing, const std::function<bool(const RandomCase&)>& fails) {
    const auto accepts = [&](const std::vector<int>& candidate) {
        Choices choices(candidate);
        const RandomCase built = randomCase(choices);
        const std::vector<int> used = choices.made();
        const bool isSimpler = used.size() < failing.size() || (used.size() == failing.size() && used < failing);
        if (!isSimpler || !fails(built)) {
            return false;
        }
        failing = used;
        return true;
    };
    for (bool improved = true; std::exchange(improved, false);) {
        for (std::ptrdiff_t at = 0; at < std::ssize(failing); ++at) {
            // The decision becomes zero, and the next few go, since a simpler choice needs fewer.
            for (std::ptrdiff_t dropped = 0; dropped <= 8 && at + dropped < std::ssize(failing) && failing[at] != 0;
                 ++dropped) {
                std::vector<int> candidate = failing;
                candidate[at] = 0;
                candidate.erase(candidate.begin() + at + 1, candidate.begin() + at + 1 + dropped);
                improved = accepts(candidate) || improved;
            }
        }
    }
    Choices choices(failing);
    return randomCase(choices);
}

}  // namespace planstep::test
