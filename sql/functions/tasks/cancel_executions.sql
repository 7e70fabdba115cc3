-- Operator: ends live executions. One that is running can record nothing more. Returns how many.
create or replace function signalbox.cancel_executions(p_ids uuid[], p_by text default null, p_note text default null)
returns integer
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_cancelled uuid[] := '{}';
    v_waits     bigint[];
begin
    -- An execution may turn from a job into a wait, or back, between the two statements.
    loop
        with removed as (delete from signalbox.jobs where execution_id = any (p_ids) returning execution_id)
        select v_cancelled || array(select * from removed) into v_cancelled;
        v_waits := signalbox.hold_waits(array(
            select id from signalbox.event_subscriptions where kind = 'wait' and execution_id = any (p_ids)));
        v_cancelled := v_cancelled || array(select execution_id from signalbox.unsubscribe(v_waits));
        exit when not exists (select from signalbox.jobs where execution_id = any (p_ids))
              and not exists (select from signalbox.event_subscriptions where kind = 'wait' and execution_id = any (p_ids));
    end loop;

    insert into signalbox.execution_outcomes (execution_id, finished_at, task_id, state, error)
    select id, signalbox.now(), task_id, 'cancelled',
           concat('cancelled by ', coalesce(nullif(p_by, ''), session_user), ': ' || nullif(p_note, ''))
    from signalbox.execution_log where id = any (v_cancelled);
    return signalbox.audit_many(p_by, 'cancel execution', 'executions', v_cancelled::text[], p_note);
end
$$;
