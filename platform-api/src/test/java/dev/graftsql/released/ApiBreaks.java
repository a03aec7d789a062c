package dev.graftsql.released;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.output.stdout.StdoutOutputGenerator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The classes that code for an old jar can no longer compile or link against. */
final class ApiBreaks {
    private static final Pattern SECTION = Pattern.compile("(?ms)^## Breaks$.*?(?=^## |\\z)");
    private static final Pattern CODE = Pattern.compile("(`+)[^`]+\\1");

    private final Options options = Options.newDefault();
    private final List<JApiClass> broken;

    ApiBreaks(Path oldJar, Path newJar) {
        options.setAccessModifier(AccessModifier.PROTECTED);
        options.setOutputOnlyModifications(true);
        options.addExcludeFromArgument(Optional.of("dev.graftsql.internal"), false);
        // A released class may extend one that is gone, which is reported as a break of its own.
        options.setIgnoreMissingClasses(true);
        broken = new JarArchiveComparator(JarArchiveComparatorOptions.of(options))
                        .compare(new JApiCmpArchive(oldJar.toFile(), "old"), new JApiCmpArchive(newJar.toFile(), "new"))
                        .stream()
                        .filter(type -> !type.isBinaryCompatible() || !type.isSourceCompatible())
                        .toList();
    }

    /** Describes each broken class that the section Breaks names neither by itself nor by a class around it. */
    List<String> notNamedIn(String changelog) {
        Set<String> named = SECTION.matcher(changelog)
                .results()
                .limit(1)
                .flatMap(section -> CODE.matcher(section.group()).results())
                .map(MatchResult::group)
                .flatMap(Pattern.compile("\\W+")::splitAsStream)
                .collect(Collectors.toSet());
        return broken.stream()
                .filter(type -> simpleNames(type).noneMatch(named::contains))
                .map(this::describe)
                .toList();
    }

    private static Stream<String> simpleNames(JApiClass type) {
        String name = type.getFullyQualifiedName();
        return Stream.of(name.substring(name.lastIndexOf('.') + 1).split("\\$"));
    }

    private String describe(JApiClass type) {
        return new StdoutOutputGenerator(options, new ArrayList<>(List.of(type)))
                .generate()
                .lines()
                .dropWhile(line -> !line.contains(type.getFullyQualifiedName()))
                .collect(Collectors.joining("\n", "\n", ""));
    }
}
