-- A chain of lending libraries.
CREATE TABLE areas USING parquet AS
SELECT id AS area_id, 'area ' || id AS area_name FROM range(5);
CREATE TABLE towns USING parquet AS
SELECT id AS town_id, id % 5 AS town_area, 'town ' || id AS town_name FROM range(100);
CREATE TABLE branches USING parquet AS
SELECT id AS branch_id, id % 100 AS branch_town, id % 4 AS branch_size FROM range(300);
CREATE TABLE members USING parquet AS
SELECT id AS member_id, id * 7 % 100 AS member_town, 1940 + id % 70 AS born FROM range(20000);
CREATE TABLE publishers USING parquet AS
SELECT id AS publisher_id, id * 3 % 100 AS publisher_town FROM range(200);
CREATE TABLE books USING parquet AS
SELECT id AS book_id, id % 200 AS book_publisher, id % 40 AS genre FROM range(8000);
CREATE TABLE days USING parquet AS
SELECT id AS day_id, 2020 + id DIV 365 AS year, id % 7 AS weekday FROM range(1000);
CREATE TABLE loans USING parquet AS
SELECT id AS loan_id, id * 7 % 20000 AS loan_member, id * 13 % 8000 AS loan_book,
  id % 300 AS loan_branch, id DIV 120 AS loan_day, id % 28 AS length FROM range(120000);
CREATE TABLE fines USING parquet AS
SELECT id * 20 AS fine_loan, id % 50 AS fee FROM range(6000);
CREATE TABLE reviews USING parquet AS
SELECT id * 3 % 8000 AS review_book, id * 11 % 20000 AS review_member, id % 5 + 1 AS stars FROM range(30000)
