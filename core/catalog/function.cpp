#include "core/catalog/function.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "core/catalog/function_types.h"
#include "core/catalog/nested_types.h"
#include "core/types/text/strings.h"

namespace planstep {
namespace {

using namespace signatures;
using enum Takes;
using Rule = Result (*)(Operands);

constexpr Rule givesBoolean = gives<TypeId::Boolean>;
constexpr Rule givesInt = gives<TypeId::Int>;
constexpr Rule givesBigInt = gives<TypeId::BigInt>;
constexpr Rule givesDouble = gives<TypeId::Double>;
constexpr Rule givesText = gives<TypeId::Varchar>;
constexpr Rule givesTextOrNull = givesOrNull<TypeId::Varchar>;
constexpr Rule givesTrueOrFalse = givesNotNull<TypeId::Boolean>;
constexpr Rule givesBytes = gives<TypeId::Binary>;
constexpr Rule numberToDouble = when<givesDouble, Number>;

constexpr Function strict(std::string_view name, Rule rule, std::string_view usage, Op op = Op::Other) {
    return {.name = name, .op = op, .resultType = rule, .usage = usage};
}

/// May give a value although an operand is NULL.
constexpr Function lenient(std::string_view name, Rule rule, std::string_view usage, Op op = Op::Other) {
    return {.name = name, .op = op, .resultType = rule, .usage = usage, .isStrict = false};
}

constexpr Function varying(std::string_view name, Rule rule, std::string_view usage, Op op = Op::Other) {
    return {.name = name, .op = op, .resultType = rule, .usage = usage, .isDeterministic = false};
}

constexpr Function clocked(std::string_view name, Rule rule, std::string_view usage) {
    return {.name = name, .resultType = rule, .usage = usage, .readsClock = true};
}

constexpr Function beyondFlink(Function function) {
    function.isFlinks = false;
    return function;
}

constexpr std::string_view comparable = "two numbers, two strings, two booleans, or two dates or times";

/// It begins with the operators that the planner knows, in the order of `Op`.
constexpr auto functions = std::to_array<Function>({
    lenient("AND", when<givesBoolean, Boolean, Repeated>, "condition AND condition", Op::And),
    lenient("OR", when<givesBoolean, Boolean, Repeated>, "condition OR condition", Op::Or),
    strict("NOT", when<givesBoolean, Boolean>, "NOT condition", Op::Not),
    strict("=", when<comparison, Any, Any>, comparable, Op::Equals),
    strict("<>", when<comparison, Any, Any>, comparable, Op::NotEquals),
    strict("<", when<comparison, Any, Any>, comparable, Op::Less),
    strict("<=", when<comparison, Any, Any>, comparable, Op::LessOrEqual),
    strict(">", when<comparison, Any, Any>, comparable, Op::Greater),
    strict(">=", when<comparison, Any, Any>, comparable, Op::GreaterOrEqual),
    lenient("IS DISTINCT FROM", when<nullSafeComparison, Any, Any>, comparable, Op::IsDistinctFrom),
    lenient("IS NOT DISTINCT FROM", when<nullSafeComparison, Any, Any>, comparable, Op::IsNotDistinctFrom),
    lenient("IS SAME AS", when<nullSafeComparison, Any, Any>, comparable, Op::IsSameAs),
    lenient("IS NULL", when<givesTrueOrFalse, Any>, "value IS NULL", Op::IsNull),
    lenient("IS NOT NULL", when<givesTrueOrFalse, Any>, "value IS NOT NULL", Op::IsNotNull),
    lenient("IS TRUE", when<givesTrueOrFalse, Boolean>, "condition IS TRUE", Op::IsTrue),
    lenient("IS NOT TRUE", when<givesTrueOrFalse, Boolean>, "condition IS NOT TRUE", Op::IsNotTrue),
    lenient("IS FALSE", when<givesTrueOrFalse, Boolean>, "condition IS FALSE", Op::IsFalse),
    lenient("IS NOT FALSE", when<givesTrueOrFalse, Boolean>, "condition IS NOT FALSE", Op::IsNotFalse),
    strict("+", when<sum, Any, Any>, "number + number, or time + interval", Op::Plus),
    strict("-", when<difference, Any, Any>, "number - number, or time - interval", Op::Minus),
    strict("*", when<product, Any, Any>, "number * number, or interval * number", Op::Times),
    strict("/", when<quotient, Any, Any>, "number / number, or interval / number", Op::Divide),
    strict("-", when<signedQuantity, Any>, "-number, or -interval", Op::Negate),
    strict("CAST", writtenType, "CAST(value AS type)", Op::Cast),
    strict("TRY_CAST", writtenType, "TRY_CAST(value AS type)", Op::TryCast),
    lenient("CASE", caseResult, "CASE WHEN condition THEN value … END, with values of one kind", Op::Case),
    lenient("COALESCE", firstNotNull, "COALESCE(value, …), with values of one kind", Op::Coalesce),
    strict("LIKE", when<givesBoolean, Text, Text, Optional, Text>, "text LIKE pattern [ESCAPE character]", Op::Like),
    strict("EXTRACT", when<givesBigInt, Keyword, Temporal>, "EXTRACT(unit FROM date, time or interval)", Op::Extract),
    strict(".", when<field, Any, Keyword>, "row.field", Op::FieldAccess),
    varying("PROCTIME", when<processingTime>, "PROCTIME()", Op::Proctime),
    strict("PROCTIME_MATERIALIZE", when<likeFirst, DateTime>, "a time attribute", Op::MaterializedProctime),
    strict("Reinterpret", when<likeFirst, DateTime>, "a timestamp", Op::Reinterpret),

    lenient("IF", when<ifResult, Boolean, Any, Any>, "IF(condition, value, value), with values of one kind"),
    lenient("IFNULL", when<firstNotNull, Any, Any>, "IFNULL(value, replacement), both of one kind"),
    strict("GREATEST", common, "GREATEST(value, …), with values of one kind"),
    strict("LEAST", common, "LEAST(value, …), with values of one kind"),

    strict("MOD", when<modulus, Number, Number>, "MOD(number, number)"),
    strict("ABS", when<signedQuantity, Any>, "ABS(number or interval)"),
    strict("SIGN", when<likeFirst, Number>, "SIGN(number)"),
    strict("ROUND", when<rounded, Number, Optional, Integer>, "ROUND(number [, places])"),
    strict("TRUNCATE", when<rounded, Number, Optional, Integer>, "TRUNCATE(number [, places])"),
    strict("FLOOR", floorOrCeiling, "FLOOR(number), or FLOOR(time TO unit)"),
    strict("CEIL", floorOrCeiling, "CEIL(number), or CEIL(time TO unit)"),
    strict("POWER", when<givesDouble, Number, Number>, "POWER(number, exponent)"),
    strict("SQRT", numberToDouble, "SQRT(number)"),
    strict("EXP", numberToDouble, "EXP(number)"),
    strict("LN", numberToDouble, "LN(number)"),
    strict("LOG", when<givesDouble, Number, Optional, Number>, "LOG([base,] number)"),
    strict("LOG2", numberToDouble, "LOG2(number)"),
    strict("LOG10", numberToDouble, "LOG10(number)"),
    strict("SIN", numberToDouble, "SIN(number)"),
    strict("COS", numberToDouble, "COS(number)"),
    strict("TAN", numberToDouble, "TAN(number)"),
    strict("COT", numberToDouble, "COT(number)"),
    strict("ASIN", numberToDouble, "ASIN(number)"),
    strict("ACOS", numberToDouble, "ACOS(number)"),
    strict("ATAN", numberToDouble, "ATAN(number)"),
    strict("ATAN2", when<givesDouble, Number, Number>, "ATAN2(y, x)"),
    strict("SINH", numberToDouble, "SINH(number)"),
    strict("COSH", numberToDouble, "COSH(number)"),
    strict("TANH", numberToDouble, "TANH(number)"),
    strict("DEGREES", numberToDouble, "DEGREES(number)"),
    strict("RADIANS", numberToDouble, "RADIANS(number)"),
    beyondFlink(strict("BITAND", when<givesBigInt, Integer, Integer>, "BITAND(integer, integer)")),
    beyondFlink(strict("BITOR", when<givesBigInt, Integer, Integer>, "BITOR(integer, integer)")),
    beyondFlink(strict("BITXOR", when<givesBigInt, Integer, Integer>, "BITXOR(integer, integer)")),
    beyondFlink(strict("GCD", when<givesBigInt, Integer, Integer>, "GCD(integer, integer)")),
    strict("PI", when<givesDouble>, "PI()"),
    strict("E", when<givesDouble>, "E()"),
    varying("RAND", when<givesDouble, Optional, Integer>, "RAND([seed])"),
    varying("RAND_INTEGER", when<givesInt, Integer, Optional, Integer>, "RAND_INTEGER([seed,] bound)"),
    varying("UUID", when<uuid>, "UUID()"),

    strict("||", when<concatenation, Text, Text>, "text || text"),
    strict("CONCAT", when<givesText, Text, Repeated>, "CONCAT(text, …)"),
    lenient("CONCAT_WS", when<separated, Text, Repeated>, "CONCAT_WS(separator, text, …)"),
    strict("CHAR_LENGTH", when<givesInt, Text>, "CHAR_LENGTH(text)"),
    strict("UPPER", when<likeFirst, Text>, "UPPER(text)"),
    strict("LOWER", when<likeFirst, Text>, "LOWER(text)"),
    strict("INITCAP", when<likeFirst, Text>, "INITCAP(text)"),
    strict("TRIM", when<partOfLast, Keyword, Text, Text>, "TRIM([BOTH | LEADING | TRAILING] [characters FROM] text)"),
    strict("LTRIM", when<partOfFirst, Text, Optional, Text>, "LTRIM(text [, characters])"),
    strict("RTRIM", when<partOfFirst, Text, Optional, Text>, "RTRIM(text [, characters])"),
    strict("SUBSTRING", when<substring, Text, Integer, Optional, Integer>, "SUBSTRING(text FROM start [FOR length])"),
    strict("SUBSTR", when<substring, Text, Integer, Optional, Integer>, "SUBSTR(text, start [, length])"),
    strict("LEFT", when<substring, Text, Integer>, "LEFT(text, length)"),
    strict("RIGHT", when<substring, Text, Integer>, "RIGHT(text, length)"),
    strict("LPAD", when<padded, Text, Integer, Text>, "LPAD(text, length, padding)"),
    strict("RPAD", when<padded, Text, Integer, Text>, "RPAD(text, length, padding)"),
    strict("OVERLAY", when<overlaid, Text, Text, Integer, Optional, Integer>,
           "OVERLAY(text PLACING text FROM start [FOR length])"),
    strict("REPLACE", when<givesText, Text, Text, Text>, "REPLACE(text, old, new)"),
    strict("REPEAT", when<givesText, Text, Integer>, "REPEAT(text, times)"),
    strict("REVERSE", when<givesTextOrNull, Text>, "REVERSE(text)"),
    strict("POSITION", when<givesInt, Text, Text, Optional, Integer>, "POSITION(part IN text [FROM start])"),
    strict("LOCATE", when<givesInt, Text, Text, Optional, Integer>, "LOCATE(part, text [, start])"),
    strict("INSTR", when<givesInt, Text, Text, Optional, Integer, Integer>,
           "INSTR(text, part [, start [, occurrence]])"),
    strict("SPLIT_INDEX", when<givesTextOrNull, Text, Text, Integer>, "SPLIT_INDEX(text, separator, index)"),
    strict("ASCII", when<givesInt, Text>, "ASCII(text)"),
    strict("CHR", when<givesTextOrNull, Integer>, "CHR(integer)"),
    lenient("IS_DECIMAL", when<givesTrueOrFalse, Text>, "IS_DECIMAL(text)"),
    lenient("IS_DIGIT", when<givesTrueOrFalse, Text>, "IS_DIGIT(text)"),
    lenient("IS_ALPHA", when<givesTrueOrFalse, Text>, "IS_ALPHA(text)"),
    strict("PARSE_URL", when<givesTextOrNull, Text, Text, Optional, Text>, "PARSE_URL(url, part [, key])"),
    beyondFlink(strict("TRANSLATE", when<givesText, Text, Text, Text>, "TRANSLATE(text, characters, replacements)")),
    beyondFlink(strict("LEVENSHTEIN", when<givesInt, Text, Text>, "LEVENSHTEIN(text, text)")),
    beyondFlink(strict("PRINTF", when<givesText, Text, Optional, Scalar, Repeated>, "PRINTF(format, value, …)")),
    strict("SIMILAR TO", when<givesBoolean, Text, Text, Optional, Text>, "text SIMILAR TO pattern [ESCAPE character]"),
    strict("REGEXP", when<givesBoolean, Text, Text>, "REGEXP(text, pattern)"),
    strict("REGEXP_REPLACE", when<givesTextOrNull, Text, Text, Text>, "REGEXP_REPLACE(text, pattern, replacement)"),
    strict("REGEXP_EXTRACT", when<givesTextOrNull, Text, Text, Optional, Integer>,
           "REGEXP_EXTRACT(text, pattern [, group])"),

    beyondFlink(strict("REGEXP_EXTRACT_ALL", when<texts, Text, Text, Optional, Integer>,
                       "REGEXP_EXTRACT_ALL(text, pattern [, group])")),
    beyondFlink(strict("REGEXP_SPLIT_TO_ARRAY", when<texts, Text, Text>, "REGEXP_SPLIT_TO_ARRAY(text, pattern)")),

    strict("MD5", when<digest<32>, TextOrBytes>, "MD5(text)"),
    strict("SHA1", when<digest<40>, TextOrBytes>, "SHA1(text)"),
    strict("SHA224", when<digest<56>, TextOrBytes>, "SHA224(text)"),
    strict("SHA256", when<digest<64>, TextOrBytes>, "SHA256(text)"),
    strict("SHA384", when<digest<96>, TextOrBytes>, "SHA384(text)"),
    strict("SHA512", when<digest<128>, TextOrBytes>, "SHA512(text)"),
    strict("SHA2", when<anyDigest, TextOrBytes, Integer>, "SHA2(text, 224, 256, 384 or 512)"),
    strict("HASH_CODE", when<givesInt, Scalar>, "HASH_CODE(value)"),
    strict("BIN", when<givesText, Integer>, "BIN(integer)"),
    strict("HEX", hexadecimal, "HEX(integer, text or bytes)"),
    beyondFlink(strict("UNHEX", when<givesBytes, Text>, "UNHEX(text)")),
    strict("TO_BASE64", when<givesText, TextOrBytes>, "TO_BASE64(text or bytes)"),
    strict("FROM_BASE64", when<givesText, TextOrBytes>, "FROM_BASE64(text)"),
    strict("ENCODE", when<givesBytes, Text, Text>, "ENCODE(text, charset)"),
    strict("DECODE", when<givesText, Bytes, Text>, "DECODE(bytes, charset)"),

    strict("CONVERT_TZ", when<givesTextOrNull, Text, Text, Text>, "CONVERT_TZ(text, zone, zone)"),
    strict("TIMESTAMPDIFF", when<givesInt, Keyword, DateTime, DateTime>, "TIMESTAMPDIFF(unit, from, to)"),
    strict("DATE_FORMAT", when<givesTextOrNull, TextOrMoment, Text>, "DATE_FORMAT(timestamp or text, format)"),
    strict("TO_DATE", when<givesOrNull<TypeId::Date>, Text, Optional, Text>, "TO_DATE(text [, format])"),
    strict("TO_TIMESTAMP", when<givesOrNull<TypeId::Timestamp>, Text, Optional, Text>, "TO_TIMESTAMP(text [, format])"),
    strict("TO_TIMESTAMP_LTZ", when<givesOrNull<TypeId::TimestampLtz>, Number, Integer>,
           "TO_TIMESTAMP_LTZ(number, 0 or 3)"),
    strict("FROM_UNIXTIME", when<givesTextOrNull, Number, Optional, Text>, "FROM_UNIXTIME(seconds [, format])"),
    clocked("UNIX_TIMESTAMP", when<givesBigInt, Optional, Text, Text>, "UNIX_TIMESTAMP([text [, format]])"),
    clocked("CURRENT_DATE", when<gives<TypeId::Date>>, "CURRENT_DATE"),
    clocked("CURRENT_TIME", when<gives<TypeId::Time>>, "CURRENT_TIME"),
    clocked("LOCALTIME", when<gives<TypeId::Time>>, "LOCALTIME"),
    clocked("CURRENT_TIMESTAMP", when<gives<TypeId::TimestampLtz>>, "CURRENT_TIMESTAMP"),
    clocked("LOCALTIMESTAMP", when<gives<TypeId::Timestamp>>, "LOCALTIMESTAMP"),
    clocked("NOW", when<gives<TypeId::TimestampLtz>>, "NOW()"),
    clocked("CURRENT_ROW_TIMESTAMP", when<gives<TypeId::TimestampLtz>>, "CURRENT_ROW_TIMESTAMP()"),

    lenient("ROW", when<row, Any, Repeated>, "ROW(value, …)"),
    lenient("ARRAY", array, "ARRAY[value, …], with values of one kind"),
    lenient("MAP", map, "MAP[key, value, …], with keys of one kind and values of one kind"),
    strict("ITEM", when<item, Any, Any>, "array[integer], or map[key]"),
    strict("ELEMENT", when<element, Array>, "ELEMENT(array)"),
    strict("CARDINALITY", when<givesInt, Collection>, "CARDINALITY(array or map)"),
    lenient("ARRAY_APPEND", when<withElement, Array, Any>, "ARRAY_APPEND(array, element)"),
    lenient("ARRAY_PREPEND", when<withElement, Array, Any>, "ARRAY_PREPEND(array, element)"),
    lenient("ARRAY_REMOVE", when<withElement, Array, Any>, "ARRAY_REMOVE(array, element)"),
    lenient("ARRAY_CONTAINS", when<membership, Array, Any>, "ARRAY_CONTAINS(array, element)"),
    strict("ARRAY_POSITION", when<positionInArray, Array, Any>, "ARRAY_POSITION(array, element)"),
    strict("ARRAY_CONCAT", when<common, Array, Repeated>, "ARRAY_CONCAT(array, …)"),
    strict("ARRAY_UNION", when<common, Array, Array>, "ARRAY_UNION(array, array)"),
    strict("ARRAY_INTERSECT", when<common, Array, Array>, "ARRAY_INTERSECT(array, array)"),
    strict("ARRAY_EXCEPT", when<common, Array, Array>, "ARRAY_EXCEPT(array, array)"),
    strict("ARRAY_DISTINCT", when<likeFirst, Array>, "ARRAY_DISTINCT(array)"),
    strict("ARRAY_REVERSE", when<likeFirst, Array>, "ARRAY_REVERSE(array)"),
    strict("ARRAY_SLICE", when<likeFirst, Array, Integer, Optional, Integer>, "ARRAY_SLICE(array, first [, last])"),
    strict("ARRAY_SORT", when<likeFirst, Array, Optional, Boolean, Boolean>,
           "ARRAY_SORT(array [, ascending [, nulls first]])"),
    strict("ARRAY_MIN", when<element, Array>, "ARRAY_MIN(array)"),
    strict("ARRAY_MAX", when<element, Array>, "ARRAY_MAX(array)"),
    strict("ARRAY_JOIN", when<givesText, Array, Text, Optional, Text>,
           "ARRAY_JOIN(array, separator [, text for NULL])"),
    strict("SPLIT", when<texts, Text, Text>, "SPLIT(text, separator)"),
    strict("MAP_KEYS", when<keysOfMap, Map>, "MAP_KEYS(map)"),
    strict("MAP_VALUES", when<valuesOfMap, Map>, "MAP_VALUES(map)"),
    strict("MAP_ENTRIES", when<entriesOfMap, Map>, "MAP_ENTRIES(map)"),
    strict("MAP_UNION", when<common, Map, Repeated>, "MAP_UNION(map, …)"),
    strict("MAP_FROM_ARRAYS", when<mapOfArrays, Array, Array>, "MAP_FROM_ARRAYS(keys, values)"),
    beyondFlink(strict("MAP_FROM_ENTRIES", when<mapOfEntries, Array>, "MAP_FROM_ENTRIES(array of pairs)")),
    strict("STR_TO_MAP", when<mapOfTexts, Text, Optional, Text, Text>,
           "STR_TO_MAP(text [, between entries, between key and value])"),
    beyondFlink(lenient("$SORT_KEY", givesNotNull<TypeId::Binary>, "")),

    lenient("IS JSON VALUE", when<givesTrueOrFalse, Text>, "text IS JSON"),
    lenient("IS JSON SCALAR", when<givesTrueOrFalse, Text>, "text IS JSON SCALAR"),
    lenient("IS JSON ARRAY", when<givesTrueOrFalse, Text>, "text IS JSON ARRAY"),
    lenient("IS JSON OBJECT", when<givesTrueOrFalse, Text>, "text IS JSON OBJECT"),
    strict("JSON_EXISTS", when<givesOrNull<TypeId::Boolean>, Text, Text, Optional, Keyword>,
           "JSON_EXISTS(text, path [… ON ERROR])"),
    lenient("JSON_VALUE", jsonValue, "JSON_VALUE(text, path [RETURNING type] [… ON EMPTY] [… ON ERROR])"),
    strict("JSON_QUERY", jsonQuery, "JSON_QUERY(text, path [WITH … WRAPPER] [… ON EMPTY] [… ON ERROR])"),
    strict("JSON_STRING", when<givesText, Any>, "JSON_STRING(value)"),
    lenient("JSON_OBJECT", jsonObject, "JSON_OBJECT(text VALUE value, … [ABSENT ON NULL])"),
    lenient("JSON_ARRAY", when<jsonArray, Keyword, Optional, Any, Repeated>, "JSON_ARRAY(value, … [NULL ON NULL])"),
    beyondFlink(strict("TO_JSON", when<jsonOfValue, Any>, "TO_JSON(value)")),
    beyondFlink(strict("JSON_EXTRACT", when<jsonPart, Text, Text>, "JSON_EXTRACT(text, path)")),
    beyondFlink(strict("JSON_EXTRACT_STRING", when<givesTextOrNull, Text, Text>, "JSON_EXTRACT_STRING(text, path)")),
    beyondFlink(strict("JSON_KEYS", when<jsonKeys, Text>, "JSON_KEYS(text)")),
});

constexpr bool operatorsAreInOrder() {
    for (std::size_t i = 0; i < static_cast<std::size_t>(Op::Other); ++i) {
        if (functions[i].op != static_cast<Op>(i)) {
            return false;
        }
    }
    return true;
}
static_assert(operatorsAreInOrder());

constexpr auto synonyms = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"!=", "<>"},
    {"%", "MOD"},
    {"CEILING", "CEIL"},
    {"CHARACTER_LENGTH", "CHAR_LENGTH"},
});

}  // namespace

