-- The parked executions that cannot go on without a person: their call awaits a decision or a paused channel, their child is
-- stuck or on a paused queue, or all that hold the slots of their line are stuck. That includes those that wait for each
-- other in a circle. Of each task it looks at the 2,000 that have waited longest for a reply, and as many for a child.
create or replace function signalbox.stuck_executions()
returns table (task_id integer, queue text, waits_for text, count bigint, oldest_at timestamptz)
language plpgsql stable as $$
#variable_conflict use_column
declare
    v_callers uuid[] := signalbox.stuck_callers();
    v_parents uuid[];
    v_before  uuid[];
    v_lines   signalbox.slot_line[];
begin
    if v_callers = '{}' and not exists (select from signalbox.live_executions where waits_for = 'slot')
       and not exists (select from signalbox.queues where paused) then
        return;
    end if;
    -- Every parent counts as stuck until its child is found to move, so that a circle remains.
    v_parents := array(select signalbox.longest_parked('child'));
    loop
        v_lines := array(
            select row(task_id, key)::signalbox.slot_line
            from (select task_id, key, count(*) from signalbox.slots
                  where execution_id = any (v_callers || v_parents) and not in_line group by task_id, key) stuck
            where count >= (select concurrency_limit from signalbox.tasks where id = stuck.task_id));
        exit when cardinality(v_parents) = cardinality(v_before);
        v_before := v_parents;
        v_parents := array(
            select distinct parent from unnest(v_before) parent
            cross join lateral (select c.* from signalbox.open_steps o
                                join signalbox.jobs c on c.execution_id = (select child_id from signalbox.children where parent_id = parent and step = o.step)
                                where o.execution_id = parent and o.kind = 'invoke' and o.due_at is null and o.last_answer is null offset 0) child
            where child.execution_id in (select unnest(v_callers || v_before))
               or (child.run_at is not null and child.queue in (select name from signalbox.queues where paused))
               or (select (task_id, key) in (select task_id, key from unnest(v_lines)) from signalbox.slots
                   where execution_id = child.execution_id and in_line));
    end loop;

    return query
    select task_id, queue::text, waits_for, count(*), min(waiting_since) from signalbox.jobs
    where execution_id = any (v_callers || v_parents || array(
        select s.execution_id from unnest(v_lines) line
        join signalbox.slots s on s.task_id = line.task_id and s.key = line.key and s.in_line))
      and (run_at <= signalbox.statement_time()) is not true
    group by 1, 2, 3;
end
$$;
