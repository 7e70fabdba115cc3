-- A worker's heartbeat. The first one, and one after a silence, also note what the timeline could not see meanwhile.
create or replace function signalbox.report_worker(
    p_id text, p_tasks text[], p_queues text[], p_problems jsonb, p_troubles text[] default '{}', p_lease interval default '30 seconds',
    p_version text default null, p_host text default null, p_threads integer default null, p_cpu_percent integer default null)
returns void
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_now timestamptz := signalbox.now();
begin
    if not exists (select from signalbox.live_workers where id = p_id) then
        perform signalbox.note_absence(p_id);
        delete from signalbox.workers where seen_at < v_now - interval '744 hours';
    end if;
    insert into signalbox.workers (id, started_at, seen_at, tasks, queues, problems, troubles, lease, version, host, threads, cpu_percent)
    values (p_id, v_now, v_now, p_tasks, p_queues, p_problems, p_troubles, p_lease, p_version, p_host, p_threads, p_cpu_percent)
    on conflict (id) do update
    set seen_at = v_now, problems = p_problems, troubles = p_troubles, cpu_percent = p_cpu_percent;
end
$$;
