-- Makes failed and cancelled executions ready again, with p_completed_too also the others, in the order of their events, and
-- returns those. What their unfinished steps ended on gets another try too: children, and when the step is reached, calls.
-- One that ended among its on_failure steps goes on with those. Needs keep_definitions.
create or replace function signalbox.reopen_executions(p_ids uuid[], p_by text, p_completed_too boolean default false) returns uuid[]
language plpgsql volatile as $$
declare
    v_ids uuid[];
begin
    with reopened as (
        delete from signalbox.execution_outcomes where execution_id = any (p_ids) and (p_completed_too or state || '' <> 'completed')
          and not (select is_erased from signalbox.execution_log where id = execution_id)
        returning execution_id
    )
    select array(select execution_id from reopened order by (select since_seq from signalbox.execution_log where id = execution_id), 1)
    into v_ids;
    if v_ids = '{}' then
        return v_ids;
    end if;
    delete from signalbox.execution_notes where what = 'cancel' and execution_id = any (v_ids);
    perform signalbox.unsubscribe(array(select id from signalbox.event_subscriptions where execution_id = any (v_ids)));
    delete from signalbox.handled_failures where execution_id = any (v_ids) and is_done;
    -- A sleep that was cancelled goes on until its time.
    delete from signalbox.open_steps o where execution_id = any (v_ids) and kind <> 'sleep'
      and (select o.step = any (open_steps) from signalbox.handled_failures where execution_id = o.execution_id) is not true;
    perform signalbox.add_jobs(v_ids, true);
    update signalbox.calls set retried_by = p_by where execution_id = any (v_ids) and signalbox.step_result(execution_id, step) is null;
    return v_ids || signalbox.reopen_executions(array(
        select child_id from signalbox.children c where parent_id = any (v_ids) and signalbox.step_result(parent_id, step) is null
          and (select true from signalbox.open_steps where execution_id = c.parent_id and step = c.step) is null), p_by);
end
$$;
