package dev.graftsql.engine.folder.commit;

import dev.graftsql.error.GraftException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * All that one commit does. It is on disk before anything moves, so that another process can finish the commit, and
 * stays there while a query reads an earlier state.
 *
 * @param table whose files these are
 * @param stage the number of the folder in which the added files wait
 * @param put partitions that the catalog must have afterwards, at these folders
 */
public record Journal(
        Intent intent,
        TableIdentity table,
        long stage,
        List<Addition> added,
        List<Path> removed,
        List<PartitionFolder> put,
        List<PartitionFolder> dropped) {
    private static final String MAGIC = "Graft journal";
    private static final int VERSION = 1;

    /** What decides whether a commit that was cut short is finished or undone. */
    public enum Intent {
        /** Always finished. */
        WRITE,
        /** Finished if the catalog has the table. */
        CREATE,
        /** Finished if the catalog no longer has the table. */
        DROP
    }

    /**
     * A table, as another process can look it up.
     *
     * @param owner tells apart catalogs of the same name
     * @param name catalog, database and table; empty for a folder that is no table
     * @param fingerprint tells a new definition from the one that it replaces; empty if any will do
     */
    public record TableIdentity(String owner, List<String> name, String fingerprint) {
        public static final TableIdentity NONE = new TableIdentity("", List.of(), "");
    }

    /** A staged file, by its number, and where it goes. */
    public record Addition(int staged, Path target) {}

    /** Paths inside the table's folder are stored relative to it, so that the folder can be copied or moved. */
    byte[] toBytes(Path folder) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeUTF(MAGIC);
        out.writeInt(VERSION);
        out.writeUTF(intent.name());
        out.writeUTF(table.owner());
        writeTexts(out, table.name());
        out.writeUTF(table.fingerprint());
        out.writeLong(stage);
        out.writeInt(added.size());
        for (Addition addition : added) {
            out.writeInt(addition.staged());
            out.writeUTF(relative(addition.target(), folder));
        }
        writeTexts(out, removed.stream().map(path -> relative(path, folder)).toList());
        for (List<PartitionFolder> partitions : List.of(put, dropped)) {
            out.writeInt(partitions.size());
            for (PartitionFolder partition : partitions) {
                writeTexts(out, partition.values());
                out.writeUTF(relative(partition.folder(), folder));
            }
        }
        return bytes.toByteArray();
    }

    static Journal read(Path file, Path folder) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(file)));
        try {
            if (!in.readUTF().equals(MAGIC) || in.readInt() != VERSION) {
                throw new GraftException(
                        "INVALID_TABLE_JOURNAL", file + " is not a journal of version " + VERSION + ".");
            }
            Intent intent = Intent.valueOf(in.readUTF());
            TableIdentity table = new TableIdentity(in.readUTF(), readTexts(in), in.readUTF());
            long stage = in.readLong();
            List<Addition> added = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                added.add(
                        new Addition(in.readInt(), folder.resolve(in.readUTF()).normalize()));
            }
            List<Path> removed = readTexts(in).stream()
                    .map(path -> folder.resolve(path).normalize())
                    .toList();
            return new Journal(
                    intent, table, stage, added, removed, readPartitions(in, folder), readPartitions(in, folder));
        } catch (IOException | IllegalArgumentException e) {
            throw new GraftException("INVALID_TABLE_JOURNAL", "The journal " + file + " is damaged.", e);
        }
    }

    private static String relative(Path path, Path folder) {
        return (path.startsWith(folder) ? folder.relativize(path) : path).toString();
    }

    private static List<PartitionFolder> readPartitions(DataInputStream in, Path folder) throws IOException {
        List<PartitionFolder> partitions = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            partitions.add(new PartitionFolder(
                    readTexts(in), folder.resolve(in.readUTF()).normalize()));
        }
        return partitions;
    }

    private static void writeTexts(DataOutputStream out, List<String> texts) throws IOException {
        out.writeInt(texts.size());
        for (String text : texts) {
            out.writeUTF(text);
        }
    }

    private static List<String> readTexts(DataInputStream in) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(in.readUTF());
        }
        return texts;
    }
}
