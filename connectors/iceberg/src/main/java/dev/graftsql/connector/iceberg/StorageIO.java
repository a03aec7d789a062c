package dev.graftsql.connector.iceberg;

import dev.graftsql.error.GraftException;
import dev.graftsql.format.FileAccess;
import dev.graftsql.storage.FileStatus;
import dev.graftsql.storage.Location;
import dev.graftsql.storage.Storage;
import dev.graftsql.table.TableContext;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/**
 * One table's files, through the statement's storages. Whoever can write a table's metadata can name any file in it, while
 * the policies were asked only about its folder: so a confined one reaches nothing outside that.
 */
record StorageIO(FileAccess files, Location folder, boolean confined) implements FileIO {
    static StorageIO of(TableContext context, FileAccess files, String folder) {
        return new StorageIO(files, Location.parse(folder), !context.session().isAdmin());
    }

    /** A path of the table's metadata, if it may be used. */
    Location locate(String path) {
        Location location = Location.parse(path);
        if (confined
                && !storage(location).real(location).startsWith(storage(folder).real(folder))) {
            throw new GraftException(
                    "INSUFFICIENT_PRIVILEGES",
                    "The Iceberg table in " + folder.display()
                            + " has a file outside that folder, which only an admin may use.");
        }
        return location;
    }

    Storage storage(Location location) {
        return files.storage(location);
    }

    /** A file as the engine's readers take it. Iceberg never changes a file, so its time does not matter. */
    dev.graftsql.format.DataFile readable(ContentFile<?> file) {
        Location location = locate(file.location());
        return new dev.graftsql.format.DataFile(storage(location), location, file.fileSizeInBytes(), Instant.EPOCH);
    }

    Optional<FileStatus> status(Location location) {
        try {
            return storage(location).status(location);
        } catch (IOException e) {
            throw unreadable(location, e);
        }
    }

    List<FileStatus> list(Location location) {
        try {
            return storage(location).list(location);
        } catch (IOException e) {
            throw unreadable(location, e);
        }
    }

    @Override
    public InputFile newInputFile(String path) {
        return new Input(this, path, OptionalLong.empty());
    }

    @Override
    public InputFile newInputFile(String path, long length) {
        return new Input(this, path, OptionalLong.of(length));
    }

    @Override
    public OutputFile newOutputFile(String path) {
        return new Output(this, path);
    }

    @Override
    public void deleteFile(String path) {
        Location location = locate(path);
        try {
            storage(location).delete(location);
        } catch (IOException e) {
            throw unwritable(location, e);
        }
    }

    /** Deletes the folders from this one down that hold no file, and says whether it went itself. */
    boolean deleteEmptyFolders(Location from) {
        boolean empty = storage(from).real(from).startsWith(storage(folder).real(folder));
        for (FileStatus entry : empty ? list(from) : List.<FileStatus>of()) {
            empty &= entry.isFolder() && deleteEmptyFolders(entry.location());
        }
        if (empty) {
            deleteFile(from.toString());
        }
        return empty;
    }

    @Override
    public Map<String, String> properties() {
        return Map.of();
    }

    static RuntimeException unreadable(Location location, IOException cause) {
        return cause instanceof NoSuchFileException
                ? new NotFoundException("The file %s does not exist.", location.display())
                : new GraftException(
                        "FAILED_READ_FILE.NO_HINT", "Cannot read " + location.display() + ": " + cause, cause);
    }

    static GraftException unwritable(Location location, IOException cause) {
        return new GraftException("TASK_WRITE_FAILED", "Cannot write " + location.display() + ": " + cause, cause);
    }

    private record Input(StorageIO io, String location, OptionalLong length) implements InputFile {
        @Override
        public long getLength() {
            Location file = io.locate(location);
            return length.orElseGet(() -> io.status(file)
                    .orElseThrow(() -> unreadable(file, new NoSuchFileException(location)))
                    .size());
        }

        @Override
        public SeekableInputStream newStream() {
            Location file = io.locate(location);
            try {
                return new RangeInput(io.storage(file).open(file));
            } catch (IOException e) {
                throw unreadable(file, e);
            }
        }

        @Override
        public boolean exists() {
            return io.status(io.locate(location)).isPresent();
        }
    }

    private record Output(StorageIO io, String location) implements OutputFile {
        /** Every name that the library creates has a random part, so none is taken. */
        @Override
        public PositionOutputStream create() {
            return createOrOverwrite();
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            Location file = io.locate(location);
            try {
                return new CountingOutput(
                        new BufferedOutputStream(io.storage(file).create(file)));
            } catch (IOException e) {
                throw unwritable(file, e);
            }
        }

        @Override
        public InputFile toInputFile() {
            return io.newInputFile(location);
        }
    }

    private static final class CountingOutput extends PositionOutputStream {
        private final OutputStream stream;
        private long position;

        CountingOutput(OutputStream stream) {
            this.stream = stream;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void write(int value) throws IOException {
            stream.write(value);
            position++;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            stream.write(bytes, offset, length);
            position += length;
        }

        @Override
        public void close() throws IOException {
            stream.close();
        }
    }
}
