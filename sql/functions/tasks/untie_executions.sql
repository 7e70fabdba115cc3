-- For executions that have just ended, in whatever way: frees their places in lines, wakes their parents, and drops
-- their deadlines, their cancel_on and the waits that they have left open.
create or replace function signalbox.untie_executions(p_ids uuid[]) returns void
language plpgsql volatile as $$
begin
    -- Each of these costs a probe for every id, so it is left out where its feature has never been used.
    if pg_relation_size('signalbox.slots') > 0 then
        with freed as (delete from signalbox.slots where execution_id = any (p_ids) returning task_id, key)
        insert into signalbox.slot_checks (task_id, key) select distinct task_id, key from freed;
    end if;

    delete from signalbox.rate_lines where execution_id = any (p_ids) and (select pg_relation_size('signalbox.rate_lines') > 0);
    delete from signalbox.execution_deadlines where execution_id = any (p_ids) and (select pg_relation_size('signalbox.execution_deadlines') > 0);
    insert into signalbox.execution_notes (execution_id, what)
    select parent_id, 'wake' from signalbox.children where child_id = any (p_ids) and (select pg_relation_size('signalbox.children') > 0)
    union all
    select execution_id, 'disarm' from signalbox.open_steps
    where execution_id = any (p_ids) and kind = 'wait' and (select pg_relation_size('signalbox.open_steps') > 0)
    union all
    select execution_id, 'disarm' from signalbox.event_subscriptions where execution_id = any (p_ids) and cancels and branch = 0
      and exists (select from signalbox.tasks where cancel_on is not null or had_cancel_on);
    perform signalbox.wake_workers() where found;
end
$$;
