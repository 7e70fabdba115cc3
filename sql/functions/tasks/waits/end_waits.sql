-- Ends waits, each with the event at the same position or, where that is null, as timed out, and makes
-- their executions ready. The others of a group end too. Returns how many executions that were.
-- The caller has locked them.
create or replace function signalbox.end_waits(p_wait_ids bigint[], p_event_ids uuid[]) returns integer
language plpgsql volatile as $$
declare
    v_now    timestamptz := signalbox.now();
    v_steps  signalbox.finished_step[];
    v_losers bigint[];
begin
    with ended as materialized (
        select distinct on (w.execution_id) w.execution_id, w.step, w.created_at, w.task_id, w.queue, w.group_ids, taken.event_id
        from signalbox.unsubscribe(p_wait_ids) w
        join unnest(p_wait_ids, p_event_ids) taken(id, event_id) using (id)
    ), queued as (
        insert into signalbox.jobs (execution_id, run_at, task_id, queue, started, step)
        select execution_id, v_now, task_id, queue, true, step from ended
    )
    select array_agg(row(execution_id, task_id, step, 'wait', created_at, v_now, null, event_id, null)::signalbox.finished_step),
           array(select unnest(group_ids) from ended)
    into v_steps, v_losers from ended;
    perform signalbox.add_steps(v_steps) where v_steps is not null;
    if v_losers <> '{}' then
        perform signalbox.unsubscribe(v_losers);
    end if;
    return coalesce(cardinality(v_steps), 0);
end
$$;
