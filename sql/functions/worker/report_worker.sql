-- A worker's heartbeat. It also clears away the rows of workers that have been silent for a day.
create or replace function signalbox.report_worker(
    p_id text, p_tasks text[], p_queues text[], p_problems jsonb, p_troubles text[] default '{}', p_lease interval default '30 seconds')
returns void
language sql volatile set lock_timeout = '1s' as $$
    delete from signalbox.workers where seen_at < signalbox.now() - interval '24 hours' and id <> p_id;
    insert into signalbox.workers (id, started_at, seen_at, tasks, queues, problems, troubles, lease)
    values (p_id, signalbox.now(), signalbox.now(), p_tasks, p_queues, p_problems, p_troubles, p_lease)
    on conflict (id) do update set seen_at = excluded.seen_at, problems = excluded.problems, troubles = excluded.troubles;
$$;
