-- After a task's limit has changed: its live executions count against the new one, and its lines move up if they can.
create or replace function signalbox.change_concurrency(t signalbox.tasks) returns void
language sql volatile as $$
    insert into signalbox.slots (execution_id, task_id, in_line, key)
    select x.id, t.id, false, coalesce(signalbox.filled_key(t.concurrency_by, signalbox.execution_scope(x)), '')
    from signalbox.execution_log x
    -- Held, so that none ends without seeing its slot. One that is passed over is ending, or is not counted.
    where t.concurrency_limit is not null
      and x.id in (select * from (select execution_id from signalbox.jobs j
                                  where task_id = t.id and not to_line_up
                                    and (select state from signalbox.rate_lines where execution_id = j.execution_id and state <> 'admitted') is null
                                  for update skip locked) jobs
                   union all
                   select * from (select execution_id from signalbox.event_subscriptions
                                  where kind = 'wait' and task_id = t.id and not cancels and branch = 0 for update skip locked) waits)
    on conflict do nothing;

    insert into signalbox.slot_checks (task_id, key) select distinct task_id, key from signalbox.slots where task_id = t.id and in_line;
$$;
