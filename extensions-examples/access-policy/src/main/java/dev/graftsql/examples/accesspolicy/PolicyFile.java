package dev.graftsql.examples.accesspolicy;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.graftsql.error.GraftException;
import dev.graftsql.extension.SessionContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The last good content of the policy file. Its bytes are compared at each use, since a quick edit may keep size and time. */
final class PolicyFile {
    private static final Logger LOG = LoggerFactory.getLogger(PolicyFile.class);

    private final Path file;
    private byte @Nullable [] content;
    private @Nullable Policy lastGood;
    private @Nullable String fault;

    PolicyFile(Path file) {
        this.file = file;
    }

    /** Only admins are told what is wrong with a file, since that can quote it. */
    synchronized Policy current(SessionContext session) {
        refresh(session);
        String cause = fault == null || !session.isAdmin() ? "" : " " + file + ": " + fault;
        if (lastGood == null) {
            throw new GraftException("INVALID_POLICY", "Nothing runs until the policy file is mended." + cause)
                    .withSqlState("42501");
        }
        if (!cause.isEmpty()) {
            session.warn("The policy file is broken, and its last good content holds." + cause);
        }
        return lastGood;
    }

    private void refresh(SessionContext session) {
        try {
            byte[] present = Files.readAllBytes(file);
            if (!Arrays.equals(present, content)) {
                lastGood = PolicyReader.read(present, session.asOpened().parser());
                content = present;
            }
            fault = null;
        } catch (IOException e) {
            String found = e instanceof JsonProcessingException syntax && syntax.getLocation() != null
                    ? syntax.getOriginalMessage() + " (line "
                            + syntax.getLocation().getLineNr() + ")"
                    : e.toString();
            if (!found.equals(fault)) {
                LOG.warn("The policy file {} is broken: {}", file, found);
            }
            fault = found;
        }
    }
}
