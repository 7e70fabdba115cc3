import {DBOS} from '@dbos-inc/dbos-sdk';
import {callService, countdown, expectCount, inParallel, number, payload, rate, report, settings, settle, sleep} from './common.js';

const received = countdown();
const waiter = DBOS.registerWorkflow(async () => {
  const payment = await DBOS.recv('paid', 3600);
  received.add();
  return payment.total;
}, {name: 'waiter'});

const order = DBOS.registerWorkflow(async (invoiceId) => {
  const payment = await DBOS.recv('paid', 3600);
  await DBOS.setEvent('released', {invoiceId, total: payment.total});
  received.add();
}, {name: 'order'});

const fulfil = DBOS.registerWorkflow(async (payment) => {
  for (const name of ['reserve', 'charge', 'ship']) await DBOS.runStep(() => callService(`${payment.invoiceId}/${name}`, payment), {name});
  received.add();
}, {name: 'fulfil'});

const allFinished = async () => {
  await received.all;
  while (await number("select count(*) from dbos.workflow_status where status <> 'SUCCESS'")) await sleep(5);
};

// DBOS insists on a user and a host before the path. The socket in the query still wins.
const systemDatabaseUrl = settings.url.replace(':///', '://signalbox@localhost/');
DBOS.setConfig({name: 'bench', systemDatabaseUrl, systemDatabasePoolSize: 20, logLevel: 'error', runAdminServer: false});
await DBOS.launch();

await report({
  async orders() {
    const result = await rate(async () => {
      await inParallel(settings.count, 16, (n) => DBOS.startWorkflow(order, {workflowID: `inv-${n}`})(`inv-${n}`));
      await inParallel(settings.count, 16, (n) => DBOS.send(`inv-${n}`, payload(n), 'paid'));
      await allFinished();
    });
    await expectCount('select count(*) from dbos.workflow_events', settings.count);
    return result;
  },
  calls: () => rate(async () => {
    await inParallel(settings.count, 16, (n) => DBOS.startWorkflow(fulfil, {workflowID: `inv-${n}`})(payload(n)));
    await allFinished();
  }),
  async resume() {
    await inParallel(settings.count, 16, (n) => DBOS.startWorkflow(waiter, {workflowID: `inv-${n}`})());
    // A workflow that waits has recorded its deadline.
    while (await number('select count(*) from dbos.operation_outputs') < settings.count) await sleep(100);
    await settle();
    const result = await rate(async () => {
      await inParallel(settings.count, 16, (n) => DBOS.send(`inv-${n}`, payload(n), 'paid'));
      await allFinished();
    });
    await expectCount("select count(*) from dbos.workflow_status where status = 'SUCCESS'", settings.count);
    return result;
  },
});
