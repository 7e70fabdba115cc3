-- Makes executions live, in this order. Those of a task with `concurrency` stand in line, and one whose key has no value
-- shares the empty key. A cancel_on is armed first, so that it also reaches those in line.
create or replace function signalbox.add_jobs(p_ids uuid[], p_started boolean) returns void
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
begin
    with added as materialized (
        select given.n, x.*
        from unnest(p_ids) with ordinality given(id, n)
        cross join lateral (
            select x.id, x.task_id, x.queue, t.cancel_on is not null as to_arm,
                   case when t.concurrency_limit is not null
                        then coalesce(signalbox.filled_key(t.concurrency_by, signalbox.execution_scope(x)), '') end as key
            from signalbox.execution_log x join signalbox.tasks t on t.id = x.task_id where x.id = given.id offset 0) x
    ), lined_up as (
        insert into signalbox.slots (execution_id, task_id, key) select id, task_id, key from added where key is not null order by n
    ), checked as (
        insert into signalbox.slot_checks (task_id, key) select distinct task_id, key from added where key is not null
    )
    insert into signalbox.jobs (execution_id, task_id, queue, started, to_arm, waits_for, run_at, waiting_since)
    select id, task_id, queue, p_started, to_arm,
           case when is_parked then 'slot' when due_at > v_now then 'time' else 'worker' end,
           case when not is_parked then due_at end, case when is_parked or due_at > v_now then v_now end
    from added, lateral (select key is not null and not to_arm as is_parked,
                                greatest(v_now, case when p_started and not to_arm then signalbox.end_of_sleep(id) end) as due_at) next;
end
$$;
