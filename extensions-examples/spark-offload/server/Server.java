import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connect.service.SparkConnectService$;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/** Spark Connect on a free loopback port, which it prints. It goes when its input ends, as it does with the JVM that started it. */
public final class Server {
    public static void main(String[] arguments) throws Exception {
        SparkSession.Builder spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.connect.grpc.binding.address", "127.0.0.1")
                .config("spark.connect.grpc.binding.port", "0")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.log.level", "WARN")
                .config("spark.ui.enabled", "false")
                // Small enough for a test to make a broadcast fail.
                .config("spark.sql.maxBroadcastTableSize", "16m")
                // Small enough for a result to need several streams.
                .config("spark.connect.execute.reattachable.senderMaxStreamSize", "1m")
                // A cluster's own defaults, which must change no answer.
                .config("spark.sql.legacy.timeParserPolicy", "LEGACY")
                .config("spark.sql.legacy.statisticalAggregate", "true")
                .config("spark.sql.legacy.castComplexTypesToString.enabled", "true")
                .config("spark.sql.mapKeyDedupPolicy", "LAST_WIN")
                .config("spark.buffer.pageSize", "1m")
                .config("spark.sql.shuffle.partitions", "2")
                // For tiny tables, compiling and replanning cost more than they save.
                .config("spark.sql.adaptive.enabled", "false")
                .config("spark.sql.codegen.wholeStage", "false")
                .config("spark.sql.artifact.isolation.enabled", "false");
        String otherPorts = "";
        if (arguments.length > 0) {
            Path data = Files.createTempDirectory(Path.of("").toAbsolutePath(), "data");
            // A file system that Graft lacks: viewfs://far/data, for Spark and the metastore alike.
            Files.writeString(Path.of("core-site.xml"), """
                    <configuration><property>
                      <name>fs.viewfs.mounttable.far.link./data</name><value>%s</value>
                    </property></configuration>
                    """.formatted(Files.createDirectory(data.resolve("far")).toUri()));
            int port = serveMetastore(data.resolve("warehouse"));
            spark.enableHiveSupport()
                    .config("spark.hadoop.hive.metastore.uris", "thrift://127.0.0.1:" + port)
                    .config("spark.hadoop.hive.exec.scratchdir", data.resolve("scratch").toString());
            otherPorts = " " + port;
        }
        SparkConnectService$.MODULE$.start(spark.getOrCreate().sparkContext());
        System.out.println(SparkConnectService$.MODULE$.localPort() + otherPorts);
        System.in.readAllBytes();
        System.exit(0);
    }

    private static int serveMetastore(Path warehouse) throws Exception {
        HiveConf conf = new HiveConf();
        conf.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
        conf.set("hive.metastore.warehouse.dir", warehouse.toUri().toString());
        conf.set("hive.metastore.schema.verification", "false");
        conf.set("datanucleus.schema.autoCreateAll", "true");
        conf.set("datanucleus.connectionPoolingType", "HikariCP");
        var processor = new ThriftHiveMetastore.Processor<>(HiveMetaStore.newRetryingHMSHandler("test", conf, false));
        var socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
        var server = new TThreadPoolServer(new TThreadPoolServer.Args(new TServerSocket(socket)).processor(processor));
        Thread thread = new Thread(server::serve);
        thread.setDaemon(true);
        thread.start();
        return socket.getLocalPort();
    }
}
