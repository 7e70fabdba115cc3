// @ts-check
import http from "node:http";
import { buffer } from "node:stream/consumers";
import pg from "pg";
import { Webhook, WebhookVerificationError } from "standardwebhooks";

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
pool.on("error", (error) => console.error(error));
const signatures = new Webhook(process.env.SHOP_SECRET ?? "");

/** @param {(db: pg.PoolClient) => Promise<object>} work */
async function inTransaction(work) {
  const db = await pool.connect();
  try {
    await db.query("begin");
    const answer = await work(db);
    await db.query("commit");
    return answer;
  } catch (error) {
    await db.query("rollback");
    throw error;
  } finally {
    db.release();
  }
}

/** @param {import("./events.js").OrderPlaced} order @param {unknown} traceparent */
function placeOrder({ order, total }, traceparent) {
  return inTransaction(async (db) => {
    await db.query("insert into orders (id, total) values ($1, $2)", [order, total]);
    const { rows } = await db.query(
      "select signalbox.emit_event('order.placed', $1, p_dedupe_key => $2, p_metadata => $3) as event",
      [{ order, total }, order, { traceparent }],
    );
    return rows[0];
  });
}

/** @type {Record<string, (db: pg.PoolClient, data: any) => Promise<object>>} */
const hooks = {
  /** @param {import("./events.js").OrderPlaced} order */
  "/hooks/stock": async (_db, order) => ({ warehouse: order.total > 100 ? "central" : "local" }),
  /** @param {import("./events.js").OrderConfirmed} confirmed */
  "/hooks/receipts": async (db, confirmed) => {
    await db.query("update orders set receipts = receipts + 1 where id = $1", [confirmed.order]);
    return {};
  },
};

/** @param {string} path @param {any} headers @param {Buffer} body */
function handleHook(path, headers, body) {
  const { data } = /** @type {{data: unknown}} */ (signatures.verify(body, headers));
  const id = headers["webhook-id"];
  return inTransaction(async (db) => {
    const first = await db.query("insert into handled values ($1) on conflict do nothing", [id]);
    if (first.rowCount === 1) {
      await db.query("update handled set answer = $2 where webhook_id = $1", [id, await hooks[path](db, data)]);
    }
    return (await db.query("select answer from handled where webhook_id = $1", [id])).rows[0].answer;
  });
}

/** @param {http.IncomingMessage} request @returns {Promise<[number, object]>} */
async function respond(request) {
  const path = request.url ?? "";
  try {
    const body = await buffer(request);
    if (request.method !== "POST") return [405, {}];
    if (path === "/orders") return [201, await placeOrder(JSON.parse(body.toString()), request.headers.traceparent)];
    return Object.hasOwn(hooks, path) ? [200, await handleHook(path, request.headers, body)] : [404, {}];
  } catch (error) {
    console.error(String(error));
    return [error instanceof WebhookVerificationError ? 401 : 500, {}];
  }
}

http
  .createServer(async (request, response) => {
    const [status, answer] = await respond(request);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(answer));
  })
  .listen(Number(process.env.PORT ?? 3000), "127.0.0.1", () => console.error("the shop is listening"));
