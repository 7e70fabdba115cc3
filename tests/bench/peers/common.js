// What the peers' scripts share. Each takes a workload's name and its settings as JSON, and prints one number.
import http from 'node:http';
import pg from 'pg';

export const [workload, settings] = [process.argv[2], JSON.parse(process.argv[3])];

/** @param {number} n */
export const payload = (n) => ({invoiceId: `inv-${n}`, currency: 'EUR', total: n});

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const checker = new pg.Pool({connectionString: settings.url, max: 1});

/** The first value of a query, as a number. @param {string} sql */
export async function number(sql) {
  return Number(Object.values((await checker.query(sql)).rows[0] ?? [0])[0]);
}

/** @param {string} sql @param {number} expected */
export async function expectCount(sql, expected) {
  const found = await number(sql);
  if (found !== expected) throw new Error(`${sql} gives ${found}, not ${expected}`);
}

export const settle = () => checker.query('vacuum analyze').then(() => checker.query('checkpoint'));

/** Calls action(0 … count - 1) from that many loops at once.
 * @param {number} count @param {number} clients @param {(n: number) => Promise<unknown>} action */
export async function inParallel(count, clients, action) {
  let next = 0;
  await Promise.all(Array.from({length: clients}, async () => {
    while (next < count) await action(next++);
  }));
}

/** Calls action with item(n) for every n below count, 1,000 at a time.
 * @template T @param {number} count @param {number} clients @param {(n: number) => T} item
 * @param {(items: T[]) => Promise<unknown>} action */
export const inBatches = (count, clients, item, action) =>
  inParallel(count / 1000, clients, (batch) => action(Array.from({length: 1000}, (_, i) => item(batch * 1000 + i))));

// Node's http module with keep-alive is several times as fast as its fetch.
const agent = new http.Agent({keepAlive: true, maxSockets: 128});

/** Posts to the receiver, and gives its status. @param {string} id @param {unknown} data */
export const callService = (id, data) => new Promise((resolve, reject) => {
  const body = JSON.stringify(data);
  const headers = {'content-type': 'application/json', 'content-length': Buffer.byteLength(body), 'webhook-id': id};
  http.request(settings.receiver, {method: 'POST', agent, headers}, (reply) => reply.resume().on('end', () => resolve(reply.statusCode)))
    .on('error', reject).end(body);
});

/** Items per second. @param {() => Promise<unknown>} action */
export async function rate(action) {
  const start = performance.now();
  await action();
  return settings.count / ((performance.now() - start) / 1000);
}

/** Counts handled items. `all` resolves when there are enough. */
export function countdown() {
  const {promise, resolve} = Promise.withResolvers();
  let left = settings.count;
  return {all: promise, add: (handled = 1) => (left -= handled) === 0 && resolve()};
}

/** The median milliseconds from send(n) to the call of the function that listen is given.
 * @param {(started: () => void) => Promise<unknown>} listen @param {(n: number) => Promise<unknown>} send */
export async function latency(listen, send) {
  let started;
  await listen(() => started.resolve(performance.now()));
  const samples = [];
  for (let n = 0; n < settings.count; n++) {
    await sleep(settings.pauseMs);
    started = Promise.withResolvers();
    const start = performance.now();
    await send(n);
    samples.push((await started.promise) - start);
  }
  return samples.sort((a, b) => a - b)[samples.length >> 1];
}

/** @param {Record<string, () => Promise<number>>} workloads */
export async function report(workloads) {
  console.log(await workloads[workload]());
  process.exit(0);
}
