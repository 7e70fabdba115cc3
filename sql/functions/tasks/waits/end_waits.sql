-- Ends waits, each with the event at the same position or, where that is null, as timed out, and makes their executions
-- ready. The others of a group end too. One that ends with its execution's time leaves no record, so that a retry waits
-- again. Returns how many steps that were. The caller has locked them.
create or replace function signalbox.end_waits(p_wait_ids bigint[], p_event_ids uuid[]) returns integer
language plpgsql volatile as $$
declare
    v_now   timestamptz := signalbox.now();
    v_timed boolean := (select true from signalbox.execution_deadlines order by execution_id limit 1) is true;
    v_ended record;
begin
    with ended as materialized (
        select distinct on (w.execution_id, w.step) w.execution_id, w.step, w.created_at, w.task_id, w.queue, w.group_ids, w.deadline,
               w.beside_job, taken.event_id, w.is_cut_short and taken.event_id is null and w.deadline <= v_now as is_cut
        from signalbox.unsubscribe(p_wait_ids) w
        join unnest(p_wait_ids, p_event_ids) taken(id, event_id) using (id)
    ), queued as (
        insert into signalbox.jobs (execution_id, run_at, task_id, queue, started, step)
        select execution_id, v_now, task_id, queue, true, step from ended where not beside_job
    ), closed as (
        delete from signalbox.open_steps o using ended e where e.beside_job and o.execution_id = any (array[e.execution_id]) and o.step = any (array[e.step])
    ), woken as (
        insert into signalbox.execution_notes (execution_id, what) select execution_id, 'wake' from ended where beside_job
    )
    select count(*), array(select unnest(group_ids) from ended) as losers,
           array_agg(row(execution_id, task_id, step, 'wait', created_at, v_now, null, event_id, null)::signalbox.finished_step)
               filter (where not is_cut) as steps,
           array_agg(execution_id) filter (where v_timed) as timed,
           array_agg(greatest(created_at, coalesce((select emitted_at from signalbox.event_log where id = event_id), deadline)))
               filter (where v_timed) as ready_since
    into v_ended from ended;
    perform signalbox.add_steps(v_ended.steps) where v_ended.steps is not null;
    if v_timed then
        perform signalbox.put_off_deadlines(v_ended.timed, v_ended.ready_since);
    end if;
    if v_ended.losers <> '{}' then
        perform signalbox.unsubscribe(v_ended.losers);
    end if;
    return v_ended.count;
end
$$;
