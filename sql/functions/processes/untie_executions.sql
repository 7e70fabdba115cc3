-- For executions that have just ended, in whatever way: frees their slots, wakes their parents and drops their cancel_on.
create or replace function signalbox.untie_executions(p_ids uuid[]) returns void
language plpgsql volatile as $$
begin
    with freed as (delete from signalbox.slots where execution_id = any (p_ids) returning task_id, key)
    insert into signalbox.slot_checks (task_id, key) select distinct task_id, key from freed;

    insert into signalbox.execution_notes (execution_id, what)
    select parent_id, 'wake' from signalbox.children where child_id = any (p_ids)
    union all
    select execution_id, 'disarm' from signalbox.event_subscriptions where execution_id = any (p_ids) and branch = -1;
    perform signalbox.wake_workers() where found;
end
$$;