std::span<const Function> allFunctions() { return functions; }

const Function& functionOf(Op op) { return functions[static_cast<std::size_t>(op)]; }

const Function* findFunction(std::string_view name) {
    static const auto byName = [] {
        std::unordered_map<std::string, const Function*> index;
        for (const Function& function : functions) {
            index.emplace(asciiUpper(function.name), &function);
        }
        for (const auto& [synonym, original] : synonyms) {
            index.emplace(synonym, index.at(std::string(original)));
        }
        return index;
    }();
    const auto found = byName.find(asciiUpper(name));
    return found == byName.end() ? nullptr : found->second;
}

const Function& opaqueFunction(const std::string& name) {
    static std::mutex mutex;
    static std::unordered_map<std::string, Function> known;
    const std::scoped_lock lock(mutex);
    const auto [entry, isNew] = known.try_emplace(name);
    if (isNew) {
        entry->second = {.name = entry->first, .isStrict = false, .isOpaque = true};
    }
    return entry->second;
}

std::vector<std::string> functionNames() {
    std::vector<std::string> names;
    for (const Function& function : functions) {
        if (function.usage.starts_with(std::string(function.name) + '(')) {
            names.emplace_back(function.name);
        }
    }
    for (const auto& [synonym, original] : synonyms) {
        if (synonym.front() >= 'A' && synonym.front() <= 'Z') {
            names.emplace_back(synonym);
        }
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace planstep
