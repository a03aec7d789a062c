package dev.graftsql.runtime.home;

import dev.graftsql.error.GraftException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads the settings of a hive-site.xml that Graft uses. The rest may hold passwords, which SET would show. */
final class HiveSite {
    private static final Set<String> KEYS = Set.of(
            "hive.metastore.uris",
            "hive.metastore.warehouse.dir",
            "hive.metastore.client.socket.timeout",
            "hive.metastore.sasl.enabled");

    private HiveSite() {}

    static Map<String, String> read(Path file) {
        try (InputStream input = Files.newInputStream(file)) {
            return parse(input);
        } catch (IOException | XMLStreamException failure) {
            throw unreadable(file, failure);
        }
    }

    static Map<String, String> read(URL resource) {
        try (InputStream input = resource.openStream()) {
            return parse(input);
        } catch (IOException | XMLStreamException failure) {
            throw unreadable(resource, failure);
        }
    }

    private static Map<String, String> parse(InputStream input) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        XMLStreamReader xml = factory.createXMLStreamReader(input);
        Map<String, String> settings = new HashMap<>();
        String name = "";
        String value = "";
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT && xml.getLocalName().equals("name")) {
                name = xml.getElementText().strip();
            } else if (event == XMLStreamConstants.START_ELEMENT
                    && xml.getLocalName().equals("value")) {
                value = xml.getElementText().strip();
            } else if (event == XMLStreamConstants.END_ELEMENT
                    && xml.getLocalName().equals("property")) {
                if (KEYS.contains(name) && !value.isEmpty()) {
                    settings.put(name, value);
                }
                name = "";
                value = "";
            }
        }
        return settings;
    }

    private static GraftException unreadable(Object place, Exception failure) {
        return new GraftException(
                "INVALID_SETTINGS_FILE", "Cannot read " + place + ": " + failure.getMessage(), failure);
    }
}
