package dev.graftsql.connector.excel;

import dev.graftsql.format.DataFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The zip file that a workbook is. The names of its parts match in any case. */
final class Archive implements Closeable {
    private static final long COMPOUND_FILE = 0xE11AB1A1E011CFD0L;
    private static final long HARMLESS_BYTES = 64 << 20;

    private final ZipFile zip;
    private final Map<String, ZipEntry> parts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final long length;
    private final int maxRatio;

    Archive(DataFile file, ReadOptions options) throws IOException {
        try {
            zip = file.location().isLocal() ? new ZipFile(file.path().toFile()) : fetch(file, options);
        } catch (ZipException e) {
            throw new IOException(whatItIs(file), e);
        }
        zip.stream().forEach(part -> parts.put(part.getName().replace('\\', '/'), part));
        length = file.size();
        maxRatio = options.maxCompressionRatio();
    }

    private static ZipFile fetch(DataFile file, ReadOptions options) throws IOException {
        Path copy = options.newTemporaryFile();
        try (InputStream in = file.newStream();
                OutputStream out = Files.newOutputStream(copy)) {
            in.transferTo(out);
            return new ZipFile(copy.toFile(), ZipFile.OPEN_READ | ZipFile.OPEN_DELETE);
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(copy);
            throw e;
        }
    }

    /** Both an old workbook and an encrypted new one are compound files, whose directory names what they hold. */
    private static String whatItIs(DataFile file) throws IOException {
        if (file.size() == 0) {
            return "the file is empty";
        }
        ByteBuffer head = ByteBuffer.wrap(bytesAt(file, 0)).order(ByteOrder.LITTLE_ENDIAN);
        if (head.limit() < 512 || head.getLong(0) != COMPOUND_FILE) {
            return head.limit() > 1 && head.get(0) == 'P' && head.get(1) == 'K'
                    ? "the workbook is damaged or cut short"
                    : "it is not an .xlsx workbook. If it is text, use read_csv";
        }
        long directory = (Integer.toUnsignedLong(head.getInt(48)) + 1) << (head.getShort(30) == 12 ? 12 : 9);
        String names = directory < file.size() ? new String(bytesAt(file, directory), StandardCharsets.UTF_16LE) : "";
        return names.contains("Encrypt") || names.contains("DataSpaces")
                ? "the workbook is encrypted. Save a copy without its password"
                : "it is in the old .xls format. Save it as .xlsx";
    }

    private static byte[] bytesAt(DataFile file, long position) throws IOException {
        try (InputStream in = file.newStream(position)) {
            return in.readNBytes(4096);
        }
    }

    boolean has(String name) {
        return parts.containsKey(name);
    }

    /** A part's bytes when unpacked. No more than these are ever read. */
    long size(String name) throws IOException {
        return part(name).getSize();
    }

    XmlPart open(String name) throws IOException {
        ZipEntry part = part(name);
        if (part.getSize() > HARMLESS_BYTES && part.getSize() / maxRatio > Math.min(length, part.getCompressedSize())) {
            throw new IOException(
                    "its part " + name + " unpacks to " + (part.getSize() >> 20) + " MB, over " + maxRatio
                            + " times its size, as a zip bomb does. If you trust the file, raise the option maxCompressionRatio");
        }
        return new XmlPart(new PartStream(zip.getInputStream(part), part));
    }

    private ZipEntry part(String name) throws IOException {
        ZipEntry part = parts.get(name);
        if (part == null) {
            throw new IOException("it is not a whole .xlsx workbook: " + name + " is missing");
        }
        return part;
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
