-- Puts those of these executions whose task has `concurrency` in its line, in this order.
create or replace function signalbox.queue_for_slots(p_ids uuid[]) returns void
language plpgsql volatile as $$
begin
    with lined_up as (
        insert into signalbox.slots (execution_id, task_id, key)
        select given.id, x.* from unnest(p_ids) with ordinality given(id, n)
        cross join lateral (
            select x.task_id, coalesce(signalbox.filled_key(t.concurrency_by, signalbox.execution_scope(x)), '')
            from signalbox.execution_log x join signalbox.tasks t on t.id = x.task_id
            where x.id = given.id and t.concurrency_limit is not null offset 0) x
        order by n
        returning task_id, key
    )
    insert into signalbox.slot_checks (task_id, key) select distinct task_id, key from lined_up;
end
$$;
