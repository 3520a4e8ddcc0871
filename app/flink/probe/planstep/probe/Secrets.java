package planstep.probe;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Masks the values of options whose names suggest a secret, as SQL and as Flink's plans and messages write them. */
public final class Secrets {
    private static final String MASK = "******";
    private static final Pattern SECRET_NAME =
        Pattern.compile("password|passwd|pwd$|secret|token|credential|jaas|authorization|user-info|account\\.key|key$");

    /** In each of these, group 1 is a name and group 2 its value. */
    private static final Pattern SQL_OPTION = Pattern.compile("'([\\w.-]++)'\\s*+=\\s*+'((?:[^']++|'')*+)'");
    private static final Pattern HINT_OPTION =
        Pattern.compile("(?:\\{|, )([\\w.-]++)=(.*?)(?=, [\\w.-]++=|\\}\\]|\\}$)");
    private static final Pattern URL_PARAMETER = Pattern.compile("[?&;]([\\w.-]++)=([^&;'\\s\\]}]++)");
    private static final Pattern URL_PASSWORD = Pattern.compile("://([^/:@\\s']*+):([^/@\\s']++)@");

    private Secrets() {}

    public static String mask(String text) {
        if (text.indexOf('=') < 0 && text.indexOf('@') < 0) {
            return text;
        }
        String masked = mask(text, SQL_OPTION, Secrets::isSecret);
        if (masked.contains("OPTIONS")) {
            masked = mask(masked, HINT_OPTION, Secrets::isSecret);
        }
        return mask(mask(masked, URL_PARAMETER, Secrets::isSecret), URL_PASSWORD, user -> true);
    }

    /** A copy of a JSON value with all its strings masked. */
    static Object maskAll(Object json) {
        if (json instanceof Map) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            ((Map<?, ?>) json).forEach((name, value) -> copy.put(name, maskAll(value)));
            return copy;
        }
        if (json instanceof List) {
            return Json.list((List<?>) json, Secrets::maskAll);
        }
        return json instanceof String ? mask((String) json) : json;
    }

    private static boolean isSecret(String name) {
        return SECRET_NAME.matcher(name.toLowerCase(Locale.ROOT)).find();
    }

    private static String mask(String text, Pattern option, Predicate<String> isSecret) {
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (Matcher found = option.matcher(text); found.find();) {
            if (isSecret.test(found.group(1))) {
                masked.append(text, copied, found.start(2)).append(MASK);
                copied = found.end(2);
            }
        }
        return copied == 0 ? text : masked.append(text, copied, text.length()).toString();
    }
}
