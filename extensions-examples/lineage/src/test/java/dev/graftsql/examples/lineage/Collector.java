package dev.graftsql.examples.lineage;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** An endpoint on the loopback address, which a test can have fail or hang. */
final class Collector implements AutoCloseable {
    final List<String> accepted = new CopyOnWriteArrayList<>();
    final Set<String> authorizations = ConcurrentHashMap.newKeySet();
    volatile int status = 201;
    volatile CompletableFuture<Boolean> gate = CompletableFuture.completedFuture(true);
    private final HttpServer server;

    Collector() throws IOException {
        server = HttpServer.create(
                new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/api/v1/lineage", this::take);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/api/v1/lineage";
    }

    List<String> jobs() {
        return Events.ends(accepted).stream()
                .map(event -> event.getJob().getName().replace("spark_catalog.default.", ""))
                .toList();
    }

    private void take(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
            authorizations.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
            var _ = gate.join();
            int answer = status;
            if (answer < 300) {
                accepted.add(body);
            }
            exchange.sendResponseHeaders(answer, -1);
        }
    }

    @Override
    public void close() {
        gate.complete(true);
        server.stop(0);
    }
}
