import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Has a local Spark write and read a table through Graft's driver at the given URL, and prints what it got. */
class JdbcSource {
    public static void main(String[] arguments) throws Exception {
        String url = arguments[0];
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("""
                    CREATE TABLE people (id INT, `full name` STRING, price DECIMAL(5, 2), share DOUBLE, member BOOLEAN,
                      born DATE, seen TIMESTAMP, photo BINARY)""");
        }
        Properties options = new Properties();
        options.setProperty("pushDownPredicate", "false");
        try (SparkSession spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .getOrCreate()) {
            Dataset<Row> written = spark.sql("""
                    VALUES (1, "O'Hara", 1.50, 0.1D, true, DATE'2026-01-02', TIMESTAMP'2026-01-02 03:04:05.123456', X'00FF'),
                      (2, r'C:\\new', -2.25, 1e300, false, DATE'1969-12-31', TIMESTAMP'1969-12-31 23:59:59', X''),
                      (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
                    AS people(id, `full name`, price, share, member, born, seen, photo)""");
            written.write().mode("append").jdbc(url, "people", options);

            Dataset<Row> people = spark.read().jdbc(url, "people", "id", 1, 4, 2, options);
            print(people.schema().simpleString());
            print(people.selectExpr("* EXCEPT (photo)", "hex(photo)").coalesce(1).sortWithinPartitions("id").collectAsList());
            for (String filter : List.of("`full name` = r'C:\\new'", "startswith(`full name`, \"O'\")")) {
                print(people.where(filter).select("id").collectAsList());
            }
            print(spark.read()
                    .format("jdbc")
                    .option("url", url)
                    .option("query", "SELECT sum(price) AS total FROM people WHERE id < 3")
                    .load()
                    .collectAsList());
        }
    }

    private static void print(Object value) {
        System.out.println("> " + value);
    }
}
