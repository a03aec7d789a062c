package dev.graftsql.examples.accesspolicy;

import dev.graftsql.extension.PluginContext;
import dev.graftsql.extension.SessionContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The policy file and the audit log, which are for admins even if they lie in a folder of {@code graft.paths.open}. */
record OwnFiles(List<String> filesAndFolders) {
    static OwnFiles of(PluginContext context) {
        return new OwnFiles(Stream.of(PolicySettings.policyFile(context), PolicySettings.auditLog(context))
                // A link can be replaced, and so can what it leads to.
                .flatMap(file -> Stream.of(real(file), inRealFolder(file)))
                .flatMap(file -> Stream.iterate(file, path -> path != null, Path::getParent))
                .map(Path::toString)
                .toList());
    }

    void check(String location, SessionContext session) {
        if (filesAndFolders.contains(location) && !session.isAdmin()) {
            throw AccessPolicy.refusal(session, "use this location, which has the policy file or the audit log");
        }
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException missing) {
            return inRealFolder(path);
        }
    }

    private static Path inRealFolder(Path path) {
        Path folder = path.getParent();
        return folder == null ? path : real(folder).resolve(path.getFileName()).normalize();
    }
}
