package dev.graftsql.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.graftsql.error.GraftException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LocationTest {
    @Test
    void eachPlaceIsPrintedOneWay() {
        Map.of(
                        "/data/a b%20/", "file:/data/a b%20",
                        "FILE:///data/./x/../y", "file:/data/y",
                        "file://localhost/data", "file:/data",
                        "S3://bucket//a/./b/../c?d#e/", "s3://bucket/a/c?d#e",
                        "s3://bucket/../../other", "s3://bucket/other",
                        "s3://bucket", "s3://bucket/",
                        "hdfs:///warehouse", "hdfs:/warehouse")
                .forEach((text, printed) -> {
                    assertEquals(printed, Location.parse(text).toString());
                    assertEquals(Location.parse(text), Location.parse(printed));
                });
        assertEquals(Location.of(Path.of("at 10:30.csv")), Location.parse("at 10:30.csv"));
    }

    @Test
    void foldersAreComparedByWholeNames() {
        Location file = Location.parse("s3://bucket/ab/c");
        assertEquals(List.of("ab", "c"), file.names());
        assertEquals(file, file.parent().orElseThrow().resolve(file.name()));
        assertEquals(Optional.empty(), Location.parse("s3://bucket").parent());
        assertTrue(file.startsWith(Location.parse("s3://bucket")));
        assertTrue(file.startsWith(file));
        assertFalse(file.startsWith(Location.parse("s3://bucket/a")));
        assertFalse(file.startsWith(Location.parse("s3://other/ab")));
        assertFalse(file.startsWith(Location.parse("/ab")));
    }

    @Test
    void whatIsNotOnThisMachineHasNoPath() {
        assertThrows(GraftException.class, () -> Location.parse("s3://bucket/a").toPath());
        assertThrows(GraftException.class, () -> Location.parse("file://elsewhere/a"));
        assertThrows(GraftException.class, () -> Location.parse("file:"));
    }
}
