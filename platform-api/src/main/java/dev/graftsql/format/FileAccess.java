package dev.graftsql.format;

import dev.graftsql.annotation.Experimental;
import dev.graftsql.physical.Workers;
import dev.graftsql.source.TableSource;
import dev.graftsql.storage.Location;
import dev.graftsql.storage.Storage;
import dev.graftsql.type.StructType;
import java.util.Map;

/** One statement's storages and formats, built in and from plugins, for a table that is made of files. Any thread may use it. */
@Experimental
public interface FileAccess {
    /** Refuses a scheme that nothing provides. */
    Storage storage(Location location);

    /**
     * The same, with storages that get these settings, such as the keys that a catalog lends for one table. Beneath them are
     * the settings that the session was opened with, so that no {@code SET} can send the keys elsewhere.
     */
    FileAccess withSettings(Map<String, String> settings);

    /** Refuses a name that no format has. */
    FileFormat format(String name);

    /** Options for calling a format, with the statement's settings, warnings and cancellation. */
    FormatOptions options(Map<String, String> options);

    /**
     * The rows of the files, in their order: the data columns, then the other partition columns. It prunes partitions, and
     * has the metadata columns {@code _metadata}, {@link FileSet#FILE_COLUMN} and {@link FileSet#POSITION_COLUMN}.
     */
    TableSource read(FileSet files);

    /**
     * Begins a file with {@link Storage#create}, after refusing columns that the format cannot hold.
     *
     * @param workers {@linkplain dev.graftsql.physical.ExecutionContext#workers those of the statement}, which encode it
     */
    NewFile create(Location file, String format, StructType schema, Map<String, String> options, Workers workers);
}
