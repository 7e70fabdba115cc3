-- Makes executions live, in this order. Those of a task with a rate_limit or `concurrency` stand in line, from the time
-- at which they are to start. A cancel_on is armed first, so that it also reaches those in line.
create or replace function signalbox.add_jobs(p_ids uuid[], p_started boolean) returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
begin
    perform signalbox.join_lines(array(
        select id from unnest(p_ids) given(id) where (select start_at > v_now from signalbox.execution_log where id = given.id) is not true));
    insert into signalbox.jobs (execution_id, task_id, queue, started, to_arm, to_line_up, waits_for, run_at, waiting_since)
    select given.id, task_id, queue, p_started, to_arm, is_early,
           coalesce(line, case when is_early then 'time' else 'worker' end),
           case when line is null then greatest(v_now, start_at) end, case when line is not null or is_early then v_now end
    from unnest(p_ids) given(id)
    cross join lateral (
        select x.task_id, x.queue, x.start_at, (x.start_at > v_now) is true as is_early,
               t.cancel_on is not null or (x.start_at > v_now) is true as to_arm
        from signalbox.execution_log x join signalbox.tasks t on t.id = x.task_id where x.id = given.id offset 0) x
    left join lateral (select * from signalbox.line_of(given.id) where not to_arm) l(line) on true;
end
$$;
