export function setup() {
  console.log(
    process.env.TEST_DATABASE_URL
      ? "Running on PostgreSQL. Skipped: a full disk and a second process, which are tests of SQLite."
      : "Running on SQLite. Skipped: the tests of replicas and of PostgreSQL. Set TEST_DATABASE_URL to run them.",
  );
}
