CREATE DATABASE shop COMMENT 'What is sold' WITH DBPROPERTIES (team = 'sales');
USE shop;

CREATE TABLE orders (id BIGINT NOT NULL COMMENT 'the key', item VARCHAR(10), total DECIMAL(10,2) DEFAULT 1.50)
  USING parquet COMMENT 'One row an order' TBLPROPERTIES (tier = 'gold');
INSERT INTO orders VALUES (1, 'tea', 9.50), (2, 'jam', NULL);
ALTER TABLE orders ADD COLUMNS (paid BOOLEAN DEFAULT true);
INSERT INTO orders VALUES (3, 'thé', DEFAULT, false);
ANALYZE TABLE orders COMPUTE STATISTICS FOR ALL COLUMNS;

CREATE TABLE types USING parquet AS SELECT 1Y AS y, 2S AS s, 1.5F AS f, 2.5D AS d, 12345678901234567890.12BD AS wide, X'4869' AS bytes,
  DATE '0001-01-01' AS day, TIMESTAMP '0001-01-01 00:00:00.000001Z' AS instant, TIMESTAMP_NTZ '2025-03-01 12:00:00' AS clock,
  INTERVAL '1-2' YEAR TO MONTH AS months, array(1, NULL) AS list, map('k', 1) AS pairs, named_struct('a', 'b') AS nested;

CREATE TEMPORARY VIEW source AS SELECT * FROM VALUES
  (1, 'a, "b" \\ c', TIMESTAMP '2025-03-01 12:00:00.123Z', 'x/y'), (2, NULL, NULL, NULL), (3, '', NULL, 'x/y') AS t(n, s, at, part);
CREATE TABLE flat_parquet USING parquet AS SELECT * FROM source;
CREATE TABLE flat_csv USING csv AS SELECT * FROM source;
CREATE TABLE flat_json USING json AS SELECT * FROM source;
CREATE TABLE flat_hive STORED AS TEXTFILE AS SELECT * FROM source;
CREATE TABLE flat_hive_parquet STORED AS PARQUET AS SELECT * FROM source;
CREATE TABLE flat_text USING text AS SELECT concat('line ', n) AS value FROM source;
CREATE TABLE split_parquet USING parquet PARTITIONED BY (part) AS SELECT * FROM source;
CREATE TABLE split_csv USING csv OPTIONS (sep '|', header true, compression 'gzip') PARTITIONED BY (part) AS SELECT * FROM source;
CREATE TABLE split_json USING json PARTITIONED BY (part) AS SELECT * FROM source;
CREATE TABLE split_hive ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' PARTITIONED BY (part) AS SELECT * FROM source;
CREATE TABLE split_hive_parquet STORED AS PARQUET PARTITIONED BY (part) AS SELECT * FROM source;
CREATE TABLE split_text USING text PARTITIONED BY (part) AS SELECT concat('line ', n) AS value, part FROM source;
CREATE TABLE vacant (n INT, part INT) USING parquet PARTITIONED BY (part);
ALTER TABLE vacant ADD PARTITION (part = 1);
CREATE TABLE outside USING parquet LOCATION '../../data/outside' AS SELECT 7 AS n;
CREATE TABLE before_rename USING parquet AS SELECT 8 AS n;
ALTER TABLE before_rename RENAME TO renamed;
CREATE TABLE dropped USING parquet AS SELECT 9 AS n;
DROP TABLE dropped;
CREATE TABLE interrupted USING parquet PARTITIONED BY (part) AS SELECT 'old' AS s, id AS part FROM range(2);
CREATE TABLE people USING parquet AS SELECT * FROM VALUES ('DE', '111-22-3333'), ('FR', '444-55-6666') AS t(country, ssn);

CREATE FUNCTION twice AS 'sample.Twice' USING JAR 'functions.jar';
CREATE VIEW doubled (id COMMENT 'the key', two) AS SELECT id, id * 2 FROM orders;
SET spark.sql.ansi.enabled = false;
CREATE VIEW lenient AS SELECT CAST(item AS INT) AS n FROM orders WHERE id = 1;
RESET spark.sql.ansi.enabled;
CREATE SYNONYM purchases FOR orders;

CREATE CATALOG archive USING file;
CREATE TABLE archive.default.years USING parquet AS SELECT 2024 AS year;
CREATE CATALOG scratch USING `in-memory`;
CREATE CATALOG ledger USING jdbc OPTIONS (user 'graft', password 'a secret');
CREATE DATABASE ledger.books LOCATION '/nowhere/books';
CREATE TABLE ledger.books.entries (n INT, part STRING) USING parquet PARTITIONED BY (part) LOCATION 'hdfs://cluster/entries';
ALTER TABLE ledger.books.entries ADD PARTITION (part = 'a');
CREATE VIEW ledger.books.items AS SELECT item FROM spark_catalog.shop.orders;
CREATE SYNONYM ledger.books.things FOR ledger.books.items;
