-- Starts an execution for each of these, unless the event has one of that task already.
create or replace function signalbox.start_executions(p_starts signalbox.wanted_start[]) returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
    v_ids uuid[] := signalbox.new_ids(v_now, cardinality(p_starts));
    v_tied integer[] := array(select id from signalbox.tasks t where signalbox.starts_in_stages(t));
begin
    with started as (
        insert into signalbox.execution_log (id, created_at, since_at, since_seq, task_id, version_id, event_id, depth, engine_born, queue)
        select v_ids[m.n], v_now, m.emitted_at, m.seq, t.id, t.version_id, m.event_id, e.depth, e.engine_born, t.queue
        from (select *, row_number() over (order by seq) as n from unnest(p_starts)) m
        cross join lateral (select id, version_id, queue from signalbox.tasks where id = m.task_id offset 0) t
        cross join lateral (select depth, engine_born from signalbox.event_log where id = m.event_id offset 0) e
        on conflict (event_id, task_id) where event_id is not null do nothing
        returning id, task_id, queue, since_seq
    ), plain as (
        insert into signalbox.jobs (execution_id, run_at, task_id, queue)
        select id, v_now, task_id, queue from started where task_id <> all (v_tied)
    )
    select array_agg(id order by since_seq) into v_ids from started where task_id = any (v_tied);
    if v_ids is not null then
        perform signalbox.add_jobs(v_ids, false);
    end if;
end
$$;
