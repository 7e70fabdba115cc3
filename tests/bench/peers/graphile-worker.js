import {Logger, makeWorkerUtils, run} from 'graphile-worker';
import {callService, countdown, expectCount, inBatches, inParallel, latency, number, payload, rate, report, settings, settle, sleep} from './common.js';

const options = {connectionString: settings.url, logger: new Logger(() => () => {})};
const utils = await makeWorkerUtils(options);
await utils.migrate();

const jobs = 'select count(*) from graphile_worker._private_jobs';
const batching = {localQueue: {size: 500}, completeJobBatchDelay: 0, failJobBatchDelay: 0};
const startWorker = (task, worker) => run({...options, noHandleSignals: true, taskList: {task}, preset: {worker}});
const addAll = (job) => inBatches(settings.count, settings.clients ?? 1, job, (specs) => utils.addJobs(specs));

async function drain(concurrentJobs, makePayload, handle) {
  await addAll((n) => ({identifier: 'task', payload: makePayload(n)}));
  await settle();
  const handled = countdown();
  return rate(async () => {
    await startWorker(async (data, {job}) => { await handle(data, job); handled.add(); },
                      {...batching, concurrentJobs, maxPoolSize: 25});
    await handled.all;
    while (await number('select 1 from graphile_worker._private_jobs limit 1')) await sleep(2);
  });
}

const post = (data, job) => callService(job.id, {type: 'paid', timestamp: job.created_at, data});

await report({
  async emit() {
    const result = await rate(() => inParallel(settings.count, settings.clients,
      (n) => utils.addJob('task', payload(n), {jobKey: `key-${n}`, jobKeyMode: 'unsafe_dedupe'})));
    await expectCount(jobs, settings.count);
    return result;
  },
  async batch() {
    const result = await rate(() => addAll((n) => ({identifier: 'task', payload: payload(n), jobKey: `key-${n}`})));
    await expectCount(jobs, settings.count);
    return result;
  },
  drain: () => drain(24, () => ({}), () => {}),
  webhooks: () => drain(settings.concurrency, payload, post),
  latency: () => latency((started) => startWorker(started, {...batching, concurrentJobs: 24, maxPoolSize: 25}),
                         (n) => utils.addJob('task', payload(n))),
});
