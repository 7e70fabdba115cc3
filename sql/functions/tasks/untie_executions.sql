-- For executions that have just ended, in whatever way: frees their slots, wakes their parents and drops their cancel_on.
create or replace function signalbox.untie_executions(p_ids uuid[]) returns void
language plpgsql volatile as $$
begin
    -- Each of the three costs a probe for every id, so it is left out where its feature has never been used.
    if pg_relation_size('signalbox.slots') > 0 then
        with freed as (delete from signalbox.slots where execution_id = any (p_ids) returning task_id, key)
        insert into signalbox.slot_checks (task_id, key) select distinct task_id, key from freed;
    end if;

    insert into signalbox.execution_notes (execution_id, what)
    select parent_id, 'wake' from signalbox.children where child_id = any (p_ids) and (select pg_relation_size('signalbox.children') > 0)
    union all
    select execution_id, 'disarm' from signalbox.event_subscriptions where execution_id = any (p_ids) and cancels and branch = 0
      and exists (select from signalbox.tasks where cancel_on is not null or had_cancel_on);
    perform signalbox.wake_workers() where found;
end
$$;
