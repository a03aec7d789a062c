package dev.graftsql.connector.iceberg;

import dev.graftsql.error.GraftException;
import dev.graftsql.setting.Secrets;
import dev.graftsql.table.TableWrite;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.exceptions.RESTException;
import org.apache.iceberg.exceptions.ValidationException;

/**
 * Calls Iceberg's library, each time on a new thread. The library leaves its classes in thread-locals, which on the engine's
 * threads would keep an old version of the bundle loaded, and it finds classes through the thread's loader.
 */
final class Library {
    private Library() {}

    /** Waits for the end whatever happens, since the work may be a commit. */
    static <T> T call(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, Library::start).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? translated(cause) : e;
        }
    }

    static void run(Runnable work) {
        var _ = call(() -> {
            work.run();
            return true;
        });
    }

    private static void start(Runnable work) {
        Thread thread = Thread.ofPlatform().name("iceberg").daemon().unstarted(work);
        thread.setContextClassLoader(Library.class.getClassLoader());
        thread.start();
    }

    private static GraftException translated(RuntimeException e) {
        if (e instanceof GraftException own) {
            return own;
        }
        String condition = switch (e) {
            case CommitFailedException _, Premise.Broken _ -> TableWrite.CONFLICT;
            case NoSuchTableException _ -> "TABLE_OR_VIEW_NOT_FOUND";
            case NoSuchNamespaceException _ -> "SCHEMA_NOT_FOUND";
            case AlreadyExistsException _ -> "TABLE_OR_VIEW_ALREADY_EXISTS";
            case NotAuthorizedException _, ForbiddenException _ -> "INSUFFICIENT_PRIVILEGES";
            case BadRequestException _ -> "CATALOG_REQUEST_FAILED";
            case RESTException _, CommitStateUnknownException _ -> "CATALOG_UNAVAILABLE";
            case NotFoundException _ -> "FAILED_READ_FILE.FILE_NOT_EXIST";
            case UnsupportedOperationException _ -> "UNSUPPORTED_FEATURE.ICEBERG";
            case ValidationException _, IllegalArgumentException _, IllegalStateException _ ->
                "INVALID_PARAMETER_VALUE.ICEBERG";
            default -> "FAILED_READ_FILE.ICEBERG_METADATA";
        };
        String cause = e.getCause() == null ? "" : " (" + e.getCause().getMessage() + ")";
        return new GraftException(condition, Secrets.hide("Iceberg: " + e.getMessage() + cause), e);
    }
}
