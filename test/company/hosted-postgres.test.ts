import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { TLSSocket } from "node:tls";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { checkDatabase } from "../../src/cli/doctor/check-database.ts";
import { createKeyv } from "../../src/db/key-values.ts";
import { openStore } from "../../src/db/store.ts";
import { openReplicas } from "../store/scene.ts";
import { temporaryDatabase, temporaryFolder, usesPostgres } from "../support/database.ts";
import { listen, runBuilt } from "./scene.ts";

/** Speaks PostgreSQL's TLS with a certificate that nobody has vouched for, in front of the real server if there is one. */
async function openTlsFront() {
  const folder = await temporaryFolder();
  const [key, cert] = [join(folder, "key.pem"), join(folder, "ca.pem")];
  const subject = "-subj /CN=localhost -addext subjectAltName=DNS:localhost,IP:127.0.0.1";
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes ${subject}`.split(" ");
  execFileSync("openssl", [...request, "-keyout", key, "-out", cert], { stdio: "ignore" });
  const url = new URL(usesPostgres ? await temporaryDatabase() : "postgres://nudge@127.0.0.1/nudge");
  const { hostname, port } = url;
  const server = createServer((plain) =>
    plain.once("data", () => {
      plain.write("S");
      const secure = new TLSSocket(plain, { isServer: true, key: readFileSync(key), cert: readFileSync(cert) });
      secure.on("error", () => {});
      if (usesPostgres) secure.pipe(connect(Number(port), hostname).on("error", () => {})).pipe(secure);
    }),
  );
  url.host = `127.0.0.1:${await listen(server)}`;
  return { url: url.href, cert };
}

test.each(["sslmode=require", "sslrootcert=system", "sslmode=verify-full&sslrootcert=system"])(
  "with %s, a private authority is refused, and the error says how to trust it",
  async (query) => {
    const DATABASE_URL = `${(await openTlsFront()).url}?${query}`;
    await expect(openStore(DATABASE_URL, Date.now)).rejects.toThrow(/self.signed.*sslrootcert=<file>/);
    await expect(checkDatabase({ DATABASE_URL })).rejects.toThrow(/self.signed.*sslrootcert=<file>/);
  },
);

test.runIf(usesPostgres)("with its authority's file, it connects", async () => {
  const { url, cert } = await openTlsFront();
  const DATABASE_URL = `${url}?sslmode=require&sslrootcert=${cert}`;
  await (await openStore(DATABASE_URL, Date.now)).close();
  expect(await checkDatabase({ DATABASE_URL })).toEqual({ ok: "PostgreSQL is ready." });
});

test.runIf(usesPostgres)("with sslrootcert=system, it connects once the machine trusts the authority", async () => {
  const { url, cert } = await openTlsFront();
  const DATABASE_URL = `${url}?sslmode=verify-full&sslrootcert=system`;
  const { output } = await runBuilt(["doctor"], { DATABASE_URL, NODE_EXTRA_CA_CERTS: cert });
  expect(output).toMatch(/^ok +Database +PostgreSQL/m);
});

test.runIf(usesPostgres)("nothing outlives a transaction, so a pooler may hand its session on", async () => {
  const { one } = await openReplicas();
  await createKeyv(one);
  const locks = sql`select 1 from pg_locks join pg_database on database = oid
    where locktype = 'advisory' and datname = current_database()`;
  expect((await locks.execute(one.db)).rows).toEqual([]);

  const timeout = async ({ db }) =>
    (await sql`select current_setting('idle_in_transaction_session_timeout') as value`.execute(db)).rows[0].value;
  expect([await one.transaction(timeout), await timeout(one)]).toEqual(["15s", "0"]);
});
