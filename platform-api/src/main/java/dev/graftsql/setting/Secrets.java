package dev.graftsql.setting;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a secret is, for all that shows or stores settings, options, addresses or the text of statements. */
public final class Secrets {
    /** What is shown in place of a secret. */
    public static final String HIDDEN = "*********(redacted)";

    private static final String WORDS = "secret|password|passwd|passphrase|(?<![a-z])pwd(?![a-z])|token|credential"
            + "|authorization|(?:access|api|account|private|encryption)[._-]?key";
    private static final String KEY_END = "(?:" + WORDS + ")[\\w.-]{0,60}+";
    /** One that is not closed runs to the end, and one inside another has its quotes escaped or doubled. */
    private static final String STRING = "(?:\\\\'.*?(?:\\\\'|$)|''(?=[^\\s,)']).*?(?:''|$)"
            + "|(?:r?+'(?:[^'\\\\]++|\\\\.)*+'?+|r?+\"(?:[^\"\\\\]++|\\\\.)*+\"?+|\\s++(?=['\"]))++)";

    private static final Pattern KEY = pattern(WORDS);
    private static final Pattern ADDRESS_KEY = pattern("url");
    private static final Pattern ASSIGNMENT = pattern("(?<![\\w.])SET\\s++`?([\\w.:-]++)`?\\s*+=\\s*+");
    private static final Pattern OPTION_LIST = pattern("(?:OPTIONS|PROPERTIES|WITH)\\s*+\\(");

    // The first group of each of these is the secret.
    private static final Pattern OPTION =
            pattern(KEY_END + "(?:\\\\?+['\"`]{1,2}+(?=[\\s=]))?+\\s*+=?+\\s*+(" + STRING + "|\\d++)");
    private static final Pattern ARGUMENT = pattern(KEY_END + "\\s*+=>\\s*+(" + STRING + ")");
    private static final Pattern PAIR = pattern(KEY_END + "=(?!>)(\\{[^}]*+}|" + STRING + "|[^\\s;&'\"`]++)");
    /** A URL's parameter, which a script makes a statement of its own if the URL is not quoted. */
    private static final Pattern PARAMETER = pattern("(?:^\\s*+|[;?&])[\\w.-]{0,60}?" + PAIR.pattern());

    private static final Pattern MEMBER = pattern(KEY_END + "\"\\s*+:\\s*+(" + STRING + ")");
    private static final Pattern LOGIN = pattern("(?://[^\\s/:@'\"]*+:|:(?:thin|oci):\\w++/)([^\\s/'\"]{1,1000})@");

    private record Span(int start, int end) {}

    private Secrets() {}

    /** Whether the key of a setting or an option says that its value is secret. */
    public static boolean isSecretKey(String key) {
        return KEY.matcher(key).find();
    }

    /** Whether the key says so, or the value holds a secret, as a URL with a password does. */
    public static boolean isSecret(String key, String value) {
        return isSecretKey(key)
                || Stream.of(PAIR, MEMBER, LOGIN)
                        .anyMatch(form -> form.matcher(value).find());
    }

    /** Options or properties as they may be shown, sorted by key. As in Spark, a {@code url} is hidden whatever it holds. */
    public static Map<String, String> hide(Map<String, String> entries) {
        Map<String, String> shown = new TreeMap<>(entries);
        shown.replaceAll(
                (key, value) -> isSecret(key, value) || ADDRESS_KEY.matcher(key).find() ? HIDDEN : value);
        return shown;
    }

    /** A statement, an address or a message, without the secrets in its settings, options and URLs. */
    public static String hide(String text) {
        return hide(text, Secrets::isSecretKey);
    }

    /** The same, for a caller who knows which settings are {@linkplain Setting#secret declared secret}. */
    public static String hide(String text, Predicate<String> isSecretSetting) {
        StringBuilder shown = new StringBuilder();
        int done = 0;
        for (Span secret : find(text, isSecretSetting)) {
            if (secret.start() >= done) {
                shown.append(text, done, secret.start()).append(HIDDEN);
            }
            done = Math.max(done, secret.end());
        }
        return shown.append(text, done, text.length()).toString();
    }

    private static List<Span> find(String text, Predicate<String> isSecretSetting) {
        List<Span> secrets = new ArrayList<>();
        Matcher assignment = ASSIGNMENT.matcher(text);
        boolean assigns = assignment.find();
        if (assigns && isSecretSetting.test(assignment.group(1))) {
            secrets.add(new Span(assignment.end(), text.length()));
        }
        // Most text has none, and is spared the other searches.
        if (text.indexOf('@') < 0 && !isSecretKey(text)) {
            return secrets;
        }
        if (assigns) {
            collect(PAIR.matcher(text).region(assignment.end(), text.length()), secrets);
        }
        // Elsewhere a pair is a comparison, as in a.token=b.token.
        Matcher options = OPTION_LIST.matcher(text);
        if (options.find()) {
            Stream.of(OPTION, PAIR)
                    .forEach(form -> collect(form.matcher(text).region(options.end(), text.length()), secrets));
        }
        Stream.of(ARGUMENT, PARAMETER, MEMBER, LOGIN).forEach(form -> collect(form.matcher(text), secrets));
        secrets.sort(Comparator.comparingInt(Span::start));
        return secrets;
    }

    private static void collect(Matcher matcher, List<Span> secrets) {
        while (matcher.find()) {
            secrets.add(new Span(matcher.start(1), matcher.end(1)));
        }
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }
}
