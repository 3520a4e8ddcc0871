package planstep.probe.tables;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** SQLite lets any column hold any value, so each is read by way of its text. */
final class SqliteCells {
    private static final int DATE_LENGTH = "2024-01-31".length();
    private static final int NANO_DIGITS = 9;

    private SqliteCells() {}

    /** Throws a runtime exception if the cell is no value of the type. */
    static Object read(Object cell, LogicalType type) {
        if (cell instanceof byte[] && type.is(LogicalTypeFamily.BINARY_STRING)) {
            return cell;
        }
        String text = textOf(cell);
        if (type.is(LogicalTypeFamily.CHARACTER_STRING)) {
            return StringData.fromString(text);
        }
        return text.isBlank() ? null : parse(text.strip(), type);
    }

    static String textOf(Object cell) {
        return cell instanceof byte[] ? new String((byte[]) cell, StandardCharsets.UTF_8) : cell.toString();
    }

    /** Values of other types have several spellings, or are rounded when read, so asking for one would miss rows. */
    static boolean hasOneSpelling(LogicalType type) {
        return type.isAnyOf(LogicalTypeFamily.INTEGER_NUMERIC, LogicalTypeFamily.CHARACTER_STRING)
            || type.isAnyOf(LogicalTypeRoot.DATE, LogicalTypeRoot.DOUBLE);
    }

    /** A key as a number and as text, since it may be stored as either. */
    static List<Object> spellingsOf(Object key, LogicalType type) {
        if (type.is(LogicalTypeRoot.DATE)) {
            String day = LocalDate.ofEpochDay((Integer) key).toString();
            return List.of(day, day);
        }
        String text = key.toString();
        try {
            return List.of(key instanceof Double ? key : (Object) Long.valueOf(text), text);
        } catch (NumberFormatException noNumber) {
            return List.of(text, text);
        }
    }

    private static Object parse(String text, LogicalType type) {
        switch (type.getTypeRoot()) {
            case BOOLEAN: return parseBoolean(text.toLowerCase(Locale.ROOT));
            case TINYINT: return new BigDecimal(text).byteValueExact();
            case SMALLINT: return new BigDecimal(text).shortValueExact();
            case INTEGER: return new BigDecimal(text).intValueExact();
            case BIGINT: return new BigDecimal(text).longValueExact();
            case DECIMAL: return Values.decimal(text, (DecimalType) type);
            case FLOAT: return Float.valueOf(text);
            case DOUBLE: return Double.valueOf(text);
            case DATE: return (int) parseTimestamp(text).toLocalDate().toEpochDay();
            case TIME_WITHOUT_TIME_ZONE: return LocalTime.parse(text).get(ChronoField.MILLI_OF_DAY);
            case TIMESTAMP_WITHOUT_TIME_ZONE:
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE:
                LocalDateTime time = parseTimestamp(text);
                int unit = (int) Math.pow(10, NANO_DIGITS - LogicalTypeChecks.getPrecision(type));
                return TimestampData.fromLocalDateTime(time.withNano(time.getNano() / unit * unit));
            default: throw new IllegalArgumentException("SQLite has no such type");
        }
    }

    private static boolean parseBoolean(String word) {
        boolean isTrue = List.of("1", "true", "t", "yes", "y").contains(word);
        if (!isTrue && !List.of("0", "false", "f", "no", "n").contains(word)) {
            throw new IllegalArgumentException(word);
        }
        return isTrue;
    }

    private static LocalDateTime parseTimestamp(String text) {
        return text.length() == DATE_LENGTH ? LocalDate.parse(text).atStartOfDay()
                                            : LocalDateTime.parse(text.replace(' ', 'T').replaceFirst("Z$", ""));
    }
}
