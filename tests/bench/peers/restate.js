// Runs Restate on loopback, with its telemetry off. It prints the port of its ingress, then a line once `count` workflows
// have ended, and stops when its input is closed.
import * as restate from '@restatedev/restate-sdk';
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import http2 from 'node:http2';
import {createRequire} from 'node:module';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import {callService, countdown, settings, sleep} from './common.js';

// At every start the server asks GitHub for a newer release, and no setting stops that.
if (Object.values(os.networkInterfaces()).flat().some((address) => !address.internal))
  throw new Error('Restate is run only where loopback is the only network: use tests/bench/run');

const ended = countdown();

const order = restate.workflow({
  name: 'order',
  handlers: {
    async run(ctx) {
      const payment = await ctx.promise('paid').get().orTimeout({days: 3});
      ctx.set('released', {invoiceId: ctx.key, total: payment.total});
      ended.add();
    },
    pay: (ctx, payment) => ctx.promise('paid').resolve(payment),
  },
});

const fulfil = restate.workflow({
  name: 'fulfil',
  handlers: {
    async run(ctx, payment) {
      for (const step of ['reserve', 'charge', 'ship']) await ctx.run(step, () => callService(`${ctx.key}/${step}`, payment));
      ended.add();
    },
  },
});

/** @param {net.Server} server */
async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

const placeholders = [net.createServer(), net.createServer(), net.createServer()];
const [ingress, admin, fabric] = await Promise.all(placeholders.map(listen));
placeholders.forEach((placeholder) => placeholder.close());
const endpoint = await listen(http2.createServer(restate.createEndpointHandler({services: [order, fulfil], logger() {}})));

const manifest = createRequire(import.meta.url).resolve(`@restatedev/restate-server-linux-${process.arch}/package.json`);
const server = spawn(path.join(path.dirname(manifest), 'bin/restate-server'), ['--no-logo'], {
  cwd: settings.folder,
  stdio: ['ignore', 'ignore', 'inherit'],
  env: {
    RESTATE_DISABLE_TELEMETRY: 'true',
    RESTATE_LISTEN_MODE: 'tcp',
    RESTATE_ADVERTISED_HOST: '127.0.0.1',
    RESTATE_BIND_ADDRESS: `127.0.0.1:${fabric}`,
    RESTATE_ADMIN__BIND_ADDRESS: `127.0.0.1:${admin}`,
    RESTATE_INGRESS__BIND_ADDRESS: `127.0.0.1:${ingress}`,
    // The fastest of the settings that were tried on two cores. Its log is still synced to the disk.
    RESTATE_DEFAULT_NUM_PARTITIONS: '1',
    RESTATE_WORKER__MAX_COMMAND_BATCH_SIZE: '256',
    RESTATE_DEFAULT_JOURNAL_RETENTION: '0s',
    RESTATE_LOG_FILTER: 'error,octocrab=off',
    RESTATE_DISABLE_PROMETHEUS: 'true',
    RESTATE_ROCKSDB_PERF_LEVEL: 'disable',
    RESTATE_ROCKSDB_DISABLE_STATISTICS: 'true',
  },
});
process.on('exit', () => server.kill('SIGKILL'));
process.stdin.on('end', () => process.exit(0)).resume();

/** Repeats a POST until Restate is ready for it. @param {string} url @param {unknown} body */
async function insist(url, body) {
  const request = {method: 'POST', headers: {'content-type': 'application/json'}, body: JSON.stringify(body)};
  while (!(await fetch(url, request).catch(() => null))?.ok) await sleep(200);
}
await insist(`http://127.0.0.1:${admin}/deployments`, {uri: `http://127.0.0.1:${endpoint}`});
for (let n = 0; n < 100; n++) await insist(`http://127.0.0.1:${ingress}/order/warm-${n}/pay`, {});

console.log(ingress);
await ended.all;
console.log('ended');
