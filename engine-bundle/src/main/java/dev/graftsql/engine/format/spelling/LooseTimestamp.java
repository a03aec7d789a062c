package dev.graftsql.engine.format.spelling;

import dev.graftsql.engine.datetime.Dates;
import dev.graftsql.engine.datetime.Timestamps;
import java.nio.charset.StandardCharsets;
import java.time.Month;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A date, with the year first or last or the month named in English, and then perhaps a time, AM or PM, and an offset. One
 * instance is filled again for each text, by one thread.
 */
public final class LooseTimestamp {
    /** The order of a date's parts. */
    public enum Order {
        YEAR_FIRST,
        DAY_FIRST,
        MONTH_FIRST
    }

    private static final Pattern NAMED_MONTH =
            Pattern.compile("(?i)(?:(\\d{1,2})[ -]([a-z]{3,9})|([a-z]{3,9}) (\\d{1,2}),?)[ -](\\d{4})");
    private static final int LONGEST_NAMED_DATE = 18;

    private byte[] data = new byte[0];
    private int at;
    private int end;
    /** How many digits the last number had. */
    private int digits;

    private int year;
    private int first;
    private int second;
    private long timeOfDay;
    private long offset;

    boolean yearFirst;
    boolean hasTime;
    boolean hasOffset;
    /** Whether it is ISO 8601, or that with a space before the time. */
    boolean iso;

    /** Whether the text has this form. Its date may still not exist. */
    boolean parse(byte[] text, int start, int stop) {
        data = text;
        at = start;
        end = stop;
        timeOfDay = 0;
        offset = 0;
        hasOffset = false;
        if (!parseDate() && !parseNamedDate(start)) {
            return false;
        }
        hasTime = at < end;
        return !hasTime || ((take(' ') || take('T')) && parseTime() && parseOffset() && at == end);
    }

    private boolean parseDate() {
        int leading = number(4);
        int leadingDigits = digits;
        byte mark = at < end ? data[at] : 0;
        if (leadingDigits == 0 || leadingDigits == 3 || !(take('-') || take('/') || take('.'))) {
            return false;
        }
        int middle = number(2);
        int middleDigits = digits;
        if (middleDigits == 0 || !take((char) mark)) {
            return false;
        }
        yearFirst = leadingDigits == 4;
        int last = number(yearFirst ? 2 : 4);
        year = yearFirst ? leading : last;
        first = yearFirst ? middle : leading;
        second = yearFirst ? last : middle;
        boolean padded = middleDigits == 2 && digits == 2;
        iso = yearFirst && mark == '-' && padded;
        // 2024.1.2 is more likely a version.
        return yearFirst ? digits > 0 && (padded || mark != '.') : digits == 4;
    }

    /** A name leaves no doubt about the order, so the date counts as one with the year first. */
    private boolean parseNamedDate(int start) {
        Matcher date = NAMED_MONTH.matcher(
                new String(data, start, Math.min(end - start, LONGEST_NAMED_DATE), StandardCharsets.ISO_8859_1));
        if (!date.lookingAt()) {
            return false;
        }
        boolean dayLeads = date.group(1) != null;
        String name = date.group(dayLeads ? 2 : 3).toUpperCase(Locale.ROOT);
        for (Month month : Month.values()) {
            if (month.name().startsWith(name)) {
                year = Integer.parseInt(date.group(5));
                first = month.getValue();
                second = Integer.parseInt(date.group(dayLeads ? 1 : 4));
                yearFirst = true;
                iso = false;
                at = start + date.end();
                return true;
            }
        }
        return false;
    }

    private boolean parseTime() {
        int hour = number(2);
        int minute = digits > 0 && take(':') ? twoDigits() : -1;
        int seconds = take(':') ? twoDigits() : 0;
        long micros = 0;
        if (take('.')) {
            micros = number(6);
            for (int place = digits; place < 6; place++) {
                micros *= 10;
            }
            // Digits past microseconds would be lost, unless they are zeros.
            while (at < end && data[at] == '0') {
                at++;
            }
        }
        int mark = at < end && data[at] == ' ' ? at + 1 : at;
        if (mark + 2 == end
                && (data[mark + 1] | 0x20) == 'm'
                && ((data[mark] | 0x20) == 'a' || (data[mark] | 0x20) == 'p')) {
            hour = hour < 1 || hour > 12 ? 24 : hour % 12 + ((data[mark] | 0x20) == 'p' ? 12 : 0);
            at = end;
            iso = false;
        }
        timeOfDay = ((hour * 60L + minute) * 60 + seconds) * Timestamps.MICROS_PER_SECOND + micros;
        return hour < 24 && minute >= 0 && minute < 60 && seconds >= 0 && seconds < 60;
    }

    private boolean parseOffset() {
        hasOffset = at < end;
        iso &= !take(' ');
        if (!hasOffset || take('Z') || (take('U') && take('T') && take('C'))) {
            return true;
        }
        int sign = take('-') ? -1 : take('+') ? 1 : 0;
        int hours = twoDigits();
        int minutes = take(':') || at < end ? twoDigits() : 0;
        int seconds = take(':') ? twoDigits() : 0;
        offset = sign * ((hours * 60L + minutes) * 60 + seconds) * Timestamps.MICROS_PER_SECOND;
        return sign != 0 && hours >= 0 && hours < 18 && minutes >= 0 && minutes < 60 && seconds >= 0 && seconds < 60;
    }

    private int twoDigits() {
        int value = number(2);
        return digits == 2 ? value : -1;
    }

    private int number(int mostDigits) {
        int value = 0;
        for (digits = 0; digits < mostDigits && at < end && data[at] >= '0' && data[at] <= '9'; digits++) {
            value = value * 10 + data[at++] - '0';
        }
        return value;
    }

    private boolean take(char expected) {
        boolean found = at < end && data[at] == expected;
        at += found ? 1 : 0;
        return found;
    }

    boolean isValid(Order order) {
        return yearFirst == (order == Order.YEAR_FIRST)
                && (order == Order.DAY_FIRST ? Dates.isValid(year, second, first) : Dates.isValid(year, first, second));
    }

    boolean dayEqualsMonth() {
        return first == second;
    }

    long days(Order order) {
        return order == Order.DAY_FIRST ? Dates.of(year, second, first) : Dates.of(year, first, second);
    }

    /** The wall-clock time, or the instant if there is an offset. */
    long micros(Order order) {
        return days(order) * Timestamps.MICROS_PER_DAY + timeOfDay - offset;
    }
}
