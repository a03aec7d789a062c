package dev.graftsql.storage;

import dev.graftsql.error.GraftException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a file or folder is, printed as a catalog stores it: {@code file:/data/my table} or {@code s3://bucket/key}. It is
 * absolute and has no {@code .}, {@code ..} or empty name. As in Spark, it is not percent-encoded.
 */
public final class Location implements Comparable<Location> {
    /** The scheme of this machine's files. */
    public static final String LOCAL_SCHEME = "file";

    /** A scheme has two letters at least, so that a drive letter is none. */
    private static final Pattern ADDRESS =
            Pattern.compile("([A-Za-z][A-Za-z0-9+.-]+):(?://([^/]*)|(?=/))(.*)", Pattern.DOTALL);

    private static final Pattern LOCAL_PREFIX = Pattern.compile("(?i)^file:(//(localhost)?(?=/))?");

    private final String scheme;
    private final String authority;
    private final String path;
    /** Kept beside the text, which cannot spell a name that is not valid in the system's encoding. */
    private final @Nullable Path local;

    private Location(String scheme, String authority, String path, @Nullable Path local) {
        this.scheme = scheme;
        this.authority = authority;
        this.path = path;
        this.local = local;
    }

    public static Location of(Path path) {
        Path absolute = path.toAbsolutePath().normalize();
        return new Location(LOCAL_SCHEME, "", absolute.toString(), absolute);
    }

    /** An address, or a local path; a relative one is taken from the working directory, and {@code ~/} is the home folder. */
    public static Location parse(String text) {
        Matcher address = ADDRESS.matcher(text);
        if (address.matches() && !address.group(1).equalsIgnoreCase(LOCAL_SCHEME)) {
            return remote(
                    address.group(1).toLowerCase(Locale.ROOT),
                    Objects.requireNonNullElse(address.group(2), ""),
                    address.group(3));
        }
        String local = LOCAL_PREFIX.matcher(text).replaceFirst("");
        if (local.isEmpty()) {
            throw new GraftException("INVALID_EMPTY_LOCATION", "A path cannot be empty.");
        }
        if (address.matches() && local.startsWith("//") && !local.startsWith("///")) {
            throw GraftException.unsupported("the address " + text + ", which names a file of another machine");
        }
        return local(text.startsWith("~/") ? home() + text.substring(1) : local);
    }

    private static String home() {
        return Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
    }

    private static Location local(String path) {
        try {
            return of(Path.of(path));
        } catch (InvalidPathException e) {
            throw new GraftException(
                    "PATH_NOT_FOUND",
                    "'" + path + "' is not a path: " + e.getReason() + ". A name with accents needs a UTF-8 locale.",
                    e);
        }
    }

    private static Location remote(String scheme, String authority, String path) {
        List<String> names = new ArrayList<>();
        for (String name : path.split("/", -1)) {
            if (name.equals("..")) {
                if (!names.isEmpty()) {
                    names.removeLast();
                }
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return new Location(scheme, authority, "/" + String.join("/", names), null);
    }

    /** In lower case. */
    public String scheme() {
        return scheme;
    }

    /** The bucket or host; empty if there is none. */
    public String authority() {
        return authority;
    }

    /** What follows the authority, from its slash on. */
    public String path() {
        return path;
    }

    public boolean isLocal() {
        return local != null;
    }

    /** The path of a local location; refuses any other. */
    public Path toPath() {
        if (local == null) {
            throw GraftException.unsupported("the address " + this + " here: it must be on this machine's file system");
        }
        return local;
    }

    /** The last name; empty for a root. */
    public String name() {
        return local != null ? Objects.toString(local.getFileName(), "") : path.substring(path.lastIndexOf('/') + 1);
    }

    /** The names from the root down. */
    public List<String> names() {
        if (local == null) {
            return path.equals("/") ? List.of() : List.of(path.substring(1).split("/"));
        }
        List<String> names = new ArrayList<>();
        local.forEach(name -> names.add(name.toString()));
        return names;
    }

    /** The folder above; empty for a root. */
    public Optional<Location> parent() {
        if (local != null) {
            return Optional.ofNullable(local.getParent()).map(Location::of);
        }
        return path.equals("/") ? Optional.empty() : Optional.of(resolve(".."));
    }

    /** What a name, or names joined by slashes, lead to from this folder. */
    public Location resolve(String relative) {
        if (local == null) {
            return remote(scheme, authority, path + "/" + relative);
        }
        return of(local.resolve(relative.replaceFirst("^/+", "")));
    }

    /** Whether this is that folder, or is inside it. */
    public boolean startsWith(Location folder) {
        if (local != null) {
            return folder.local != null && local.startsWith(folder.local);
        }
        return scheme.equals(folder.scheme)
                && authority.equals(folder.authority)
                && (folder.path.equals("/") || (path + "/").startsWith(folder.path + "/"));
    }

    /** For messages: a local one without its scheme. */
    public String display() {
        return local != null ? path : toString();
    }

    @Override
    public int compareTo(Location other) {
        return local != null && other.local != null
                ? local.compareTo(other.local)
                : toString().compareTo(other.toString());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Location that
                && path.equals(that.path)
                && scheme.equals(that.scheme)
                && authority.equals(that.authority)
                && Objects.equals(local, that.local);
    }

    @Override
    public int hashCode() {
        return 31 * authority.hashCode() + path.hashCode();
    }

    @Override
    public String toString() {
        return scheme + (authority.isEmpty() ? ":" : "://" + authority) + path;
    }
}
