package dev.graftsql.internal.base;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class TextTableTest {
    @Test
    void controlCharactersAreSpelledOut() {
        assertEquals(
                "a\\nb\\t\\u001b[2J\\u009b\\u202eé",
                TextTable.escape("a\nb\t\033[2J" + (char) 0x9b + (char) 0x202e + "é"));
    }

    @Test
    void widthCountsTerminalCells() {
        assertEquals(3, TextTable.width("abc"));
        assertEquals(6, TextTable.width("東京タ"));
        assertEquals(1, TextTable.width("e" + (char) 0x301));
        assertEquals(2, TextTable.width(Character.toString(0x1F600)));
    }
}
